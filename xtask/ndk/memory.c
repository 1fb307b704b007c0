// Memory for all that the system hands out. Each thing has pages of its own, whose addresses are
// never used again, so reading past it or after it has been freed always faults.
#include "ndk.h"
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ALIGNMENT = 8, ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

typedef struct Block {
    char *start;
    /** With the unmapped page at its end. */
    size_t size;
    const char *what;
    _Atomic bool is_freed;
    struct Block *next;
} Block;

static Block *_Atomic blocks;

void *map(void *address, size_t size, int access, int flags, int fd, off_t offset) {
    return (void *)syscall(SYS_mmap, address, size, access, flags, fd, offset);
}

static size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

void *allocate(size_t size, const char *what) {
    size = round_up(size, ALIGNMENT);
    size_t page = getpagesize(), usable = round_up(size + sizeof(Block *), page);
    char *start = map(NULL, usable + page, PROT_NONE, ANONYMOUS, -1, 0);
    Block *block = malloc(sizeof *block);
    REQUIRE(block && start != MAP_FAILED && !mprotect(start, usable, PROT_READ | PROT_WRITE),
            "the simulator has no memory");
    *block = (Block){start, usable + page, what, false, blocks};
    while (!__atomic_compare_exchange_n(&blocks, &block->next, block, true, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST))
        continue;
    Block **memory = (Block **)(start + usable - size);
    memory[-1] = block;
    return memory;
}

void release(void *memory) {
    if (!memory) return;
    Block *block = ((Block **)memory)[-1];
    block->is_freed = true;
    REQUIRE(map(block->start, block->size, PROT_NONE, ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED,
            "the simulator cannot unmap");
}

static void report_fault(int signal, siginfo_t *fault, void *context) {
    char *address = fault->si_addr;
    for (Block *block = blocks; block; block = block->next)
        if (address >= block->start && address < block->start + block->size)
            violation(block->what, block->is_freed ? "it is used after it was freed"
                                                   : "it is used past its end");
    violation("the library", "it has crashed");
}

void watch_memory(void) {
    struct sigaction action = {.sa_sigaction = report_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
}
