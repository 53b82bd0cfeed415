/* Turns text of the one-byte encodings into UTF-8, with iconv. */
#ifndef HOST_BASE_CHARSET_H
#define HOST_BASE_CHARSET_H

#include <iconv.h>
#include <retrodec/abi.h>

#include "base/buffer.h"

/* The byte order mark, with which some editors start a file. */
#define UTF8_MARK "\xEF\xBB\xBF"

/* For one thread at a time. A zeroed set is ready: it opens a converter on first use. */
typedef struct charsets {
    iconv_t from[RD_LATIN1 + 1];
    rd_fault fault; /* why one could not be opened on first use */
} charsets;

/* A converter to UTF-8 from the character set of this name, or NULL. */
iconv_t charset_open(const char *name, rd_fault *fault);

/* Opens every converter now, while their modules can still be loaded. */
bool charsets_preload(charsets *set, rd_fault *fault);
void charsets_close(charsets *set);

/* Appends the text as UTF-8. False if it is not valid in that encoding. */
bool charsets_convert(charsets *set, rd_encoding encoding, const void *text, size_t size,
                      buffer *utf8);

/* Turns a name in a DOS or Windows code page into UTF-8, in place. It stays as it is if it is not
 * valid there or would not fit, or if that code page is not a common one that is installed. */
void charset_recode_name(uint32_t code_page, char *name, size_t room);

#endif
