// What the two halves of Node-API share.
#pragma once
#include "ndk.h"

enum Status {
    OK,
    INVALID_ARGUMENT,
    NO_OBJECT,
    NO_STRING,
    NO_NAME,
    NO_FUNCTION,
    NO_NUMBER,
    NO_BOOLEAN,
    FAILURE = 9,
    PENDING_EXCEPTION
};

/** Opens a call that takes the engine. `has_arguments` is that none of those it needs is null. */
#define ENTER(has_arguments) \
    REFUSE_IF(!env || !(has_arguments), INVALID_ARGUMENT); \
    check_engine(env)
