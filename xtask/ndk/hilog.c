// The log.
#include "ndk.h"
#include <stdarg.h>

enum { APP, DEBUG = 3, FATAL = 7, MAX_DOMAIN = 0xffff, MAX_TAG = 31, MAX_TEXT = 4095 };

// hiviewdfx_hilog: frameworks/hilog_ndk/hilog_ndk.c, frameworks/libhilog/hilog_printf.cpp
int OH_LOG_Print(int type, int level, unsigned domain, const char *tag, const char *format, ...) {
    REFUSE_IF(type != APP || level < DEBUG || level > FATAL || !tag, -1);
    REQUIRE(domain <= MAX_DOMAIN && strlen(tag) <= MAX_TAG, "it is no app's domain or tag");
    REQUIRE(!strcmp(format, "%{public}s"), "without `{public}`, a device prints `<private>`");
    va_list rest;
    va_start(rest, format);
    int written = printf("log %c %.*s\n", "DIWEF"[level - DEBUG], MAX_TEXT, va_arg(rest, char *));
    va_end(rest);
    return written;
}
