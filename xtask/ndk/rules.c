// Breaches, and failures on demand.
#include "ndk.h"
#include <pthread.h>
#include <time.h>
#include <unistd.h>

_Thread_local bool is_spared;
_Atomic bool has_failed;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const char *name;
    int count;
} calls[128];
static char *planned = "";
static int planned_occurrence;

void violation(const char *call, const char *breach) {
    printf("violation %s: %s\n", call, breach);
    _exit(3);
}

bool is_ui_thread(void) { return gettid() == getpid(); }

void sleep_for(int milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

bool fails(const char *call) {
    if (is_spared) return false;
    pthread_mutex_lock(&lock);
    int place = 0;
    while (calls[place].name && strcmp(calls[place].name, call)) place++;
    calls[place].name = call;
    bool is_planned = ++calls[place].count == planned_occurrence && !strcmp(call, planned);
    pthread_mutex_unlock(&lock);
    if (is_planned) {
        has_failed = true;
        printf("failed %s\n", call);
    }
    return is_planned;
}

void plan_failure(const char *call, int occurrence) {
    planned = strdup(call);
    planned_occurrence = occurrence;
}

void list_calls(void) {
    for (int i = 0; calls[i].name; i++) printf("called %s %d\n", calls[i].name, calls[i].count);
}
