#include "input/file_name.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"

enum { CUT_LENGTH = 240 /* leaves room to number its twins */, DELETE = 0x7F };

static json_t *text_from_run(const char *bytes, size_t size) {
    json_t *text = json_stringn(bytes, size);
    if (text == NULL) {
        charsets converters = {0};
        buffer utf8 = {0};
        if (charsets_convert(&converters, RD_CP437, bytes, size, &utf8)) {
            text = json_stringn((const char *)utf8.data, utf8.size);
        }
        buffer_free(&utf8);
        charsets_close(&converters);
    }
    return text;
}

json_t *text_from_bytes(const char *bytes) {
    return text_from_run(bytes, strlen(bytes));
}

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t fitting_length(const char *text, size_t length) {
    if (length <= NAME_MAX) {
        return length;
    }
    size_t cut = CUT_LENGTH;
    while (is_continuation(text[cut])) {
        cut--;
    }
    return cut;
}

/* Each part is judged alone: a folder named in UTF-8 often holds files straight from DOS. */
static bool append_part(buffer *clean, const char *part, size_t length) {
    bool is_dots = length <= 2 && strspn(part, ".") >= length;
    if (is_dots) {
        return true;
    }
    json_t *text = text_from_run(part, length);
    const char *chars = json_string_value(text);
    bool is_added = text != NULL && (clean->size == 0 || buffer_append(clean, "/", 1)) &&
                    buffer_append(clean, chars, fitting_length(chars, json_string_length(text)));
    json_decref(text);
    return is_added;
}

char *file_name_clean(const char *path) {
    buffer clean = {0};
    bool is_whole = true;
    for (const char *part = path; *part != '\0' && is_whole; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        is_whole = append_part(&clean, part, length);
        part += length;
    }
    char *name = NULL;
    if (is_whole) {
        name = clean.size > 0 ? strndup((const char *)clean.data, clean.size) : strdup("_");
    }
    buffer_free(&clean);
    return name;
}

char *file_name_clean_packed(const char *path) {
    char *plain = strdup(path);
    for (char *next = plain; next != NULL && *next != '\0'; next++) {
        if (*next == '\\') {
            *next = '/';
        } else if ((uint8_t)*next < ' ' || *next == DELETE) {
            *next = '_';
        }
    }
    char *clean = plain != NULL ? file_name_clean(plain) : NULL;
    free(plain);
    return clean;
}
