#ifndef HOST_BASE_STRING_COPY_H
#define HOST_BASE_STRING_COPY_H

#include <string.h>

/* Cuts it to fit, as snprintf would at ten times the cost. */
static inline void string_copy(char *target, size_t room, const char *text) {
    size_t length = strnlen(text, room - 1);
    memcpy(target, text, length);
    target[length] = '\0';
}

#endif
