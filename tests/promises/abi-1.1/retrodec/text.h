/* Names and messages, for code that has no C library. */
#ifndef RETRODEC_TEXT_H
#define RETRODEC_TEXT_H

#include <stdarg.h>

#include "bytes.h"

#define RD_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* A short string that is passed by value. What does not fit is cut off. */
typedef struct rd_text {
    char chars[RD_TEXT_MAX];
    size_t length;
} rd_text;

/* The length of text that ends at a NUL or after `room` bytes. */
static inline size_t rd_length_within(const void *text, size_t room) {
    size_t length = 0;
    while (length < room && ((const char *)text)[length] != '\0') {
        length++;
    }
    return length;
}

static inline size_t rd_length(const char *text) {
    return rd_length_within(text, SIZE_MAX);
}

static inline char rd_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static inline void rd_append_char(rd_text *text, char letter) {
    if (text->length + 1 < RD_TEXT_MAX) {
        text->chars[text->length++] = letter;
        text->chars[text->length] = '\0';
    }
}

static inline void rd_append_chars(rd_text *text, const char *chars, size_t room) {
    for (size_t i = 0; i < room && chars[i] != '\0'; i++) {
        rd_append_char(text, chars[i]);
    }
}

/* One printf conversion, as far as these headers know them. */
typedef struct rd_conversion {
    char pad;
    size_t width;
    bool has_precision;
    bool is_long_long;
    char letter;
} rd_conversion;

static inline const char *rd_parse_conversion(const char *at, rd_conversion *conversion) {
    *conversion = (rd_conversion){.pad = *at == '0' ? '0' : ' '};
    for (; *at >= '0' && *at <= '9'; at++) {
        conversion->width = conversion->width * 10 + (size_t)(*at - '0');
    }
    conversion->has_precision = at[0] == '.' && at[1] == '*';
    at += conversion->has_precision ? 2 : 0;
    conversion->is_long_long = at[0] == 'l' && at[1] == 'l';
    at += conversion->is_long_long ? 2 : 0;
    conversion->letter = *at;
    return *at == '\0' ? at : at + 1;
}

static inline void rd_append_number(rd_text *text, uint64_t number, const rd_conversion *style) {
    const char *digits = style->letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    unsigned base = rd_upper(style->letter) == 'X' ? 16 : 10;
    char reversed[20];
    size_t count = 0;
    do {
        reversed[count++] = digits[number % base];
        number /= base;
    } while (number != 0);
    for (size_t i = count; i < style->width; i++) {
        rd_append_char(text, style->pad);
    }
    while (count > 0) {
        rd_append_char(text, reversed[--count]);
    }
}

static inline void rd_append_conversion(rd_text *text, const rd_conversion *style, va_list *args) {
    if (style->letter == 's') {
        size_t room = style->has_precision ? (size_t)va_arg(*args, int) : SIZE_MAX;
        rd_append_chars(text, va_arg(*args, const char *), room);
    } else if (style->letter == 'c') {
        rd_append_char(text, (char)va_arg(*args, int));
    } else if (style->letter == 'd') {
        int64_t number = style->is_long_long ? va_arg(*args, long long) : va_arg(*args, int);
        rd_append_chars(text, "-", number < 0);
        rd_append_number(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number, style);
    } else if (style->letter == '%') {
        rd_append_char(text, '%');
    } else if (style->is_long_long) {
        rd_append_number(text, va_arg(*args, unsigned long long), style);
    } else {
        rd_append_number(text, va_arg(*args, unsigned), style);
    }
}

/* Never inlined: a copy in every caller would be a quarter of a plugin. */
__attribute__((noinline, unused)) static rd_text rd_vprint(const char *format, va_list *args) {
    rd_text text = {0};
    while (*format != '\0') {
        if (*format == '%') {
            rd_conversion conversion;
            format = rd_parse_conversion(format + 1, &conversion);
            rd_append_conversion(&text, &conversion, args);
        } else {
            rd_append_char(&text, *format++);
        }
    }
    return text;
}

/* Declares `text` as the result of a variadic function's own format and arguments. */
#define RD_PRINT_ARGUMENTS(text, format) \
    va_list text##_arguments; \
    va_start(text##_arguments, format); \
    rd_text text = rd_vprint(format, &text##_arguments); \
    va_end(text##_arguments)

/* Like sprintf, with %s, %.*s, %c, %%, and %d, %u, %x and %X with a width, a leading 0 and ll. */
RD_PRINTF(1) static inline rd_text rd_print(const char *format, ...) {
    RD_PRINT_ARGUMENTS(text, format);
    return text;
}

static inline bool rd_char_matches(char letter, char pattern) {
    if (pattern == '#') {
        return letter >= '0' && letter <= '9';
    }
    return pattern == '?' || rd_upper(letter) == rd_upper(pattern);
}

/* Matches a file's name in any letter case: `*` is any run, `?` any character, `#` a digit. */
static inline bool rd_name_matches(const char *name, const char *pattern) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (rd_char_matches(*name, *pattern)) {
            name++;
            pattern++;
        } else if (after_star != NULL) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*') {
        pattern++;
    }
    return *pattern == '\0';
}

/* The length of a name without its last dot and what follows that. */
static inline int rd_stem_length(const char *name) {
    int length = (int)rd_length(name);
    for (int i = length - 1; i >= 0; i--) {
        if (name[i] == '.') {
            return i;
        }
    }
    return length;
}

/* What follows a name's last dot; empty if it has none. */
static inline const char *rd_extension(const char *name) {
    const char *dot = name + rd_stem_length(name);
    return *dot == '.' ? dot + 1 : dot;
}

#endif
