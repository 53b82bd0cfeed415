#include "protocol/names.h"

#include <retrodec/abi.h>
#include <string.h>

#define LOWER_CASE_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"

bool is_artifact_name(const char *name) {
    if (strnlen(name, RD_TEXT_MAX) == RD_TEXT_MAX) {
        return false;
    }
    for (const char *part = name;; part++) {
        size_t length = strspn(part, LOWER_CASE_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ._-");
        if (length == 0 || part[0] == '.') {
            return false;
        }
        part += length;
        bool is_reserved = length > 2 && part[-2] == '.' && part[-1] == 'd';
        if (is_reserved || *part != '/') {
            return !is_reserved && *part == '\0';
        }
    }
}

bool is_format_id(const char *id) {
    size_t length = strnlen(id, RD_ID_MAX);
    return length > 0 && length < RD_ID_MAX && strspn(id, LOWER_CASE_AND_DIGITS "-") == length;
}
