// The Node-API functions that napi-ohos links and a game never reaches, mostly for `#[napi]`. The
// library does not load without them. API 12 exports them all.
#include "ndk.h"

#define UNREACHED(name) \
    void name(void) { violation(__func__, "that is not simulated"); }

UNREACHED(napi_create_object)
UNREACHED(napi_create_reference)
UNREACHED(napi_define_class)
UNREACHED(napi_delete_reference)
UNREACHED(napi_get_and_clear_last_exception)
UNREACHED(napi_get_global)
UNREACHED(napi_get_prototype)
UNREACHED(napi_get_reference_value)
UNREACHED(napi_is_error)
UNREACHED(napi_reference_unref)
UNREACHED(napi_strict_equals)
UNREACHED(napi_unref_threadsafe_function)
