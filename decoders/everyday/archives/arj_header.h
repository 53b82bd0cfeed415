/* The header that starts an ARJ archive, and in the same layout each of its entries. */
#ifndef DECODERS_ARCHIVES_ARJ_HEADER_H
#define DECODERS_ARCHIVES_ARJ_HEADER_H

#include "checked_stream.h"

#define ARJ_SIGNATURE "\x60\xEA"

enum { ARJ_HEADER_MIN = 30, ARJ_HEADER_MAX = 2600 };
enum { ARJ_HAS_PASSWORD = 1, ARJ_GOES_ON = 4, ARJ_BEGAN_EARLIER = 8 };
enum { ARJ_BINARY, ARJ_TEXT, ARJ_UNIX_SPECIAL = 6 };

typedef struct arj_header {
    uint8_t flags, method, type;
    bool has_position;
    uint32_t position; /* of this part in its file */
    checked_stream stream;
    size_t name_size;
    uint8_t name[ARJ_HEADER_MAX];
} arj_header;

/* Leaves the reader behind the header and its extensions, or fails it. */
bool archives_arj_read_header(rd_reader *in, arj_header *header);

/* Reads the first valid header that starts within `reach` bytes. Finding none is no fault, and
 * leaves the reader where it was. */
bool archives_arj_find_header(rd_reader *in, uint64_t reach, arj_header *header);

#endif
