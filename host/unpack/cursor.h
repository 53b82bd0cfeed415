/* Reads the input as a library reads a file: from a position, and often a few bytes at a time. */
#ifndef HOST_UNPACK_CURSOR_H
#define HOST_UNPACK_CURSOR_H

#include "unpack/stream.h"

enum { CURSOR_WINDOW = 32 * 1024 };

typedef struct cursor {
    const stream *in;
    uint64_t position;
    uint64_t window_start;
    size_t window_size;
    uint8_t window[CURSOR_WINDOW];
} cursor;

void cursor_start(cursor *self, const stream *in);

/* Gives fewer bytes only at the end of the input. */
size_t cursor_read(cursor *self, void *target, size_t size);
/* False unless they are all there. */
bool cursor_read_at(cursor *self, uint64_t position, void *target, size_t size);

/* Whether these bytes are all there, and have this CRC-32. */
bool cursor_has_crc(cursor *self, uint64_t position, uint64_t size, uint32_t crc);

/* Finds an archive at the start of the input, or behind the program of a self-extractor, and stops
 * there. `is_start` sees CURSOR_SIGNATURE bytes. */
enum { CURSOR_SIGNATURE = 32 };
bool cursor_find_archive(cursor *self, uint8_t first_byte, bool (*is_start)(const uint8_t *bytes));

#endif
