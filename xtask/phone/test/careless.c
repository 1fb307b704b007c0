// A library that draws one frame, with the mistake that it is asked for.
#include <node_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t fd, width, stride, height, size, format;
    uint64_t usage;
    uint8_t *address;
} Handle;
typedef struct {
    void *rectangles;
    int32_t count;
} Region;
int OH_NativeWindow_CreateNativeWindowFromSurfaceId(uint64_t, void **);
int OH_NativeWindow_NativeWindowHandleOpt(void *, int, ...);
int OH_NativeWindow_NativeWindowRequestBuffer(void *, void **, int *);
int OH_NativeWindow_NativeWindowFlushBuffer(void *, void *, int, Region);
Handle *OH_NativeWindow_GetBufferHandleFromNative(void *);
void OH_NativeWindow_DestroyNativeWindow(void *);

static char mistake[16];
#define MAKES(name) !strcmp(mistake, name)

static void *paint(void *window) {
    void *buffer;
    int fence;
    OH_NativeWindow_NativeWindowHandleOpt(window, 5, (uint64_t)11);
    OH_NativeWindow_NativeWindowRequestBuffer(window, &buffer, &fence);
    Handle *handle = OH_NativeWindow_GetBufferHandleFromNative(buffer);
    int stride = MAKES("stride") ? 4 * handle->width : handle->stride;
    for (int y = 0; y < handle->height; y++) memset(handle->address + y * stride, 255, 4 * handle->width);
    OH_NativeWindow_NativeWindowFlushBuffer(window, buffer, -1, (Region){});
    OH_NativeWindow_DestroyNativeWindow(window);
    if (MAKES("twice")) OH_NativeWindow_DestroyNativeWindow(window);
    return NULL;
}

static napi_value draw(napi_env env, napi_callback_info call) {
    napi_value given[2];
    char id[32];
    void *window;
    pthread_t thread;
    napi_get_cb_info(env, call, &(size_t){2}, given, NULL, NULL);
    napi_get_value_string_utf8(env, given[0], id, sizeof id, NULL);
    napi_get_value_string_utf8(env, given[1], mistake, sizeof mistake, NULL);
    OH_NativeWindow_CreateNativeWindowFromSurfaceId(atoll(id), &window);
    if (MAKES("thread")) paint(window);
    else pthread_create(&thread, NULL, paint, window);
    return NULL;
}

/** Gives a string's bytes, in memory that it leaks. */
static napi_value encode(napi_env env, napi_callback_info call) {
    napi_value text;
    size_t size;
    char *bytes = malloc(1000);
    napi_get_cb_info(env, call, &(size_t){1}, &text, NULL, NULL);
    napi_get_value_string_utf8(env, text, bytes, 1000, &size);
    napi_create_string_latin1(env, bytes, size, &text);
    return text;
}

NAPI_MODULE_INIT() {
    napi_property_descriptor functions[] = {{"draw", .method = draw}, {"encode", .method = encode}};
    napi_define_properties(env, exports, 2, functions);
    return exports;
}
