// The library's threads. Rust waits on futexes, so watching those tells exactly when all are idle.
#include "system.h"
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct Thread {
    void *(*run)(void *), *argument;
    /** It sleeps for as long as this holds `expected`. Null while it runs. */
    _Atomic uint32_t *futex;
    uint32_t expected;
    struct Thread *next;
} Thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Thread *threads;
static _Thread_local Thread *self;

static void forget(Thread *thread) {
    pthread_mutex_lock(&lock);
    Thread **place = &threads;
    while (*place != thread) place = &(*place)->next;
    *place = thread->next;
    pthread_mutex_unlock(&lock);
    free(thread);
}

static void *run_thread(void *given) {
    Thread *thread = self = given;
    void *result = thread->run(thread->argument);
    self = NULL;
    forget(thread);
    return result;
}

int pthread_create(pthread_t *id, const pthread_attr_t *settings, void *(*run)(void *),
                   void *argument) {
    if (meets_fault(__func__)) return EAGAIN;
    Thread *thread = malloc(sizeof *thread);
    pthread_mutex_lock(&lock);
    *thread = (Thread){run, argument, .next = threads};
    threads = thread;
    pthread_mutex_unlock(&lock);
    int error = REAL(pthread_create)(id, settings, run_thread, thread);
    if (error) forget(thread);
    return error;
}

static void note_wait(_Atomic uint32_t *futex, uint32_t expected) {
    pthread_mutex_lock(&lock);
    self->futex = futex;
    self->expected = expected;
    pthread_mutex_unlock(&lock);
}

long syscall(long number, ...) {
    long with[6];
    va_list rest;
    va_start(rest, number);
    for (int i = 0; i < 6; i++) with[i] = va_arg(rest, long);
    va_end(rest);
    int command = with[1] & FUTEX_CMD_MASK;
    bool waits =
        number == SYS_futex && (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) && self;
    if (waits) note_wait((void *)with[0], with[2]);
    long result = REAL(syscall)(number, with[0], with[1], with[2], with[3], with[4], with[5]);
    int error = errno;
    if (waits) note_wait(NULL, 0);
    errno = error;
    return result;
}

int count_threads(void) {
    int count = 0;
    pthread_mutex_lock(&lock);
    for (Thread *thread = threads; thread; thread = thread->next) count++;
    pthread_mutex_unlock(&lock);
    return count;
}

bool is_idle(void) {
    pthread_mutex_lock(&lock);
    Thread *thread = threads;
    while (thread && thread->futex && *thread->futex == thread->expected) thread = thread->next;
    pthread_mutex_unlock(&lock);
    return !thread;
}
