#include "volumes.h"

#include "shared/text.h"

/* Where a name's last digits are. There are none if `end` is 0. */
typedef struct digits {
    size_t start, end;
} digits;

static digits last_number(const rd_text *name) {
    digits number = {.end = name->length};
    while (number.end > 0 && !is_digit(name->chars[number.end - 1])) {
        number.end--;
    }
    number.start = number.end;
    while (number.start > 0 && is_digit(name->chars[number.start - 1])) {
        number.start--;
    }
    return number;
}

/* Turns each last digit that is `from` into `to`. Gives the one that takes the carry, or NULL. */
static char *carry(rd_text *name, digits number, char from, char to) {
    for (size_t i = number.end; i > number.start; i--) {
        if (name->chars[i - 1] != from) {
            return &name->chars[i - 1];
        }
        name->chars[i - 1] = to;
    }
    return NULL;
}

static rd_text with_extension(const char *name, const char *extension) {
    return rd_print("%.*s.%s", rd_stem_length(name), name, extension);
}

rd_text archives_next_volume(const char *name) {
    if (rd_name_matches(name, "*.ARJ")) {
        return with_extension(name, "A01");
    }
    if (rd_name_matches(name, "*.A99")) {
        return with_extension(name, "100");
    }
    rd_text next = rd_print("%s", name);
    digits number = last_number(&next);
    if (number.end == 0) {
        return (rd_text){0};
    }
    char *digit = carry(&next, number, '9', '0');
    if (digit == NULL) {
        return rd_print("%.*s1%s", (int)number.start, name, next.chars + number.start);
    }
    ++*digit;
    return next;
}

rd_text archives_previous_volume(const char *name, bool keeps_width) {
    if (rd_name_matches(name, "*.A01")) {
        return with_extension(name, "ARJ");
    }
    if (rd_name_matches(name, "*.100")) {
        return with_extension(name, "A99");
    }
    rd_text previous = rd_print("%s", name);
    digits number = last_number(&previous);
    char *digit = carry(&previous, number, '0', '9');
    if (digit == NULL) {
        return (rd_text){0};
    }
    --*digit;
    if (!keeps_width && number.end - number.start > 1 && previous.chars[number.start] == '0') {
        return rd_print("%.*s%s", (int)number.start, name, previous.chars + number.start + 1);
    }
    return previous;
}

void archives_blame_volumes(const rd_reader *parts, size_t count) {
    rd_fault *fault = parts->fault;
    if (fault->kind == RD_OK || (count == 1 && parts->source == parts->job->input)) {
        return;
    }
    rd_text message = rd_print("in %s%s at offset %llu: %s", parts->source->name,
                               count > 1 ? " or a later volume" : "",
                               (unsigned long long)fault->offset, fault->message);
    memcpy(fault->message, message.chars, message.length + 1);
    fault->offset = 0;
}
