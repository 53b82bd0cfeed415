/* From the UTF-16 of stored names to UTF-8. */
#ifndef DECODERS_SHARED_UNICODE_H
#define DECODERS_SHARED_UNICODE_H

#include <retrodec/plugin.h>

enum { UTF8_SIZE_MAX = 4, UTF16_POINT_MAX = 0xFFFF /* the last that takes a single unit */ };

/* The code point that starts with this unit. It has used the next one too if it is above
 * UTF16_POINT_MAX. Half of a pair gives the replacement character. */
uint32_t utf16_point(uint16_t unit, uint16_t next);

/* Gives the number of bytes. */
size_t utf8_encode(uint32_t point, uint8_t bytes[UTF8_SIZE_MAX]);

#endif
