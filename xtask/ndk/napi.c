// Node-API, with just enough of an engine behind it to call a module and be called back.
#include "napi.h"
#include <dlfcn.h>

enum Type { UNDEFINED, NULL_TYPE, BOOLEAN, NUMBER, STRING, OBJECT = 6, FUNCTION };

typedef struct {
    Value *arguments[64];
    size_t count;
    void *data;
} CallbackInfo;
typedef void (*Finalize)(void *env, void *native, void *hint);
/** What lies behind a function of the module's. */
typedef struct {
    Value *(*call)(void *, CallbackInfo *);
    void *data;
    Finalize finalize;
    void *native, *hint;
} Method;
/** It is freed when the callback that it was made in returns. */
struct Value {
    enum Type type;
    bool is_error;
    const char *name;
    void *native;
    Method method;
    Value *properties, *next_property, *next_in_scope;
    /** UTF-8, in which a lone surrogate has three bytes. */
    char text[];
};
typedef struct {
    char *name;
    Method method;
} Export;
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
static Export exported[32];

/** Opens a call that can run script, which none may do while an exception is pending. */
#define ENTER_SCRIPT(has_arguments) \
    ENTER(has_arguments); \
    REFUSE_IF(is_throwing, PENDING_EXCEPTION)

void check_engine(void *env) {
    REQUIRE(env == &engine && is_ui_thread() && is_in_scope,
            "the engine is used outside its callbacks");
}

static void open_scope(void) { is_in_scope = true; }

/** Collects a function as soon as nothing holds it. */
static void collect(Method method) {
    if (method.finalize) method.finalize(&engine, method.native, method.hint);
}

static void close_scope(void) {
    for (Value *value; (value = scope); release(value)) {
        scope = value->next_in_scope;
        collect(value->method);
    }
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

/** `s`, `n`, `b`, `0` for null, `f` for the listener, `r` for the resource manager, `h` for half of
 * a surrogate pair, or `o` and `name=VALUE,...`. */
static Value *parse(char *word) {
    const enum Type types[128] = {
        ['s'] = STRING,   ['n'] = NUMBER, ['b'] = BOOLEAN, ['0'] = NULL_TYPE,
        ['f'] = FUNCTION, ['r'] = OBJECT, ['o'] = OBJECT};
    if (*word == 'h') return make_of(STRING, "\xed\xa0\xbd", 3);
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

/** It gives a free place if there is none of that name. */
static Export *find_export(const char *name) {
    Export *found = exported;
    while (found->name && strcmp(found->name, name)) found++;
    REQUIRE(found < exported + 31, "that many exports are not simulated");
    return found;
}

void call_module(const char *function, char **words, int count) {
    Export *found = find_export(function);
    if (!found->name) return (void)printf("threw %s is not a function\n", function);
    open_scope();
    CallbackInfo *call = NEW(CallbackInfo);
    *call = (CallbackInfo){.count = count, .data = found->method.data};
    for (int i = 0; i < count; i++) call->arguments[i] = parse(words[i]);
    found->method.call(&engine, call);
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

// arkui_napi: native_engine/native_api.cpp. Unlike Node, it ignores the name's length.
int napi_create_function(void *env, const char *name, size_t length, void *call, void *data,
                         Value **result) {
    ENTER_SCRIPT(call && result);
    REQUIRE(!name || length == SIZE_MAX || strlen(name) == length, "the name is read past its end");
    FAIL_WITH(INVALID_ARGUMENT);
    *result = make(FUNCTION);
    (*result)->method = (Method){call, data};
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_add_finalizer(void *env, Value *value, void *native, Finalize finalize, void *hint,
                       void **reference) {
    ENTER(value && finalize);
    REFUSE_IF(!is_object(value), NO_OBJECT);
    REQUIRE(!reference, "unlike Node's, the reference is strong, so the object would leak");
    REQUIRE(value->method.call && !value->method.finalize, "only one on a function is simulated");
    FAIL_WITH(NO_OBJECT);
    value->method = (Method){value->method.call, value->method.data, finalize, native, hint};
    return OK;
}

// arkui_napi: native_engine/native_api.cpp. The latest export of a name is the one that is called.
int napi_set_named_property(void *env, Value *object, const char *name, Value *value) {
    ENTER_SCRIPT(object && name && value);
    REFUSE_IF(!is_object(object), NO_OBJECT);
    REQUIRE(value->method.call, "only exporting a function is simulated");
    FAIL_WITH(NO_OBJECT);
    Export *place = find_export(name);
    collect(place->method);
    *place = (Export){place->name ? place->name : strdup(name), value->method};
    value->method.finalize = NULL;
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
int napi_get_value_string_utf16(void *env, Value *value, uint16_t *buffer, size_t room,
                                size_t *length) {
    ENTER(value && (buffer || length));
    REFUSE_IF(value->type != STRING, NO_STRING);
    FAIL_WITH(NO_STRING);
    size_t count = 0;
    for (uint8_t *next = (uint8_t *)value->text; *next;) {
        int more = (*next >= 0xc0) + (*next >= 0xe0) + (*next >= 0xf0);
        uint32_t code = *next++ & (more ? 0x3f >> more : 0x7f);
        while (more--) code = code << 6 | (*next++ & 0x3f);
        uint16_t pair[] = {code > 0xffff ? 0xd7c0 + (code >> 10) : code, 0xdc00 | (code & 0x3ff)};
        for (int i = 0; i <= (code > 0xffff); i++)
            if (!buffer) count++;
            else if (count + 1 < room) buffer[count++] = pair[i];
    }
    if (buffer && room) buffer[count] = 0;
    if (length) *length = count;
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
int napi_create_error(void *env, Value *code, Value *message, Value **result) {
    ENTER(message && result);
    REFUSE_IF(code && code->type != STRING && code->type != NUMBER, INVALID_ARGUMENT);
    REFUSE_IF(message->type != STRING, INVALID_ARGUMENT);
    FAIL_WITH(INVALID_ARGUMENT);
    *result = make_of(OBJECT, message->text, strlen(message->text));
    (*result)->is_error = true;
    return OK;
}

// arkui_napi: native_engine/native_api.cpp. Unlike Node, it throws nothing but an Error.
int napi_throw(void *env, Value *error) {
    ENTER(error);
    REFUSE_IF(!error->is_error, INVALID_ARGUMENT);
    FAIL_WITH(INVALID_ARGUMENT);
    is_throwing = true;
    printf("threw %s\n", error->text);
    return OK;
}

// arkui_napi: native_engine/native_api.cpp
int napi_is_exception_pending(void *env, bool *result) {
    ENTER(result);
    *result = is_throwing;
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
