#include "base/charset.h"

#include <retrodec/bytes.h>

enum { UTF8_BYTES_PER_BYTE = 3 };

static bool open_converter(charsets *set, rd_encoding encoding) {
    static const char *const names[] = {
        [RD_UTF8] = "UTF-8", [RD_CP437] = "CP437", [RD_LATIN1] = "ISO-8859-1"};
    if (set->from[encoding] == NULL) {
        iconv_t converter = iconv_open("UTF-8", names[encoding]);
        set->from[encoding] = (intptr_t)converter == -1 ? NULL : converter;
    }
    return set->from[encoding] != NULL;
}

bool charsets_preload(charsets *set) {
    return open_converter(set, RD_UTF8) && open_converter(set, RD_CP437) &&
           open_converter(set, RD_LATIN1);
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
        !open_converter(set, encoding) || !buffer_reserve(utf8, UTF8_BYTES_PER_BYTE * size)) {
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
