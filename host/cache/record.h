/* What the cache keeps of one job. Stored caches hold these layouts: they never change.
 *
 *   key     the SHA-256 of all that is known before the job runs
 *   asks    for each search for a companion: a byte that is 1 if one was found, a SHA-256 of its
 *           name and its content (or zeros), and the search as FLAGS/SKIP/NAME with a NUL
 *   id      the SHA-256 of the key and the asks
 *   frame   one zstd frame with a checksum: the job's records (protocol/records.h), then the id.
 *           Or a long frame, which is written and read in pieces: a long_frame_head, then for each
 *           piece a uint32_t size and a zstd frame with a checksum, of whole records; then a 0
 *
 * The id ties the parts together, so that damage to any of them can only make a miss. */
#ifndef HOST_CACHE_RECORD_H
#define HOST_CACHE_RECORD_H

#include <retrodec/bytes.h>

#include "base/buffer.h"
#include "cache/digest.h"
#include "protocol/port.h"

enum {
    SHORT_RECORDS_MAX = 16 << 20, /* the most that a stored cache has in one zstd frame */
    LONG_FRAME_MAGIC = 0x474E4F4C,
    RECORD_ASKS_MAX = 128 << 10
};

typedef struct long_frame_head {
    uint32_t magic;
    digest id;
} long_frame_head;

typedef struct companion_ask {
    bool is_found;
    digest content;
    companion_query query;
} companion_ask;

bool asks_append(buffer *asks, const companion_ask *ask);
/* Takes the first off the front. False at the end, or if what is left is malformed. */
bool asks_next(rd_span *asks, companion_ask *ask);

digest record_id(const digest *key, rd_span asks);

/* Gives the records in an empty buffer. False if the frame is damaged or is another's. */
bool record_unpack(buffer *records, rd_span frame, const digest *id);

/* Replaces what the buffer holds. False if the piece is damaged or holds more than `most`. */
bool record_unpack_piece(buffer *records, rd_span piece, size_t most);

#endif
