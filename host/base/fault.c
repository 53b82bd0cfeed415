#include "base/fault.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool fault_set(rd_fault *fault, rd_error kind, const char *format, ...) {
    if (fault->kind != RD_OK) {
        return false;
    }
    *fault = (rd_fault){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return false;
}

bool fault_from_errno(rd_fault *fault, const char *format, ...) {
    enum { CAUSE_ROOM = 56 }; /* a long path must not push the cause out of the message */
    int number = errno;
    char action[RD_TEXT_MAX - CAUSE_ROOM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    char cause[CAUSE_ROOM];
    fault_set(fault, RD_IO, "%s: %s", action, strerror_r(number, cause, sizeof cause));
    errno = number;
    return false;
}

bool fault_out_of_memory(rd_fault *fault) {
    return fault_set(fault, RD_IO, "out of memory");
}

bool fault_equals(const rd_fault *left, const rd_fault *right) {
    return left->kind == right->kind &&
           (left->kind == RD_OK ||
            (left->offset == right->offset && strcmp(left->message, right->message) == 0));
}

const char *fault_kind_name(rd_error kind) {
    static const char *const names[] = {
        [RD_OK] = "none",
        [RD_TRUNCATED] = "truncated",
        [RD_CORRUPT] = "corrupt",
        [RD_UNSUPPORTED] = "unsupported",
        [RD_MISSING_COMPANION] = "missing-companion",
        [RD_BAD_OPTION] = "bad-option",
        [RD_LIMIT] = "limit",
        [RD_TIMEOUT] = "timeout",
        [RD_CRASH] = "crash",
        [RD_IO] = "io",
    };
    return names[kind];
}
