#include "library/errors.h"

#include <string.h>

#include "input/file_name.h"

_Static_assert((int)RETRODEC_TRUNCATED == RD_TRUNCATED && (int)RETRODEC_IO == RD_IO,
               "the two lists of kinds are in step");

static bool continues_a_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* A decoder's message is in no certain encoding, and may grow on its way to UTF-8. */
retrodec_error error_from_fault(const rd_fault *fault) {
    retrodec_error error = {.kind = (retrodec_error_kind)fault->kind};
    if (fault->kind == RD_OK) {
        return error;
    }
    json_t *converted = text_from_bytes(fault->message);
    const char *text = converted != NULL ? json_string_value(converted) : "out of memory";
    size_t length = strnlen(text, sizeof error.message - 1);
    while (continues_a_character(text[length])) {
        length--;
    }
    memcpy(error.message, text, length);
    json_decref(converted);
    error.offset = fault->offset;
    return error;
}

retrodec_error error_cancelled(void) {
    return (retrodec_error){.kind = RETRODEC_CANCELLED, .message = "it was cancelled"};
}
