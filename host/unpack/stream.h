/* A job's input as libarchive reads it: as it is, or with its gzip, bzip2, xz or zstd undone.
 *
 * The compression is undone here and not by a filter of the archive's reader, for two reasons:
 * that reader stops at a tar's last entry, before the checksum, and libarchive 3.6 never checks
 * gzip's at all. */
#ifndef HOST_UNPACK_STREAM_H
#define HOST_UNPACK_STREAM_H

#include <archive.h>
#include <isa-l/igzip_lib.h>

#include "protocol/port.h"
#include "protocol/request.h"

enum { STREAM_PIECE = 128 * 1024 };

typedef enum wrapping { WRAPPED_NOT, WRAPPED_GZIP, WRAPPED_OTHERWISE } wrapping;

typedef struct stream {
    const job_files *files;
    uint64_t size, position; /* of the input */
    wrapping wrapped;
    struct archive *filter;
    struct inflate_state gzip;
    rd_fault fault; /* of the compression */
    uint8_t packed[STREAM_PIECE], plain[STREAM_PIECE];
} stream;

void stream_open(stream *self, const job_files *files, uint64_t size);
void stream_close(stream *self);

/* Lends the next bytes and gives their number: 0 at the end, negative on failure. */
la_ssize_t stream_read(stream *self, const void **bytes);

/* Opens a reader on the stream. It can seek if there is no compression. */
bool stream_feed(stream *self, struct archive *reader);

/* Describes a failure of libarchive's in a user's words. Always false. */
bool archive_fault(rd_fault *fault, struct archive *reader, const char *what);

#endif
