// Keeps what the stand-ins print, for `phone.log`. The build renames their `printf` to this one.
#include "system.h"
#include <pthread.h>
#include <stdarg.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *stream;
static char *text;
static size_t size;

int note(const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    pthread_mutex_lock(&lock);
    if (!stream) stream = open_memstream(&text, &size);
    // A violation ends the process, so no script would read it.
    int written = vfprintf(strncmp(format, "violation", 9) ? stream : stderr, format, rest);
    pthread_mutex_unlock(&lock);
    va_end(rest);
    return written;
}

char *take_log(void) {
    pthread_mutex_lock(&lock);
    char *taken = stream && !fclose(stream) ? text : strdup("");
    stream = NULL;
    pthread_mutex_unlock(&lock);
    return taken;
}
