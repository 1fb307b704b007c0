// An XComponent with the id `game`: its callbacks, its surface and its frames.
#include "component.h"

enum { MAX_ID = 128 };
typedef struct {
    int32_t min, max, expected;
} Rates;

static const char ID[] = "game";
Component *current;
double now = 7e12;

#define REGISTER(name, field) \
    int OH_NativeXComponent_Register##name(Component *self, void *given) { \
        ENTER(given); \
        self->field = given; \
        return OK; \
    }

// All eight are in arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
REGISTER(Callback, callbacks)
REGISTER(MouseEventCallback, mouse_callbacks)
REGISTER(SurfaceShowCallback, shown)
REGISTER(SurfaceHideCallback, hidden)
REGISTER(KeyEventCallback, keyed)
REGISTER(FocusEventCallback, focused)
REGISTER(BlurEventCallback, blurred)
REGISTER(OnFrameCallback, refreshed)

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
int OH_NativeXComponent_UnregisterOnFrameCallback(Component *self) {
    ENTER(true);
    self->refreshed = NULL;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp. The header asks for room
// enough, but too much is refused as well.
int OH_NativeXComponent_GetXComponentId(Component *self, char *id, uint64_t *size) {
    ENTER(id && size);
    REFUSE_IF(*size == 0 || *size > MAX_ID + 1, BAD_PARAMETER);
    REFUSE_IF(*size < sizeof ID, FAILED);
    *size = strlen(strcpy(id, ID));
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
int OH_NativeXComponent_GetXComponentSize(Component *self, Window *window, uint64_t *width,
                                          uint64_t *height) {
    ENTER(window && width && height);
    REFUSE_IF(window != self->window, FAILED);
    *width = self->size[0];
    *height = self->size[1];
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp. It keeps the pointer, but
// reads it only within this call.
int OH_NativeXComponent_SetExpectedFrameRateRange(Component *self, Rates *range) {
    ENTER(range);
    REFUSE_IF(range->expected < range->min || range->expected > range->max, BAD_PARAMETER);
    self->rate = range->expected;
    return OK;
}

// What follows is in the order of arkui_ace_engine's
// frameworks/core/components_ng/pattern/xcomponent/xcomponent_pattern.cpp.

static void run(Component *self, Callback callback) {
    if (callback) callback(self, self->window);
}

/** ArkUI gives the buffers the component's size, whatever the library had asked for. */
static void lay_out(Component *self, char **words) {
    size_window(self->window, self->size[0] = atoi(words[0]), self->size[1] = atoi(words[1]));
}

static void create(char **words) {
    current = NEW(Component);
    current->window = open_window();
    lay_out(current, words);
    offer_component(current);
    if (current->callbacks) run(current, current->callbacks->created);
}

static void destroy(Component *self) {
    if (self->callbacks) run(self, self->callbacks->destroyed);
    close_window(self->window);
    release(self);
    if (current == self) current = NULL;
}

static void hide(Component *self, bool is_hidden) {
    if (self->is_hidden == is_hidden) return;
    self->is_hidden = is_hidden;
    if (!is_hidden) {
        hide_window(self->window, false);
        run(self, self->shown);
    } else if (self->hidden) {
        run(self, self->hidden);
        hide_window(self->window, true);
        REQUIRE(has_failed || !self->refreshed, "a hidden surface still asks for frames");
    }
}

static void refresh(int frames, int hertz, bool waits) {
    while (frames--) {
        now += 1e9 / hertz;
        if (!current || !current->refreshed) continue;
        REQUIRE(hertz <= 60 || hertz <= current->rate, "that rate was not asked for");
        current->refreshed(current, now, now + 1e9 / hertz);
        if (waits) {
            settle();
            check_buffers();
        }
    }
}

void obey_component(const char *order, char **words, int count) {
    if (IS("create")) create(words);
    else if (IS("frames") || IS("hurry")) refresh(atoi(words[0]), atoi(words[1]), IS("frames"));
    else if (!current) violation(order, "there is no component");
    else if (IS("destroy")) destroy(current);
    else if (IS("replace")) {
        Component *old = current;
        create(words);
        destroy(old);
    } else if (IS("resize")) {
        lay_out(current, words);
        if (current->callbacks) run(current, current->callbacks->changed);
    } else if (IS("hide") || IS("show")) hide(current, IS("hide"));
    else if (IS("focus")) run(current, atoi(words[0]) ? current->focused : current->blurred);
    else if (IS("linger")) {
        delay_next_fence();
        refresh(1, 60, false);
        wait_for_delay();
    } else if (IS("jostle")) size_before_next_request(atoi(words[0]), atoi(words[1]));
    else if (IS("usage")) printf("usage %lu\n", window_usage(current->window));
    else if (IS("wakes")) printf("wakes %d\n", current->refreshed != NULL);
    else obey_input(order, words, count);
}
