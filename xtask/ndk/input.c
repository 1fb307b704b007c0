// An XComponent's touches, mouse and keys.
#include "component.h"

enum { DOWN, UP, MOVE, CANCEL, FROM_MOUSE = 1, FROM_SCREEN = 2, LEFT_BUTTON = 1, MAX_POINTS = 10 };
typedef struct {
    int32_t id;
    float screen_x, screen_y, x, y;
    int type;
    double size;
    float force;
    int64_t time;
    bool is_pressed;
} Point;
typedef struct {
    int32_t id;
    float screen_x, screen_y, x, y;
    int type;
    double size;
    float force;
    int64_t time;
    float tilt[2];
    int tool;
} PastPoint;
typedef struct {
    int32_t id;
    float screen_x, screen_y, x, y;
    int type;
    double size;
    float force;
    int64_t device, time;
    Point points[MAX_POINTS];
    uint32_t count;
} Touch;
typedef struct {
    float x, y, screen_x, screen_y;
    int64_t time;
    int action, button;
} Mouse;
typedef struct {
    int action, code;
} KeyEvent;

/** Each is set only while its callback runs. At other times the system gives an old event. */
static Touch *touch;
static Mouse *mouse;
static KeyEvent *key;
static PastPoint *past;
static int past_count, source;

#define DURING(event) REQUIRE(event, "it is called outside the event's callback")

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
int OH_NativeXComponent_GetTouchEvent(Component *self, Window *window, Touch *event) {
    ENTER(window && event);
    REFUSE_IF(window != self->window, FAILED);
    DURING(touch);
    *event = *touch;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.h. Only the event's own finger
// is known.
int OH_NativeXComponent_GetTouchEventSourceType(Component *self, int32_t id, int *type) {
    ENTER(type);
    DURING(touch);
    REFUSE_IF(id != touch->id, BAD_PARAMETER);
    *type = source;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.h. The points are the system's
// own, and may be null if there are none.
int OH_NativeXComponent_GetHistoricalPoints(Component *self, Window *window, int32_t *count,
                                            PastPoint **points) {
    ENTER(window && count && points);
    REFUSE_IF(window != self->window, FAILED);
    DURING(touch);
    *count = past_count;
    *points = past;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
int OH_NativeXComponent_GetMouseEvent(Component *self, Window *window, Mouse *event) {
    ENTER(window && event);
    REFUSE_IF(window != self->window, FAILED);
    DURING(mouse);
    *event = *mouse;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp, and its _impl.cpp
int OH_NativeXComponent_GetKeyEvent(Component *self, KeyEvent **event) {
    ENTER(event);
    DURING(key);
    *event = key;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp
int OH_NativeXComponent_GetKeyEventAction(KeyEvent *event, int *action) {
    REFUSE_IF(!event || !action, BAD_PARAMETER);
    FAIL_WITH(BAD_PARAMETER);
    *action = event->action;
    return OK;
}

// arkui_ace_engine: native_interface_xcomponent.cpp
int OH_NativeXComponent_GetKeyEventCode(KeyEvent *event, int *code) {
    REFUSE_IF(!event || !code, BAD_PARAMETER);
    FAIL_WITH(BAD_PARAMETER);
    *code = event->code;
    return OK;
}

/** The words are the type and the finger, and then each finger that is down with its x and y. */
static Touch read_touch(char **words, int count) {
    Touch event = {.type = atoi(words[0]), .id = atoi(words[1]), .time = now};
    for (int i = 2; i + 2 < count && event.count < MAX_POINTS; i += 3) {
        // As in xcomponent_pattern.cpp, each point's type and flag only mirror the event's.
        event.points[event.count++] = (Point){.id = atoi(words[i]),
                                              .x = atof(words[i + 1]),
                                              .y = atof(words[i + 2]),
                                              .type = event.type,
                                              .time = now,
                                              .is_pressed = event.type == DOWN};
    }
    return event;
}

static Point *find_point(Touch *event, int32_t id) {
    for (uint32_t i = 0; i < event->count; i++)
        if (event->points[i].id == id) return &event->points[i];
    return NULL;
}

static void dispatch_touch(Touch *event) {
    touch = event;
    if (current->callbacks) current->callbacks->touched(current, current->window);
    touch = NULL;
}

static void send_touch(Touch event, int from) {
    Point *own = find_point(&event, event.id);
    REQUIRE(own, "the event's finger is not among those that are down");
    event.x = own->x;
    event.y = own->y;
    source = from;
    dispatch_touch(&event);
}

// arkui_ace_engine: frameworks/core/pipeline_ng/pipeline_context.cpp, and
// frameworks/core/components_ng/event/touch_event.cpp. In a frame each finger that has moved gets
// one event, with its own history alone, which ends at where it is. The event's place and time are
// resampled to an earlier moment, and its list of fingers is not.
static void send_swipe(Touch before, Touch after) {
    for (Point *to = after.points; to < after.points + after.count; to++) {
        Point *from = find_point(&before, to->id);
        REQUIRE(from, "a finger that is not down cannot move");
        float x = to->x - from->x, y = to->y - from->y;
        past = allocate((past_count = 2) * sizeof *past, "the historical points");
        past[0] = (PastPoint){to->id, .x = to->x - x / 2, to->y - y / 2, MOVE, .time = now - 2000};
        past[1] = (PastPoint){to->id, .x = to->x, to->y, MOVE, .time = now};
        Touch event = after;
        event.id = to->id;
        event.x = to->x - x / 4;
        event.y = to->y - y / 4;
        event.time = now - 1000;
        source = FROM_SCREEN;
        dispatch_touch(&event);
        release(past);
        past = NULL;
        past_count = 0;
    }
}

/** The words are the action, the button, x and y. The left button comes as a touch too. */
static void send_mouse(char **words) {
    Mouse event = {atof(words[2]), atof(words[3]), -1, -1, now, atoi(words[0]), atoi(words[1])};
    mouse = &event;
    if (current->mouse_callbacks) current->mouse_callbacks->moused(current, current->window);
    mouse = NULL;
    char *as_touch[] = {(char[]){'0' + event.action - 1, 0}, "1001", "1001", words[2], words[3]};
    if (event.button == LEFT_BUTTON) send_touch(read_touch(as_touch, 5), FROM_MOUSE);
}

void obey_input(const char *order, char **words, int count) {
    static Touch latest;
    if (IS("touch")) send_touch(latest = read_touch(words, count), FROM_SCREEN);
    else if (IS("swipe")) {
        Touch before = latest;
        send_swipe(before, latest = read_touch(words, count));
    } else if (IS("mouse")) send_mouse(words);
    else if (IS("key")) {
        *(key = NEW(KeyEvent)) = (KeyEvent){atoi(words[0]), atoi(words[1])};
        if (current->keyed) current->keyed(current, current->window);
        release(key);
        key = NULL;
    } else violation(order, "there is no such order");
}
