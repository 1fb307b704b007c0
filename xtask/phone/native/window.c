// The native windows of TEXTURE XComponents. A buffer's rows are padded, it comes full of rubbish,
// and once it has been shown it comes with a fence that passes only when it is polled.
// Unless it says otherwise, each function follows graphic_graphic_surface: surface/src/native_window.cpp.
#include "system.h"
#include <linux/poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SET_GEOMETRY, GET_GEOMETRY, GET_FORMAT, SET_FORMAT, GET_USAGE, SET_USAGE, SET_TIMEOUT = 10 };
enum { RGBA_8888 = 12, CPU_READ = 1, CPU_WRITE = 2, MEM_DMA = 8, UNWRITTEN = 0xa5, QUEUE = 3 };
enum {
    OK,
    INVALID_ARGUMENTS = 40001000,
    NO_BUFFER = 40601000,
    NO_CONSUMER = 41202000,
    BUFFER_STATE_INVALID = 41207000,
    NOT_IN_CACHE = 41210000,
    INTERNAL = 50002000
};

typedef struct {
    int32_t fd, width, stride, height, size, format;
    uint64_t usage;
    uint8_t *address;
    uint64_t physical;
    uint32_t reserved[2];
} Handle;
typedef struct {
    void *rectangles;
    int32_t count;
} Region;
/** The start of a window or a buffer. It lives while the system or the library refers to it. */
typedef struct {
    bool is_window, is_systems;
    int references;
} Object;
typedef struct {
    Object object;
    bool was_shown, is_held;
    /** It was requested this instant, so the library has had no chance to take a reference. */
    bool is_fresh;
    /** -1 once it has passed. */
    int fence;
    Handle handle;
} Buffer;
struct Window {
    /** The system's reference is the component's. */
    Object object;
    uint64_t id, usage;
    int32_t width, height, format, flushes;
    unsigned requests;
    Buffer *cache[QUEUE], *shown;
    Window *next;
};

bool is_strict = true;
_Atomic int live_windows, live_buffers;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/** Those whose components are alive. */
static Window *windows;
/** The buffer that this thread has requested. */
static _Thread_local Buffer *requested;

static void unlock(int *unused) { pthread_mutex_unlock(&lock); }
#define LOCK __attribute__((cleanup(unlock))) int locked = pthread_mutex_lock(&lock)

static bool is_unwritten(const uint8_t *bytes, size_t count) {
    return *bytes == UNWRITTEN && !memcmp(bytes, bytes + 1, count - 1);
}

// surface/src/surface_buffer_impl.cpp
static Buffer *make_buffer(Handle wanted) {
    Buffer *buffer = NEW(Buffer);
    wanted.fd = memfd_create("phone-buffer", 0);
    wanted.stride = (4 * wanted.width / 256 + 1) * 256;
    wanted.size = wanted.stride * wanted.height;
    REQUIRE(!ftruncate(wanted.fd, wanted.size), "the simulator has no memory");
    wanted.address = map(NULL, wanted.size, PROT_READ | PROT_WRITE, MAP_SHARED, wanted.fd, 0);
    *buffer = (Buffer){.object.is_systems = true, .handle = wanted};
    live_buffers++;
    return buffer;
}

static void clean_cache(Window *window);

static void free_if_unused(Object *object) {
    if (object->is_systems || object->references) return;
    if (object->is_window) {
        clean_cache((Window *)object);
        live_windows--;
    } else {
        Handle *handle = &((Buffer *)object)->handle;
        // The addresses stay taken, so that a late write faults.
        map(handle->address, handle->size, PROT_NONE,
            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
        REQUIRE(!close(handle->fd), "the buffer's descriptor was closed, and is the system's");
        live_buffers--;
    }
    release(object);
}

static void uncache(Window *window, Buffer **place) {
    if (!*place) return;
    if (window->shown == *place) window->shown = NULL;
    (*place)->object.is_systems = false;
    free_if_unused(&(*place)->object);
    *place = NULL;
}

// surface/src/producer_surface.cpp. It drops even a buffer that is being drawn on.
static void clean_cache(Window *window) {
    for (int i = 0; i < QUEUE; i++) uncache(window, &window->cache[i]);
}

static Window **place_of(uint64_t id) {
    Window **place = &windows;
    while (*place && (*place)->id != id) place = &(*place)->next;
    return place;
}

// arkui_ace_engine: frameworks/core/components_ng/render/adapter/rosen_render_surface.cpp, for these four.

void open_surface(uint64_t id) {
    LOCK;
    Window *window = NEW(Window);
    *window = (Window){{true, true}, id, CPU_READ | MEM_DMA, .format = RGBA_8888, .next = windows};
    windows = window;
    live_windows++;
}

void size_surface(uint64_t id, int32_t width, int32_t height) {
    LOCK;
    Window *window = *place_of(id);
    window->width = width;
    window->height = height;
}

void clean_surface(uint64_t id) {
    LOCK;
    Window *window = *place_of(id);
    // No library can win the race for a fresh buffer, so it is spared that one.
    for (int i = 0; i < QUEUE; i++) {
        while (window->cache[i] && window->cache[i]->is_fresh) {
            pthread_mutex_unlock(&lock);
            sleep_for(1);
            pthread_mutex_lock(&lock);
        }
        uncache(window, &window->cache[i]);
    }
}

void close_surface(uint64_t id) {
    LOCK;
    Window **place = place_of(id), *window = *place;
    *place = window->next;
    window->object.is_systems = false;
    free_if_unused(&window->object);
}

void look_at_surface(uint64_t id, void (*look)(Picture picture, void *context), void *context) {
    LOCK;
    Window *window = *place_of(id);
    Handle shown = window && window->shown ? window->shown->handle : (Handle){};
    look((Picture){shown.width, shown.height, shown.stride, window ? window->flushes : 0,
                   shown.address},
         context);
}

// With surface/src/surface_utils.cpp, whose look-up and reference are not one step.
int32_t OH_NativeWindow_CreateNativeWindowFromSurfaceId(uint64_t id, Window **result) {
    REQUIRE(is_ui_thread(), "the component could go between the look-up and the reference");
    if (meets_fault("CreateNativeWindowFromSurfaceId")) return INVALID_ARGUMENTS;
    LOCK;
    REFUSE_IF(!result || !(*result = *place_of(id)), INVALID_ARGUMENTS);
    (*result)->object.references++;
    return OK;
}

int32_t OH_NativeWindow_NativeObjectReference(Object *object) {
    REFUSE_IF(!object, INVALID_ARGUMENTS);
    LOCK;
    object->references++;
    if (!object->is_window) ((Buffer *)object)->is_fresh = false;
    return OK;
}

int32_t OH_NativeWindow_NativeObjectUnreference(Object *object) {
    REFUSE_IF(!object, INVALID_ARGUMENTS);
    LOCK;
    REQUIRE(object->references-- > 0, "that reference is the system's");
    free_if_unused(object);
    return OK;
}

void OH_NativeWindow_DestroyNativeWindow(Window *window) {
    if (window) OH_NativeWindow_NativeObjectUnreference(&window->object);
}

// It checks no value, and takes any code.
int32_t OH_NativeWindow_NativeWindowHandleOpt(Window *window, int code, ...) {
    REFUSE_IF(!window, INVALID_ARGUMENTS);
    LOCK;
    va_list rest;
    va_start(rest, code);
    if (code == SET_GEOMETRY) {
        window->width = va_arg(rest, int32_t);
        window->height = va_arg(rest, int32_t);
    } else if (code == SET_FORMAT) window->format = va_arg(rest, int32_t);
    else if (code == GET_USAGE) *va_arg(rest, uint64_t *) = window->usage;
    else if (code == SET_USAGE) window->usage = va_arg(rest, uint64_t);
    else REQUIRE(code == SET_TIMEOUT, "that operation is not simulated");
    va_end(rest);
    return OK;
}

// With surface/src/producer_surface.cpp and buffer_queue.cpp
int32_t OH_NativeWindow_NativeWindowRequestBuffer(Window *window, Buffer **result, int *fence) {
    REFUSE_IF(!window || !result || !fence, INVALID_ARGUMENTS);
    REQUIRE(!is_ui_thread(), "this would hold up the UI thread");
    REQUIRE(!requested, "the last buffer was neither flushed nor aborted");
    if (meets_fault("RequestBuffer")) return NO_BUFFER;
    LOCK;
    if (!window->object.is_systems) return clean_cache(window), NO_CONSUMER;
    Handle wanted = {.width = window->width,
                     .height = window->height,
                     .format = window->format,
                     .usage = window->usage};
    REFUSE_IF(wanted.width <= 0 || wanted.height <= 0, INTERNAL);
    REQUIRE(wanted.format == RGBA_8888, "that format is not simulated");
    REQUIRE(wanted.usage & CPU_WRITE, "without this usage, a flush leaves pixels in the cache");
    REQUIRE(wanted.usage >> 32 == 0, "the usage was not passed as 64 bits");
    Buffer **place;
    do place = &window->cache[window->requests++ % QUEUE];
    while (*place && *place == window->shown);
    REQUIRE(!*place || !(*place)->is_held, "two threads draw, and the window's cache has no lock");
    Handle *old = *place ? &(*place)->handle : &wanted;
    if (old->width != wanted.width || old->height != wanted.height || old->usage != wanted.usage)
        uncache(window, place);
    Buffer *buffer = *place ? *place : (*place = make_buffer(wanted));
    if (is_strict) memset(buffer->handle.address, UNWRITTEN, buffer->handle.size);
    *fence = buffer->fence = is_strict && buffer->was_shown ? memfd_create("phone-fence", 0) : -1;
    buffer->is_held = buffer->is_fresh = true;
    *result = requested = buffer;
    return OK;
}

Handle *OH_NativeWindow_GetBufferHandleFromNative(Buffer *buffer) {
    REFUSE_IF(!buffer, NULL);
    LOCK;
    REQUIRE(buffer->is_held, "the buffer is not the library's");
    buffer->is_fresh = false;
    return &buffer->handle;
}

static void hand_back(Buffer *buffer) {
    buffer->is_held = buffer->is_fresh = false;
    requested = NULL;
}

// It hides the queue's errors.
int32_t OH_NativeWindow_NativeWindowAbortBuffer(Window *window, Buffer *buffer) {
    REFUSE_IF(!window || !buffer, INVALID_ARGUMENTS);
    LOCK;
    REQUIRE(window->object.is_window && buffer->is_held, "the buffer is not the library's");
    hand_back(buffer);
    return OK;
}

static void check_rows(Handle *handle) {
    size_t row = 4 * handle->width;
    for (int y = 0; y < handle->height; y++) {
        uint8_t *start = handle->address + y * handle->stride;
        REQUIRE(is_unwritten(start + row, handle->stride - row), "the stride was ignored");
        REQUIRE(!is_unwritten(start, row), "a row was not drawn");
    }
}

// With surface/src/producer_surface.cpp and buffer_queue.cpp
int32_t OH_NativeWindow_NativeWindowFlushBuffer(Window *window, Buffer *buffer, int fence,
                                                Region region) {
    REFUSE_IF(!window || !buffer, INVALID_ARGUMENTS);
    REQUIRE(!is_ui_thread(), "this would hold up the UI thread");
    REQUIRE(fence == -1 && !(region.rectangles && region.count > 0), "that is not simulated");
    if (meets_fault("FlushBuffer")) return INTERNAL;
    LOCK;
    REFUSE_IF(!buffer->is_held, BUFFER_STATE_INVALID);
    REQUIRE(buffer->fence < 0, "the fence was not waited for");
    if (is_strict) check_rows(&buffer->handle);
    if (!window->object.is_systems || !buffer->object.is_systems) {
        // No queue has it any more, so it need not be aborted.
        requested = NULL;
        return window->object.is_systems ? NOT_IN_CACHE : (clean_cache(window), NO_CONSUMER);
    }
    hand_back(buffer);
    buffer->was_shown = true;
    window->shown = buffer;
    window->flushes++;
    return OK;
}

// It stands in front of the C library's, to watch fences. glibc's header has `fds` as write-only.
int poll(struct pollfd *fds, unsigned long count, int milliseconds) {
    if (count != 1 || !requested || fds->fd != requested->fence)
        return REAL(poll)(fds, count, milliseconds);
    if (meets_fault("fence")) return 0;
    REQUIRE(is_unwritten(requested->handle.address, requested->handle.size),
            "a buffer was written before its fence had passed");
    requested->fence = -1;
    fds->revents = POLLIN;
    return 1;
}
