// What `library.js` can ask of the stand-ins. Calls of Node-API from here go to Node's own.
#include "system.h"
#include <time.h>

typedef struct {
    napi_env env;
    napi_value result;
    bool wants_pixels;
} Answer;

static void answer(Answer *to, const char *name, double number) {
    napi_value value;
    napi_create_double(to->env, number, &value);
    napi_set_named_property(to->env, to->result, name, value);
}

static void answer_text(Answer *to, const char *name, const char *text) {
    napi_value value;
    napi_create_string_utf8(to->env, text, NAPI_AUTO_LENGTH, &value);
    napi_set_named_property(to->env, to->result, name, value);
}

static void answer_picture(Picture picture, void *context) {
    Answer *to = context;
    answer(to, "width", picture.width);
    answer(to, "height", picture.height);
    answer(to, "flushes", picture.flushes);
    if (!to->wants_pixels) return;
    size_t row = 4 * picture.width;
    char *bytes;
    napi_value buffer;
    napi_create_arraybuffer(to->env, row * picture.height, (void **)&bytes, &buffer);
    for (int y = 0; y < picture.height; y++)
        memcpy(bytes + y * row, picture.pixels + y * picture.stride, row);
    napi_set_named_property(to->env, to->result, "buffer", buffer);
}

/** `ask(order, text, a, b, c)` takes two strings and three numbers, and gives an object. */
static napi_value ask(napi_env env, napi_callback_info call) {
    napi_value given[5];
    char order[16] = "", text[4096] = "";
    int64_t a = 0, b = 0, c = 0;
    napi_get_cb_info(env, call, &(size_t){5}, given, NULL, NULL);
    napi_get_value_string_utf8(env, given[0], order, sizeof order, NULL);
    napi_get_value_string_utf8(env, given[1], text, sizeof text, NULL);
    napi_get_value_int64(env, given[2], &a);
    napi_get_value_int64(env, given[3], &b);
    napi_get_value_int64(env, given[4], &c);
    Answer to = {env};
    napi_create_object(env, &to.result);
#define IS(name) !strcmp(order, name)
    if (IS("counts")) {
        answer(&to, "heapBytes", heap_bytes);
        answer(&to, "nativeCalls", native_calls);
        answer(&to, "liveWindows", live_windows);
        answer(&to, "liveBuffers", live_buffers);
        answer(&to, "delayedCalls", delayed_calls);
        answer(&to, "threads", count_threads());
    } else if (IS("idle")) {
        bool idle = is_idle();
        for (int waited = 0; !idle && waited < a; waited++, idle = is_idle())
            nanosleep(&(struct timespec){0, 100000}, NULL);
        answer(&to, "isIdle", idle);
    } else if (IS("log")) {
        char *log = take_log();
        answer_text(&to, "text", log);
        free(log);
    } else if (IS("look")) {
        to.wants_pixels = b;
        look_at_surface(a, answer_picture, &to);
    } else if (IS("preload")) REQUIRE(dlopen(text, RTLD_NOW), dlerror());
    else if (IS("module")) answer_text(&to, "name", module_name ? module_name : "");
    else if (IS("strict")) is_strict = a;
    else if (IS("fault")) plan_fault(text, a, b);
    else if (IS("open")) open_surface(a);
    else if (IS("size")) size_surface(a, b, c);
    else if (IS("clean")) clean_surface(a);
    else if (IS("close")) close_surface(a);
    else violation(order, "there is no such order");
    return to.result;
}

NAPI_MODULE_INIT() {
    watch_memory();
    napi_value function;
    napi_create_function(env, "ask", NAPI_AUTO_LENGTH, ask, NULL, &function);
    return function;
}
