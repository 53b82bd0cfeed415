/* An entry's packed bytes, with the size and the CRC that must come of them. */
#ifndef DECODERS_ARCHIVES_CHECKED_STREAM_H
#define DECODERS_ARCHIVES_CHECKED_STREAM_H

#include "shared/codecs/lz_window.h"

#define ARCHIVES_CUT_SHORT "the archive is cut short, or goes on in another volume"

/* Fills the window to its size. */
typedef void checked_codec(rd_reader *in, lz_window *window);

typedef struct checked_stream {
    uint64_t offset, packed_size, size;
    lz_checksum checksum;
    uint32_t crc;
} checked_stream;

/* The codec of what is not packed. */
void archives_copy_stored(rd_reader *in, lz_window *window);

/* Whether the file holds all of the stream. If not, the reader fails at its end. */
bool archives_has_stream(const rd_reader *file, const checked_stream *stream);

/* Adds the unpacked bytes to the open member, or fails the reader. */
void archives_unpack_checked(const rd_reader *file, const checked_stream *stream,
                             checked_codec *unpack);

#endif
