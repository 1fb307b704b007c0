// A native window, with a queue of three buffers. Their rows are padded, and one that has been
// shown comes back with a fence that passes only when it is polled.
#include "ndk.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SET_GEOMETRY, SET_FORMAT = 3, GET_USAGE, SET_USAGE, SET_TIMEOUT = 10 };
enum { RGBA_8888 = 12, CPU_READ = 1, CPU_WRITE = 2, MEM_DMA = 8, UNWRITTEN = 0xa5, QUEUE = 3 };
enum {
    OK,
    INVALID_ARGUMENTS = 40001000,
    NO_BUFFER = 40601000,
    NO_CONSUMER = 41202000,
    BUFFER_STATE_INVALID = 41207000,
    INTERNAL = 50002000
};
/** Descriptors are moved up here, where nothing else takes their numbers. */
enum { FENCE_FD = 500, FIRST_BUFFER_FD };

typedef struct {
    int32_t fd, width, stride, height, size, format;
    uint64_t usage;
    uint8_t *address;
    uint64_t physical;
    uint32_t reserved[2];
} Handle;
typedef struct {
    bool was_shown, is_fenced;
    Handle handle;
} WindowBuffer;
typedef struct {
    void *rectangles;
    int32_t count;
} Region;
struct Window {
    _Atomic int32_t width, height, format;
    _Atomic uint64_t usage;
    _Atomic bool is_hidden;
    WindowBuffer *buffers[QUEUE];
    int requests;
};

static WindowBuffer *_Atomic held, *_Atomic referenced;
static void *_Atomic mapping;
static size_t mapped_size;
static _Atomic enum { NO_DELAY, DELAY_PLANNED, DELAYING } delay;
static _Atomic int32_t planned_size[2];
static struct {
    int32_t width, height;
    uint8_t *pixels;
} shown;

/** Opens a call that takes the window. `has_arguments` is that no other argument is null. */
#define ENTER(has_arguments) \
    REFUSE_IF(!window || !(has_arguments), INVALID_ARGUMENTS); \
    REQUIRE(!is_ui_thread(), "this would hold up the UI thread"); \
    REQUIRE(!window->is_hidden, "the window is used after its hide callback has returned")

static bool is_unwritten(const uint8_t *bytes, size_t count) {
    return *bytes == UNWRITTEN && !memcmp(bytes, bytes + 1, count - 1);
}

/** To the lowest free number from `first` up. */
static int move_up(int descriptor, int first) {
    int moved = fcntl(descriptor, F_DUPFD, first);
    REQUIRE(moved >= 0 && !close(descriptor), "the simulator has no descriptor");
    return moved;
}

// graphic_graphic_surface: surface/src/surface_buffer_impl.cpp
static WindowBuffer *make_buffer(Handle wanted) {
    WindowBuffer *buffer = NEW(WindowBuffer);
    wanted.fd = move_up(memfd_create("buffer", 0), FIRST_BUFFER_FD);
    wanted.stride = (4 * wanted.width / 256 + 1) * 256;
    wanted.size = wanted.stride * wanted.height;
    REQUIRE(!ftruncate(wanted.fd, wanted.size), "the simulator has no memory");
    wanted.address = map(NULL, wanted.size, PROT_READ | PROT_WRITE, MAP_SHARED, wanted.fd, 0);
    buffer->handle = wanted;
    return buffer;
}

static void free_buffer(WindowBuffer **place) {
    if (!*place) return;
    Handle *handle = &(*place)->handle;
    syscall(SYS_munmap, handle->address, handle->size);
    REQUIRE(!close(handle->fd), "the buffer's descriptor was closed, and is the system's");
    release(*place);
    *place = NULL;
}

// graphic_graphic_surface: surface/src/producer_surface.cpp. It frees even a buffer that has been
// requested and not yet flushed.
static void clean_cache(Window *window) {
    for (int i = 0; i < QUEUE; i++) {
        REQUIRE(!held || held != window->buffers[i], "a buffer is freed while the game holds it");
        free_buffer(&window->buffers[i]);
    }
}

// graphic_graphic_surface: surface/src/native_window.cpp
Window *open_window(void) {
    Window *window = NEW(Window);
    window->format = RGBA_8888;
    window->usage = CPU_READ | MEM_DMA;
    return window;
}

// arkui_ace_engine: frameworks/core/components_ng/render/adapter/rosen_render_surface.cpp
void size_window(Window *window, int32_t width, int32_t height) {
    window->width = width;
    window->height = height;
}

// arkui_ace_engine: frameworks/core/components_ng/render/adapter/rosen_render_surface.cpp
void hide_window(Window *window, bool is_hidden) {
    window->is_hidden = is_hidden;
    if (is_hidden) clean_cache(window);
}

void close_window(Window *window) {
    clean_cache(window);
    release(window);
}

uint64_t window_usage(Window *window) { return window->usage; }
void delay_next_fence(void) { delay = DELAY_PLANNED; }

void wait_for_delay(void) {
    for (int waited = 0; delay == DELAY_PLANNED; waited++) {
        REQUIRE(waited < 60000, "the game has asked for no buffer");
        sleep_for(1);
    }
}

void size_before_next_request(int32_t width, int32_t height) {
    planned_size[1] = height;
    planned_size[0] = width;
}

void check_buffers(void) {
    REQUIRE(!held, "a buffer was neither flushed nor aborted");
    REQUIRE(!referenced, "a reference to a buffer has leaked");
    REQUIRE(!mapping, "a mapping has leaked");
    REQUIRE(fcntl(FENCE_FD, F_GETFD) < 0, "a fence has leaked");
}

// graphic_graphic_surface: surface/src/native_window.cpp. It checks no value, and takes any code.
int32_t OH_NativeWindow_NativeWindowHandleOpt(Window *window, int code, ...) {
    REFUSE_IF(!window, INVALID_ARGUMENTS);
    FAIL_WITH(INVALID_ARGUMENTS);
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

// graphic_graphic_surface: surface/src/native_window.cpp, and buffer_queue.cpp
int32_t OH_NativeWindow_NativeWindowRequestBuffer(Window *window, WindowBuffer **result,
                                                  int *fence) {
    ENTER(result && fence);
    if (planned_size[0]) size_window(window, planned_size[0], planned_size[1]);
    planned_size[0] = 0;
    Handle wanted = {.width = window->width,
                     .height = window->height,
                     .format = window->format,
                     .usage = window->usage};
    REFUSE_IF(wanted.width <= 0 || wanted.height <= 0, INTERNAL);
    REQUIRE(wanted.format == RGBA_8888, "that format is not simulated");
    REQUIRE(wanted.usage & CPU_WRITE, "without this usage, a flush leaves pixels in the cache");
    REQUIRE(wanted.usage >> 32 == 0, "the usage was not passed as 64 bits");
    check_buffers();
    FAIL_WITH(NO_BUFFER);
    WindowBuffer **place = &window->buffers[window->requests++ % QUEUE];
    Handle *old = *place ? &(*place)->handle : &wanted;
    if (old->width != wanted.width || old->height != wanted.height || old->usage != wanted.usage)
        free_buffer(place);
    WindowBuffer *buffer = *place ? *place : (*place = make_buffer(wanted));
    memset(buffer->handle.address, UNWRITTEN, buffer->handle.size);
    buffer->is_fenced = buffer->was_shown || delay == DELAY_PLANNED;
    *fence = buffer->is_fenced ? move_up(open("/dev/null", O_RDONLY), FENCE_FD) : -1;
    *result = held = buffer;
    return OK;
}

// graphic_graphic_surface: surface/src/native_window.cpp
Handle *OH_NativeWindow_GetBufferHandleFromNative(WindowBuffer *buffer) {
    REFUSE_IF(!buffer, NULL);
    REQUIRE(buffer == held, "the buffer is not the game's");
    FAIL_WITH(NULL);
    return &buffer->handle;
}

// graphic_graphic_surface: surface/src/native_window.cpp
int32_t OH_NativeWindow_NativeObjectReference(WindowBuffer *buffer) {
    REFUSE_IF(!buffer, INVALID_ARGUMENTS);
    REQUIRE(buffer == held && !referenced, "only the game's buffer is simulated, and once");
    referenced = buffer;
    return OK;
}

// graphic_graphic_surface: surface/src/native_window.cpp
int32_t OH_NativeWindow_NativeObjectUnreference(WindowBuffer *buffer) {
    REFUSE_IF(!buffer, INVALID_ARGUMENTS);
    REQUIRE(buffer == referenced, "that reference is the system's");
    referenced = NULL;
    return OK;
}

// graphic_graphic_surface: surface/src/native_window.cpp. It hides the queue's errors.
int32_t OH_NativeWindow_NativeWindowAbortBuffer(Window *window, WindowBuffer *buffer) {
    ENTER(buffer);
    REQUIRE(buffer == held, "the buffer is not the game's");
    held = NULL;
    return OK;
}

// graphic_graphic_surface: surface/src/native_window.cpp, and buffer_queue.cpp
int32_t OH_NativeWindow_NativeWindowFlushBuffer(Window *window, WindowBuffer *buffer, int fence,
                                                Region region) {
    ENTER(buffer);
    Handle *handle = &buffer->handle;
    REFUSE_IF(buffer != held, BUFFER_STATE_INVALID);
    REQUIRE(fence == -1 && !(region.rectangles && region.count > 0), "that is not simulated");
    REQUIRE(!buffer->is_fenced, "the fence was not waited for");
    FAIL_WITH(NO_CONSUMER);
    size_t row = 4 * handle->width;
    shown.width = handle->width;
    shown.height = handle->height;
    shown.pixels = realloc(shown.pixels, row * handle->height);
    for (int y = 0; y < handle->height; y++) {
        uint8_t *start = handle->address + y * handle->stride;
        REQUIRE(is_unwritten(start + row, handle->stride - row) && !is_unwritten(start, row),
                "the stride was ignored");
        memcpy(shown.pixels + y * row, start, row);
    }
    buffer->was_shown = true;
    held = NULL;
    return OK;
}

void save_frame(const char *path) {
    REQUIRE(shown.pixels, "no frame has been shown");
    FILE *file = fopen(path, "wb");
    REQUIRE(file, "the picture cannot be written");
    fwrite(shown.pixels, 4 * shown.width, shown.height, file);
    fclose(file);
    printf("frame %d %d\n", shown.width, shown.height);
}

// These three stand in front of the C library's, to watch what is done with buffers and fences.

void *mmap(void *address, size_t size, int access, int flags, int fd, off_t offset) {
    if (fd < FIRST_BUFFER_FD) return map(address, size, access, flags, fd, offset);
    REQUIRE(held && fd == held->handle.fd && !mapping && size <= (size_t)held->handle.size &&
                flags & MAP_SHARED,
            "a buffer is mapped wrongly");
    FAIL_WITH(errno = ENOMEM, MAP_FAILED);
    mapped_size = size;
    return mapping = map(address, size, access, flags, fd, offset);
}

int munmap(void *address, size_t size) {
    if (address == mapping) {
        REQUIRE(size == mapped_size, "a part of a mapping has leaked");
        mapping = NULL;
    }
    return syscall(SYS_munmap, address, size);
}

int poll(struct pollfd *fds, nfds_t count, int milliseconds) {
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    if (count != 1 || fds->fd != FENCE_FD)
        return ppoll(fds, count, milliseconds < 0 ? NULL : &limit, NULL);
    REQUIRE(held && is_unwritten(held->handle.address, held->handle.size),
            "a buffer was written before its fence had passed");
    if (delay == DELAY_PLANNED) {
        delay = DELAYING;
        sleep_for(300);
        delay = NO_DELAY;
    }
    static int polls;
    if (polls++ % 3 == 0) {
        errno = EINTR;
        return -1;
    }
    FAIL_WITH(0);
    held->is_fenced = false;
    fds->revents = POLLIN;
    return 1;
}
