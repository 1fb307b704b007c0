// Node-API, with just enough of an engine behind it to call a module and be called back.
#include "napi.h"
#include <dlfcn.h>

enum Type { UNDEFINED, NULL_TYPE, BOOLEAN, NUMBER, STRING, OBJECT = 6, FUNCTION };

/** It is freed when the callback that it was made in returns. */
struct Value {
    enum Type type;
    const char *name;
    void *native;
    Value *properties, *next_property, *next_in_scope;
    char text[];
};
typedef struct {
    Value *arguments[64];
    size_t count;
    void *data;
} CallbackInfo;
typedef struct {
    const char *name;
    Value *key, *(*method)(void *, CallbackInfo *);
    void *getter, *setter, *value;
    int attributes;
    void *data;
} Property;
typedef struct {
    int version;
    unsigned flags;
    const char *file;
    Value *(*initialize)(void *, Value *);
    const char *name;
} Module;

char *latest_stats;
int stats_count;
static int engine, resource_manager;
static bool is_in_scope, is_throwing;
static Value *scope;
static Module module;
static Property methods[32];

/** Opens a call that can run script, which none may do while an exception is pending. */
#define ENTER_SCRIPT(has_arguments) \
    ENTER(has_arguments); \
    REFUSE_IF(is_throwing, PENDING_EXCEPTION)

void check_engine(void *env) {
    REQUIRE(env == &engine && is_ui_thread() && is_in_scope,
            "the engine is used outside its callbacks");
}

static void open_scope(void) { is_in_scope = true; }

static void close_scope(void) {
    for (Value *value; (value = scope); release(value)) scope = value->next_in_scope;
    is_in_scope = is_throwing = false;
}

static Value *make_of(enum Type type, const char *text, size_t length) {
    Value *value = allocate(sizeof(Value) + length + 1, "a napi_value");
    *value = (Value){.type = type, .next_in_scope = scope};
    memcpy(value->text, text, length);
    return scope = value;
}

static Value *make(enum Type type) { return make_of(type, "", 0); }

static void add_property(Value *object, const char *name, Value *value) {
    value->name = name;
    value->next_property = object->properties;
    object->properties = value;
}

/** `s`, `n`, `b`, `0` for null, `f` for the listener, `r` for the resource manager, or `o` and
 * `name=VALUE,...`. */
static Value *parse(char *word) {
    const enum Type types[128] = {
        ['s'] = STRING,   ['n'] = NUMBER, ['b'] = BOOLEAN, ['0'] = NULL_TYPE,
        ['f'] = FUNCTION, ['r'] = OBJECT, ['o'] = OBJECT};
    Value *value = make_of(types[*word & 127], word + 1, strlen(word + 1));
    if (*word == 'r') value->native = &resource_manager;
    for (char *rest = word + 1; *word == 'o' && rest && *rest;) {
        char *name = strsep(&rest, "=");
        add_property(value, name, parse(strsep(&rest, ",")));
    }
    return value;
}

bool is_function(Value *value) { return value && value->type == FUNCTION; }
bool is_resource_manager(Value *value) { return value && value->native == &resource_manager; }
static bool is_object(Value *value) { return value->type == OBJECT || value->type == FUNCTION; }

// arkui_napi: native_engine/impl/ark/ark_native_engine.cpp. Each XComponent has the module set up
// again, on exports of its own, which are used whatever is returned.
void offer_component(Component *component) {
    open_scope();
    Value *exports = make(OBJECT), *wrapper = make(OBJECT);
    wrapper->native = component;
    if (component) add_property(exports, "__NATIVE_XCOMPONENT_OBJ__", wrapper);
    module.initialize(&engine, exports);
    REQUIRE(!is_throwing, "with an exception pending, the surface is never created");
    close_scope();
}

void import_module(const char *path, const char *name) {
    REQUIRE(dlopen(path, RTLD_NOW), dlerror());
    REQUIRE(module.name && !strcmp(module.name, name), "no module has the library's name");
    offer_component(NULL);
}

void call_module(const char *function, char **words, int count) {
    Property *found = methods;
    while (found->name && strcmp(found->name, function)) found++;
    if (!found->name) return (void)printf("threw %s is not a function\n", function);
    open_scope();
    CallbackInfo *call = NEW(CallbackInfo);
    *call = (CallbackInfo){.count = count, .data = found->data};
    for (int i = 0; i < count; i++) call->arguments[i] = parse(words[i]);
    found->method(&engine, call);
    release(call);
    close_scope();
}

void deliver_to_engine(Deliver deliver, bool has_function, void *context, void *data) {
    open_scope();
    deliver(&engine, make(has_function ? FUNCTION : OBJECT), context, data);
    close_scope();
}

// arkui_napi: native_engine/native_node_api.cpp, module_manager/native_module_manager.cpp
void napi_module_register(Module *given) {
    if (!given) return;
    module = *given;
    module.name = strdup(given->name ? given->name : "");
}

// arkui_napi: native_engine/native_api.cpp
int napi_define_properties(void *env, Value *object, size_t count, const Property *given) {
    ENTER_SCRIPT(object && given);
    REFUSE_IF(!is_object(object), NO_OBJECT);
    FAIL_WITH(PENDING_EXCEPTION);
    for (size_t i = 0; i < count; i++) {
        REFUSE_IF(!given[i].name && !given[i].key, NO_NAME);
        REQUIRE(i < 31 && given[i].name && given[i].method && !given[i].value,
                "only methods are simulated");
        free((char *)methods[i].name);
        methods[i] = given[i];
        methods[i].name = strdup(given[i].name);
    }
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_cb_info(void *env, CallbackInfo *call, size_t *count, Value **arguments, Value **self,
                     void **data) {
    ENTER(call);
    FAIL_WITH(INVALID_ARGUMENT);
    for (size_t i = 0; count && arguments && i < *count; i++)
        arguments[i] = i < call->count ? call->arguments[i] : make(UNDEFINED);
    if (count) *count = call->count;
    if (self) *self = make(UNDEFINED);
    if (data) *data = call->data;
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_typeof(void *env, Value *value, enum Type *type) {
    ENTER(value && type);
    FAIL_WITH(INVALID_ARGUMENT);
    *type = value->type;
    return OK;
}

// arkui_napi: native_engine/native_api.cpp. An object that wraps nothing gives null, and no error.
int napi_unwrap(void *env, Value *value, void **native) {
    ENTER_SCRIPT(value && native);
    REFUSE_IF(!is_object(value), NO_OBJECT);
    FAIL_WITH(PENDING_EXCEPTION);
    *native = value->native;
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_value_double(void *env, Value *value, double *number) {
    ENTER(value && number);
    REFUSE_IF(value->type != NUMBER, NO_NUMBER);
    FAIL_WITH(NO_NUMBER);
    *number = atof(value->text);
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_value_bool(void *env, Value *value, bool *flag) {
    ENTER(value && flag);
    REFUSE_IF(value->type != BOOLEAN, NO_BOOLEAN);
    FAIL_WITH(NO_BOOLEAN);
    *flag = *value->text == 't';
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_undefined(void *env, Value **result) {
    ENTER(result);
    FAIL_WITH(INVALID_ARGUMENT);
    *result = make(UNDEFINED);
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_named_property(void *env, Value *object, const char *name, Value **result) {
    ENTER_SCRIPT(object && name && result);
    REFUSE_IF(!is_object(object), NO_OBJECT);
    FAIL_WITH(NO_OBJECT);
    Value *found = object->properties;
    while (found && strcmp(found->name, name)) found = found->next_property;
    *result = found ? found : make(UNDEFINED);
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_get_value_string_utf8(void *env, Value *value, char *buffer, size_t room, size_t *length) {
    ENTER(value && (buffer || length));
    REFUSE_IF(value->type != STRING, NO_STRING);
    FAIL_WITH(NO_STRING);
    if (buffer) snprintf(buffer, room, "%s", value->text);
    if (length) *length = !buffer ? strlen(value->text) : room ? strlen(buffer) : 0;
    return OK;
}

// arkui_napi: native_engine/native_api.cpp. Unlike Node, it refuses null for an empty string.
int napi_create_string_utf8(void *env, const char *text, size_t length, Value **result) {
    ENTER(text && result);
    FAIL_WITH(INVALID_ARGUMENT);
    *result = make_of(STRING, text, length == SIZE_MAX ? strlen(text) : length);
    // A line of the output is one event.
    for (char *end; (end = strchr((*result)->text, '\n'));) *end = ' ';
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_throw_error(void *env, const char *code, const char *message) {
    ENTER(message);
    FAIL_WITH(INVALID_ARGUMENT);
    is_throwing = true;
    printf("threw %s%s\n", code ? code : "", message);
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_call_function(void *env, Value *self, Value *function, size_t count, Value **arguments,
                       Value **result) {
    ENTER_SCRIPT(function && (arguments || !count));
    REFUSE_IF(!is_function(function), NO_FUNCTION);
    REQUIRE(count == 2 && arguments[0]->type == STRING && arguments[1]->type == STRING,
            "the listener takes two strings");
    // As when the listener throws.
    FAIL_WITH(is_throwing = true, PENDING_EXCEPTION);
    if (strcmp(arguments[0]->text, "stats"))
        printf("event %s %s\n", arguments[0]->text, arguments[1]->text);
    else {
        free(latest_stats);
        latest_stats = strdup(arguments[1]->text);
        stats_count++;
    }
    if (result) *result = make(UNDEFINED);
    return OK;
}
