// A simulated HarmonyOS for `cargo xtask e2e ohos`.
//
// Each function follows OpenHarmony's implementation, not its header, and names the repository and
// file that it follows. Where releases differ, it follows whichever forgives less.
// - What the system refuses is refused with the same code (`REFUSE_IF`).
// - What the system frees is unmapped, so that any later use ends the run (`release`).
// - What the system leaves undefined, or allows but the host must not do, ends the run (`REQUIRE`).
// - A call that can fail does so on demand, with a code that it can really give (`FAIL_WITH`).
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#define NEW(type) ((type *)allocate(sizeof(type), #type))
#define REQUIRE(condition, breach) ((condition) ? (void)0 : violation(__func__, breach))
#define REFUSE_IF(condition, code) \
    if (condition) return printf("refused %s: %s\n", __func__, #condition), code
#define FAIL_WITH(...) \
    if (fails(__func__)) return __VA_ARGS__

// rules.c
_Noreturn void violation(const char *call, const char *breach);
bool is_ui_thread(void);
/** Counts a call that can fail, and says whether this is the one that is to. */
bool fails(const char *call);
void plan_failure(const char *call, int occurrence);
void list_calls(void);
void sleep_for(int milliseconds);
extern _Thread_local bool is_spared;
extern _Atomic bool has_failed;

// memory.c
void watch_memory(void);
/** Zeros, with an unmapped page after them. `what` names them if they are misused. */
void *allocate(size_t size, const char *what);
void release(void *memory);
/** The kernel's `mmap`. */
void *map(void *address, size_t size, int access, int flags, int fd, off_t offset);

// napi.c
typedef struct Value Value;
typedef struct Component Component;
void import_module(const char *path, const char *name);
void offer_component(Component *component);
/** Each argument is a letter for its type and then its value. */
void call_module(const char *function, char **arguments, int count);
/** Ends the run unless this is a callback of the engine's. */
void check_engine(void *env);
bool is_function(Value *value);
bool is_resource_manager(Value *value);
typedef void (*Deliver)(void *env, Value *function, void *context, void *data);
void deliver_to_engine(Deliver deliver, bool has_function, void *context, void *data);
extern char *latest_stats;
extern int stats_count;

// listener.c
void deliver_events(void);
/** Returns once the game has done all that it was sent. */
void settle(void);
void check_listeners(void);

// component.c and input.c
void obey_component(const char *order, char **words, int count);
void obey_input(const char *order, char **words, int count);

// window.c
typedef struct Window Window;
Window *open_window(void);
void size_window(Window *window, int32_t width, int32_t height);
void hide_window(Window *window, bool is_hidden);
void close_window(Window *window);
uint64_t window_usage(Window *window);
/** Has the display keep the next buffer for a while. */
void delay_next_fence(void);
/** Returns once the game is waiting for that buffer. */
void wait_for_delay(void);
/** Has ArkUI set the buffers' size just before the next one is requested. */
void size_before_next_request(int32_t width, int32_t height);
void check_buffers(void);
void save_frame(const char *path);

// audio.c
/** Prints the peak of each side in a tenth of a second. */
void listen_to_audio(void);
/** As a phone call does. */
void interrupt_audio(void);
void check_audio(void);

// rawfile.c
extern const char *rawfile_folder;
void check_files(void);
