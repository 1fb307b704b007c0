// What an XComponent's surface and its input share.
//
// Every function of an XComponent has its arguments checked in arkui_ace_engine's
// interfaces/native/native_interface_xcomponent.cpp. Most then go on to
// frameworks/core/components/xcomponent/native_interface_xcomponent_impl.cpp.
#pragma once
#include "ndk.h"

enum { OK, FAILED = -1, BAD_PARAMETER = -2 };
typedef void (*Callback)(Component *, Window *);

struct Component {
    // The system keeps the first two pointers, so they are read only when they are needed.
    struct {
        Callback created, changed, destroyed, touched;
    } *callbacks;
    struct {
        Callback moused;
    } *mouse_callbacks;
    Callback shown, hidden, keyed, focused, blurred;
    void (*refreshed)(Component *, uint64_t, uint64_t);
    Window *window;
    int32_t size[2], rate;
    bool is_hidden;
};

/** The newest component, unless it has been destroyed. */
extern Component *current;
/** The display's clock, in nanoseconds. */
extern double now;

/** Opens a call that takes the component. `has_arguments` is that no other argument is null. */
#define ENTER(has_arguments) \
    REFUSE_IF(!self || !(has_arguments), BAD_PARAMETER); \
    REQUIRE(is_ui_thread() && self->window, "this is not the UI thread"); \
    FAIL_WITH(BAD_PARAMETER)
#define IS(name) (!strcmp(order, name))
