// A stand-in for libEGL.so.1 whose swaps fail as they do on a lost surface. Every other function is
// found in the real library, which this one is linked against.

#include <dlfcn.h>
#include <stdlib.h>

// The swaps that succeed first.
enum { GOOD_SWAPS = 3 };

unsigned eglSwapBuffers(void *display, void *surface) {
    static int swaps;
    unsigned (*real)(void *, void *) = dlsym(dlopen(REAL_EGL, RTLD_NOW), "eglSwapBuffers");
    int failure = swaps++ - GOOD_SWAPS;
    // With no surface, the real one fails and sets EGL_BAD_SURFACE.
    return real(display, failure >= 0 && failure < atoi(getenv("FAILED_SWAPS")) ? NULL : surface);
}
