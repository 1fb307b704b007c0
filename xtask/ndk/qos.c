// The threads' priorities.
#include "ndk.h"

enum { BACKGROUND, USER_INTERACTIVE = 5 };

// resourceschedule_qos_manager: frameworks/native/qos_ndk.cpp
int OH_QoS_SetThreadQoS(int level) {
    REFUSE_IF(level < BACKGROUND || level > USER_INTERACTIVE, -1);
    REQUIRE(!is_ui_thread(), "the UI thread's priority is the system's to set");
    FAIL_WITH(-1);
    printf("qos %d\n", level);
    return 0;
}
