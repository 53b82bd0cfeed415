#include "base/charset.h"

#include <errno.h>
#include <retrodec/text.h>
#include <stdlib.h>

#include "base/fault.h"

enum { UTF8_BYTES_PER_BYTE = 3 };

iconv_t charset_open(const char *name, rd_fault *fault) {
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter != -1) {
        return converter;
    }
    if (errno == EINVAL) {
        fault_set(fault, RD_IO,
                  "the character set %s is not installed: install glibc's gconv modules "
                  "(glibc-gconv-extra on Fedora and RHEL), or name their folder in GCONV_PATH",
                  name);
    } else {
        fault_from_errno(fault, "the character set %s cannot be loaded", name);
    }
    return NULL;
}

static bool open_converter(charsets *set, rd_encoding encoding, rd_fault *fault) {
    static const char *const names[] = {
        [RD_UTF8] = "UTF-8", [RD_CP437] = "CP437", [RD_LATIN1] = "ISO-8859-1"};
    if (set->from[encoding] == NULL) {
        set->from[encoding] = charset_open(names[encoding], fault);
    }
    return set->from[encoding] != NULL;
}

bool charsets_preload(charsets *set, rd_fault *fault) {
    return open_converter(set, RD_UTF8, fault) && open_converter(set, RD_CP437, fault) &&
           open_converter(set, RD_LATIN1, fault);
}

void charsets_close(charsets *set) {
    for (size_t i = 0; i < RD_COUNT(set->from); i++) {
        if (set->from[i] != NULL) {
            iconv_close(set->from[i]);
        }
    }
    *set = (charsets){0};
}

bool charsets_convert(charsets *set, rd_encoding encoding, const void *text, size_t size,
                      buffer *utf8) {
    if (encoding > RD_LATIN1 || size > SIZE_MAX / UTF8_BYTES_PER_BYTE ||
        !open_converter(set, encoding, &set->fault) ||
        !buffer_reserve(utf8, UTF8_BYTES_PER_BYTE * size)) {
        return false;
    }
    char *in = (char *)text; /* iconv does not write to it */
    char *out = (char *)utf8->data + utf8->size;
    size_t room = utf8->capacity - utf8->size;
    if (size > 0 && iconv(set->from[encoding], &in, &size, &out, &room) == (size_t)-1) {
        return false;
    }
    utf8->size = utf8->capacity - room;
    return true;
}

/* A file names its code page, so it must not get to choose among all of iconv's modules. These are
 * plain tables, without any state. */
static bool is_common(uint32_t code_page) {
    static const uint16_t common[] = {437, 850,  852,  866,  874,  932,  936,  949,
                                      950, 1250, 1251, 1252, 1253, 1254, 1256, 1257};
    for (size_t i = 0; i < RD_COUNT(common); i++) {
        if (common[i] == code_page) {
            return true;
        }
    }
    return false;
}

void charset_recode_name(uint32_t code_page, char *name, size_t room) {
    if (!is_common(code_page)) {
        return;
    }
    rd_fault ignored = {0};
    iconv_t converter = charset_open(rd_print("CP%u", code_page).chars, &ignored);
    if (converter == NULL) {
        return;
    }
    char *utf8 = malloc(room);
    char *in = name;
    char *out = utf8;
    size_t size = strlen(name) + 1;
    if (utf8 != NULL && iconv(converter, &in, &size, &out, &room) != (size_t)-1) {
        memcpy(name, utf8, (size_t)(out - utf8));
    }
    free(utf8);
    iconv_close(converter);
}
