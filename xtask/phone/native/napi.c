// Where OpenHarmony's Node-API is not Node's. Unless it says otherwise, each function follows
// arkui_napi: native_engine/native_api.cpp.
#include "system.h"

enum { MAX_BUFFER = 2 << 20, MAX_THREADS = 128 };

int64_t native_calls;
const char *module_name;

#define TRY(call) \
    do { \
        napi_status status = call; \
        if (status != napi_ok) return status; \
    } while (0)

// native_engine/native_node_api.cpp
void napi_module_register(napi_module *module) {
    static napi_module copy;
    REQUIRE(module && module->nm_modname && !module->nm_flags, "it describes no app's module");
    copy = *module;
    module_name = copy.nm_modname = strdup(module->nm_modname);
    REAL(napi_module_register)(&copy);
}

// Each native function is given to Node behind `enter`, which counts its calls.

typedef struct {
    napi_callback method, getter, setter;
    void *data;
} Entry;

static Entry *entry_of(Entry entry) { return memcpy(malloc(sizeof entry), &entry, sizeof entry); }

static Entry *enter(napi_env env, napi_callback_info call) {
    void *entry;
    native_calls++;
    REAL(napi_get_cb_info)(env, call, NULL, NULL, NULL, &entry);
    return entry;
}

#define ENTER(kind) \
    static napi_value enter_##kind(napi_env env, napi_callback_info call) { \
        return enter(env, call)->kind(env, call); \
    }
ENTER(method)
ENTER(getter)
ENTER(setter)

static void put_behind_enter(napi_property_descriptor *to, const napi_property_descriptor *from,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        to[i].data = entry_of((Entry){to[i].method, to[i].getter, to[i].setter, to[i].data});
        if (to[i].method) to[i].method = enter_method;
        if (to[i].getter) to[i].getter = enter_getter;
        if (to[i].setter) to[i].setter = enter_setter;
    }
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info call, size_t *count,
                             napi_value *arguments, napi_value *self, void **data) {
    TRY(REAL(napi_get_cb_info)(env, call, count, arguments, self, data));
    if (data) *data = ((Entry *)*data)->data;
    return napi_ok;
}

napi_status napi_create_function(napi_env env, const char *name, size_t length,
                                 napi_callback method, void *data, napi_value *result) {
    REFUSE_IF(!method, napi_invalid_arg);
    // The length is ignored, so the name must end in a zero.
    return REAL(napi_create_function)(env, name, NAPI_AUTO_LENGTH, enter_method,
                                      entry_of((Entry){method, .data = data}), result);
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t count,
                                   const napi_property_descriptor *properties) {
    REFUSE_IF(!properties, napi_invalid_arg);
    napi_property_descriptor counted[count + 1];
    put_behind_enter(counted, properties, count);
    return REAL(napi_define_properties)(env, object, count, counted);
}

napi_status napi_define_class(napi_env env, const char *name, size_t length, napi_callback make,
                              void *data, size_t count, const napi_property_descriptor *properties,
                              napi_value *result) {
    napi_property_descriptor counted[count + 1];
    put_behind_enter(counted, properties, count);
    return REAL(napi_define_class)(env, name, length, enter_method,
                                   entry_of((Entry){make, .data = data}), count, counted, result);
}

/** Gives the bytes' count. Null `bytes` only counts them. */
static size_t encode(const char16_t *units, size_t count, char *bytes, size_t room) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = units[i];
        if (code >> 10 == 0xd800 >> 10 && i + 1 < count && units[i + 1] >> 10 == 0xdc00 >> 10)
            code = 0x10000 + ((code & 0x3ff) << 10 | (units[++i] & 0x3ff));
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        if (size + more >= room) break;
        for (int left = more; bytes && left >= 0; left--) {
            uint32_t bits = code >> 6 * left;
            bytes[size + more - left] =
                left < more ? 0x80 | (bits & 0x3f) : "\0\xc0\xe0\xf0"[more] | bits;
        }
        size += more + 1;
    }
    return size;
}

// arkcompiler_ets_runtime: ecmascript/base/utf_helper.cpp encodes a lone surrogate like any other unit.
napi_status napi_get_value_string_utf8(napi_env env, napi_value value, char *bytes, size_t room,
                                       size_t *result) {
    size_t count, size = 0;
    TRY(REAL(napi_get_value_string_utf16)(env, value, NULL, 0, &count));
    REFUSE_IF(!bytes && !result, napi_invalid_arg);
    char16_t *units = malloc(2 * (count + 1));
    REAL(napi_get_value_string_utf16)(env, value, units, count + 1, NULL);
    if (!bytes) size = encode(units, count, NULL, SIZE_MAX);
    else if (room) bytes[size = encode(units, count, bytes, room - 1)] = 0;
    free(units);
    if (result) *result = size;
    return napi_ok;
}

napi_status napi_create_string_utf8(napi_env env, const char *text, size_t size,
                                    napi_value *result) {
    REFUSE_IF(!text, napi_invalid_arg);
    return REAL(napi_create_string_utf8)(env, text, size, result);
}

napi_status napi_get_typedarray_info(napi_env env, napi_value array, napi_typedarray_type *type,
                                     size_t *length, void **data, napi_value *buffer,
                                     size_t *offset) {
    static const size_t SIZES[] = {1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 8};
    napi_typedarray_type found;
    TRY(REAL(napi_get_typedarray_info)(env, array, &found, length, data, buffer, offset));
    if (type) *type = found;
    if (length) *length *= SIZES[found];
    return napi_ok;
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value buffer, void **data, size_t *size) {
    REFUSE_IF(!size, napi_invalid_arg);
    if (REAL(napi_get_arraybuffer_info)(env, buffer, data, size)) return napi_arraybuffer_expected;
    if (data && !*size) *data = NULL;
    return napi_ok;
}

napi_status napi_create_arraybuffer(napi_env env, size_t size, void **data, napi_value *result) {
    REFUSE_IF(!data, napi_invalid_arg);
    REQUIRE(size <= INT32_MAX, "the size is cut to 32 bits");
    TRY(REAL(napi_create_arraybuffer)(env, size, data, result));
    if (!size) *data = NULL;
    return napi_ok;
}

napi_status napi_create_external_arraybuffer(napi_env env, void *data, size_t size,
                                             napi_finalize finalize, void *hint,
                                             napi_value *result) {
    REFUSE_IF(!data || !finalize, napi_invalid_arg);
    return REAL(napi_create_external_arraybuffer)(env, data, size, finalize, hint, result);
}

napi_status napi_create_buffer(napi_env env, size_t size, void **data, napi_value *result) {
    REFUSE_IF(!data || !size || size > MAX_BUFFER, napi_invalid_arg);
    return REAL(napi_create_buffer)(env, size, data, result);
}

napi_status napi_create_buffer_copy(napi_env env, size_t size, const void *from, void **data,
                                    napi_value *result) {
    REFUSE_IF(!from || !data || !size || size > MAX_BUFFER, napi_invalid_arg);
    return REAL(napi_create_buffer_copy)(env, size, from, data, result);
}

napi_status napi_create_external_buffer(napi_env env, size_t size, void *data,
                                        napi_finalize finalize, void *hint, napi_value *result) {
    REFUSE_IF(!data || !size || size > MAX_BUFFER, napi_invalid_arg);
    return REAL(napi_create_external_buffer)(env, size, data, finalize, hint, result);
}

// The reference that these two give is strong, where Node's is weak.

napi_status napi_wrap(napi_env env, napi_value object, void *native, napi_finalize finalize,
                      void *hint, napi_ref *result) {
    REFUSE_IF(!native || !finalize, napi_invalid_arg);
    TRY(REAL(napi_wrap)(env, object, native, finalize, hint, result));
    return result ? REAL(napi_reference_ref)(env, *result, NULL) : napi_ok;
}

napi_status napi_add_finalizer(napi_env env, napi_value object, void *native,
                               napi_finalize finalize, void *hint, napi_ref *result) {
    TRY(REAL(napi_add_finalizer)(env, object, native, finalize, hint, result));
    return result ? REAL(napi_reference_ref)(env, *result, NULL) : napi_ok;
}

// native_engine/native_node_api.cpp
napi_status napi_create_threadsafe_function(napi_env env, napi_value function, napi_value resource,
                                            napi_value name, size_t queue, size_t threads,
                                            void *data, napi_finalize finalize, void *context,
                                            napi_threadsafe_function_call_js deliver,
                                            napi_threadsafe_function *result) {
    REFUSE_IF(!name || !threads || threads > MAX_THREADS, napi_invalid_arg);
    TRY(REAL(napi_create_threadsafe_function)(env, function, resource, name, queue, threads, data,
                                              finalize, context, deliver, result));
    // Otherwise Node would never end.
    return REAL(napi_unref_threadsafe_function)(env, *result);
}

// interface_sdk_c: arkui/napi/libnapi.ndk.json lacks these of Node's. The names alone matter here.
#define ABSENT(name) \
    void absent_##name(void) __asm__(#name); \
    void absent_##name(void) { violation(#name, "API 12 does not export it"); }
ABSENT(napi_adjust_external_memory)
ABSENT(node_api_create_external_string_latin1)
ABSENT(node_api_create_external_string_utf16)
ABSENT(node_api_create_property_key_latin1)
ABSENT(node_api_create_property_key_utf16)
ABSENT(node_api_create_property_key_utf8)
ABSENT(node_api_create_syntax_error)
ABSENT(node_api_post_finalizer)
ABSENT(node_api_symbol_for)
ABSENT(node_api_throw_syntax_error)
