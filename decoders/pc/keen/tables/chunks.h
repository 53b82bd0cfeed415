/* A data file of id's: chunks without an index. Their offsets, the head, are kept elsewhere. */
#ifndef DECODERS_KEEN_TABLES_CHUNKS_H
#define DECODERS_KEEN_TABLES_CHUNKS_H

#include "keen/tables/dictionary.h"

/* id's tools left this between the parts of a file. */
#define KEEN_MARK "!ID!"

enum {
    KEEN_CHUNKS_MAX = 16384, /* Keen 6 has a third as many */
    KEEN_CHUNK_MAX = 1024 * 1024,
    KEEN_SPARE_MAX = 23 /* bytes that the spare bits at a chunk's end may unpack to */
};

/* Offsets of `width` bytes: one for each chunk, and then the file's size. */
typedef struct keen_head {
    const uint8_t *entries;
    size_t width;
    uint32_t chunk_count;
} keen_head;

#define KEEN_ABSENT UINT32_MAX

static inline uint32_t keen_head_entry(const uint8_t *entry, size_t width) {
    uint32_t offset = width == 3 ? rd_le24(entry) : rd_le32(entry);
    return width == 3 && offset == 0xFFFFFF ? KEEN_ABSENT : offset;
}

typedef struct keen_chunks {
    rd_reader file; /* an attempt, so that a damaged chunk costs no other */
    rd_fault fault;
    keen_dictionary dictionary;
    uint32_t count;
    uint32_t end; /* of the last chunk */
    struct {
        uint32_t offset, size;
    } at[KEEN_CHUNKS_MAX];
} keen_chunks;

/* Bytes in the arena, which the caller releases. NULL for what is absent or damaged. */
typedef struct keen_block {
    uint8_t *data;
    size_t size;
} keen_block;

/* Divides the file as the head says. */
void keen_chunks_cut(keen_chunks *chunks, keen_head head);

static inline bool keen_chunk_exists(const keen_chunks *chunks, uint32_t number) {
    return number < chunks->count && chunks->at[number].size > 0;
}

/* Whether it exists, and the file ends before it does. */
bool keen_chunk_is_cut(const keen_chunks *chunks, uint32_t number);

/* Whether it is a sized chunk that unpacks to just that size. It leaves no fault. */
bool keen_chunk_fits(keen_chunks *chunks, uint32_t number);

/* The size that a sized chunk states; 0 if it is absent. */
uint32_t keen_chunk_stated_size(keen_chunks *chunks, uint32_t number);

/* A chunk as it is stored. */
keen_block keen_chunk_plain(keen_chunks *chunks, uint32_t number);

/* A packed chunk that starts with its unpacked size. */
keen_block keen_chunk_sized(keen_chunks *chunks, uint32_t number);

/* As much of a packed chunk without a size as its bits hold, up to `most` bytes. */
keen_block keen_chunk_unsized(keen_chunks *chunks, uint32_t number, size_t most);

/* Ends the work on a chunk: frees its block, and notes its fault, if any, as damage. */
void keen_chunk_done(keen_chunks *chunks, uint32_t number, keen_block block);

#endif
