// The system's libraries, as a package's native library finds them under Node. They follow the rules
// at the top of `xtask/ndk/ndk.h`.
//
// All are in one file, which Node loads first. The package's library is then loaded with
// `RTLD_DEEPBIND`, so it alone takes these functions in place of glibc's and Node's.
#pragma once
#include "../../ndk/ndk.h"
#include <dlfcn.h>
#include <node_api.h>

/** glibc's or Node's function, where this library has one of the same name. */
#define REAL(name) \
    ({ \
        static void *_Atomic found; \
        (typeof(&name))(found ? found : (found = dlsym(RTLD_DEFAULT, #name))); \
    })

// libc.c
extern _Atomic int64_t heap_bytes;

// threads.c
int count_threads(void);
/** Whether each of the library's threads is waiting for something that has not happened. */
bool is_idle(void);

// napi.c
extern int64_t native_calls;
extern const char *module_name;

// faults.c
void plan_fault(const char *call, int milliseconds, int failures);
/** Takes as long as was planned for the call, and says whether it is to fail. */
bool meets_fault(const char *call);
extern _Atomic int delayed_calls;

// log.c
/** All that was printed since the last time, to be freed. */
char *take_log(void);

// window.c
typedef struct {
    int32_t width, height, stride, flushes;
    /** Null if it shows nothing. */
    const uint8_t *pixels;
} Picture;
/** Off for benchmarks. */
extern bool is_strict;
extern _Atomic int live_windows, live_buffers;
void open_surface(uint64_t id);
void size_surface(uint64_t id, int32_t width, int32_t height);
void clean_surface(uint64_t id);
void close_surface(uint64_t id);
/** No buffer is flushed or freed until `look` returns. */
void look_at_surface(uint64_t id, void (*look)(Picture picture, void *context), void *context);
