#include "cli/terminal.h"

#include <stdlib.h>

#include "input/file_name.h"

/* Reads one character of valid UTF-8, and gives its length. */
static size_t next_character(const char *text, uint32_t *code) {
    uint8_t lead = (uint8_t)text[0];
    size_t length = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    *code = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        *code = *code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    return length;
}

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

static bool reorders_text(uint32_t code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

void print_plain(FILE *out, const char *text) {
    json_t *valid = text_from_bytes(text);
    const char *next = valid != NULL ? json_string_value(valid) : "";
    while (*next != '\0') {
        uint32_t code = 0;
        size_t length = next_character(next, &code);
        if (is_control(code)) {
            fprintf(out, "\\x%02x", code);
        } else if (reorders_text(code)) {
            fprintf(out, "\\u%04x", code);
        } else {
            fwrite(next, 1, length, out);
        }
        next += length;
    }
    json_decref(valid);
}

void complain(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    text = vasprintf(&text, format, arguments) >= 0 ? text : NULL;
    va_end(arguments);
    flockfile(stderr);
    fputs("retrodec: ", stderr);
    print_plain(stderr, text != NULL ? text : "out of memory");
    fputc('\n', stderr);
    funlockfile(stderr);
    free(text);
}

rd_text size_in_words(double bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB"};
    size_t unit = 0;
    for (; bytes >= 1000 && unit + 1 < RD_COUNT(units); unit++) {
        bytes /= 1000;
    }
    rd_text words;
    words.length =
        (size_t)snprintf(words.chars, sizeof words.chars, "%.*f %s", unit > 0, bytes, units[unit]);
    return words;
}
