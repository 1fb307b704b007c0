// Calls that a test has made slow, or has told to fail.
#include "system.h"

_Atomic int delayed_calls;

static struct {
    const char *call;
    _Atomic int milliseconds;
    _Atomic int failures;
} plans[] = {{"CreateNativeWindowFromSurfaceId"}, {"RequestBuffer"}, {"FlushBuffer"}, {"fence"},
             {"pthread_create"}};

static typeof(&*plans) plan_of(const char *call) {
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++)
        if (!strcmp(plans[i].call, call)) return &plans[i];
    violation(call, "no fault of this call is simulated");
}

void plan_fault(const char *call, int milliseconds, int failures) {
    plan_of(call)->milliseconds = milliseconds;
    plan_of(call)->failures = failures;
}

bool meets_fault(const char *call) {
    typeof(&*plans) plan = plan_of(call);
    if (plan->milliseconds) {
        delayed_calls++;
        // It is read again each time, so that a test can end the wait.
        for (int waited = 0; waited < plan->milliseconds; waited++) sleep_for(1);
        delayed_calls--;
    }
    return plan->failures > 0 && plan->failures-- > 0;
}
