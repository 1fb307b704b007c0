// Node-API's thread-safe functions, and the UI thread's queue that they post to.
#include "napi.h"
#include <pthread.h>
#include <time.h>

enum { MAX_THREADS = 128 };

typedef struct {
    Deliver deliver;
    void *context;
    bool has_function;
    size_t threads;
} ThreadsafeFunction;
typedef struct Event {
    ThreadsafeFunction *function;
    void *data;
    /** The last of its function's, which frees that. */
    bool is_closing;
    struct Event *next;
} Event;

static int listeners;
static Event *first_event, **last_event = &first_event;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

/** The lock is held. */
static void post(Event event) {
    *(*last_event = malloc(sizeof event)) = event;
    last_event = &(*last_event)->next;
    pthread_cond_signal(&changed);
}

// arkui_napi: native_engine/native_node_api.cpp. It never looks at the function's type.
int napi_create_threadsafe_function(void *env, Value *function, Value *resource, Value *name,
                                    size_t limit, size_t threads, void *data, void *finalize,
                                    void *context, Deliver deliver, ThreadsafeFunction **result) {
    ENTER(name && result && (function || deliver));
    REFUSE_IF(!threads || threads > MAX_THREADS, INVALID_ARGUMENT);
    REQUIRE(deliver && !limit && !finalize, "that is not simulated");
    FAIL_WITH(FAILURE);
    *result = NEW(ThreadsafeFunction);
    **result = (ThreadsafeFunction){deliver, context, is_function(function), threads};
    pthread_mutex_lock(&lock);
    listeners++;
    pthread_mutex_unlock(&lock);
    return OK;
}

// arkui_napi: native_engine/native_safe_async_work.cpp. It queues the data before it wakes the UI
// thread, so a call that fails there is still delivered.
int napi_call_threadsafe_function(ThreadsafeFunction *function, void *data, int is_blocking) {
    REFUSE_IF(!function, INVALID_ARGUMENT);
    pthread_mutex_lock(&lock);
    REQUIRE(function->threads, "it is released, and may be freed at any moment");
    bool is_failing = fails(__func__);
    post((Event){function, data});
    pthread_mutex_unlock(&lock);
    return is_failing ? FAILURE : OK;
}

// arkui_napi: native_engine/native_safe_async_work.cpp
int napi_release_threadsafe_function(ThreadsafeFunction *function, int aborts) {
    REFUSE_IF(!function, INVALID_ARGUMENT);
    pthread_mutex_lock(&lock);
    REQUIRE(function->threads, "it is released, and may be freed at any moment");
    REQUIRE(!aborts, "this drops what is queued");
    if (!--function->threads) {
        listeners--;
        post((Event){function, .is_closing = true});
    }
    pthread_mutex_unlock(&lock);
    return fails(__func__) ? FAILURE : OK;
}

void deliver_events(void) {
    pthread_mutex_lock(&lock);
    Event *event = first_event;
    first_event = NULL;
    last_event = &first_event;
    pthread_mutex_unlock(&lock);
    for (Event *next; event; event = next) {
        ThreadsafeFunction *to = event->function;
        if (event->is_closing) release(to);
        else deliver_to_engine(to->deliver, to->has_function, to->context, event->data);
        next = event->next;
        free(event);
    }
}

void settle(void) {
    struct timespec deadline = {.tv_sec = time(NULL) + 60};
    bool had_failed = has_failed;
    // A failure may swallow the answer, so the question is then put again.
    for (int before = stats_count, asked = -1, alive = 1; stats_count == before && alive;
         deliver_events()) {
        if (asked != has_failed) {
            asked = has_failed;
            is_spared = true;
            call_module("requestStats", (char *[]){"sgame"}, 1);
            is_spared = false;
        }
        pthread_mutex_lock(&lock);
        while (!first_event && listeners && asked == has_failed)
            REQUIRE(!pthread_cond_timedwait(&changed, &lock, &deadline), "the game has hung");
        alive = listeners;
        pthread_mutex_unlock(&lock);
    }
    // Both may be answered, and the second must not pass for the answer to the next question.
    if (has_failed != had_failed) {
        sleep_for(300);
        deliver_events();
    }
}

void check_listeners(void) { REQUIRE(!listeners, "a thread-safe function has leaked"); }
