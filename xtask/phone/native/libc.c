// The heap, counted, and the functions whose ABI in musl is not glibc's. The rest are glibc's own.
#include "system.h"
#include <malloc.h>

_Atomic int64_t heap_bytes;

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), __libc_free(void *);
int __xpg_strerror_r(int, char *, size_t);

static void *counted(void *memory) {
    heap_bytes += malloc_usable_size(memory);
    return memory;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }

int posix_memalign(void **memory, size_t alignment, size_t size) {
    enum { NO_MEMORY = 12 };
    return (*memory = counted(__libc_memalign(alignment, size))) ? 0 : NO_MEMORY;
}

void *realloc(void *memory, size_t size) {
    size_t before = malloc_usable_size(memory);
    void *moved = counted(__libc_realloc(memory, size));
    if (moved || !size) heap_bytes -= before;
    return moved;
}

void free(void *memory) {
    heap_bytes -= malloc_usable_size(memory);
    __libc_free(memory);
}

// An import with no version gets glibc's oldest, which refuses a null `result`.
char *realpath(const char *path, char *result) {
    char *found = REAL(realpath)(path, result);
    return result ? found : counted(found);
}

// glibc's function of this name gives a pointer.
int posix_strerror_r(int code, char *text, size_t size) __asm__("strerror_r");
int posix_strerror_r(int code, char *text, size_t size) {
    return __xpg_strerror_r(code, text, size);
}
