/* A job's input as libarchive reads it: as it is, or with its gzip, bzip2, xz or zstd undone.
 *
 * libarchive's own filters are not used. A tar's reader stops at its last entry, before their
 * checksum; version 3.6 never checks gzip's at all; and padding makes its xz and zstd fail. */
#ifndef HOST_UNPACK_STREAM_H
#define HOST_UNPACK_STREAM_H

#include <archive.h>

#include "protocol/port.h"
#include "protocol/request.h"
#include "unpack/codec.h"

enum { STREAM_PIECE = 128 * 1024 };

typedef struct stream {
    const job_files *files;
    uint64_t size, position; /* of the input */
    uint64_t total_read;     /* since it was opened, however often it was rewound */
    uint64_t packed_start;   /* where the bytes in `packed` are from */
    bool is_compressed;
    const codec *frame; /* of the frame that is being undone; NULL after the last */
    codec_flow flow;
    rd_fault fault; /* of the compression */
    codec_state state;
    uint8_t packed[STREAM_PIECE], plain[STREAM_PIECE];
} stream;

void stream_open(stream *self, const job_files *files, uint64_t size);
void stream_close(stream *self);
void stream_rewind(stream *self);

/* Reads bytes of the input as they lie there. False unless it has them all. */
bool stream_read_at(const stream *self, uint64_t offset, void *target, size_t size);

/* Lends the next bytes and gives their number: 0 at the end, negative on failure. */
la_ssize_t stream_read(stream *self, const void **bytes);

/* Whether these are bytes of the input that it has lent, and if so where they lie there. */
bool stream_has_lent(const stream *self, const void *bytes, uint64_t *place);

/* Opens a reader on the stream. It can seek if there is no compression. */
bool stream_feed(stream *self, struct archive *reader);

#endif
