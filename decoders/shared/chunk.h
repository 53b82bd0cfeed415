/* The head of a chunk in RIFF, MIDI and their kin: a tag, then the size of the body. */
#ifndef DECODERS_SHARED_CHUNK_H
#define DECODERS_SHARED_CHUNK_H

#include "shared/text.h"

enum { CHUNK_TAG_SIZE = 4, CHUNK_HEAD_SIZE = 8 };

/* A form is a chunk of chunks, whose body starts with a tag for its type. */
enum { FORM_TYPE_AT = CHUNK_HEAD_SIZE, FORM_HEAD_SIZE = FORM_TYPE_AT + CHUNK_TAG_SIZE };

/* For a carver whose signature is a tag, any size, and a second tag. */
#define CHUNK_MASK_WITHOUT_SIZE "\xFF\xFF\xFF\xFF\0\0\0\0\xFF\xFF\xFF\xFF"

typedef struct chunk_head {
    uint8_t tag[CHUNK_TAG_SIZE];
    uint32_t size;
} chunk_head;

static inline chunk_head chunk_read_le(rd_reader *in) {
    chunk_head chunk;
    rd_bytes(in, chunk.tag, sizeof chunk.tag);
    chunk.size = rd_u32le(in);
    return chunk;
}

static inline chunk_head chunk_read_be(rd_reader *in) {
    chunk_head chunk = chunk_read_le(in);
    chunk.size = __builtin_bswap32(chunk.size);
    return chunk;
}

static inline bool chunk_is(const chunk_head *chunk, const char *tag) {
    return memcmp(chunk->tag, tag, sizeof chunk->tag) == 0;
}

static inline bool chunk_is_printable(const chunk_head *chunk) {
    return is_all_printable(chunk->tag, sizeof chunk->tag);
}

/* In RIFF and IFF, a body is followed by a byte that makes its size even. */
static inline uint64_t chunk_padded_size(const chunk_head *chunk) {
    return (uint64_t)chunk->size + chunk->size % 2;
}

/* Whether a file starts with a form of this tag and type. */
static inline bool form_has_type(const rd_glimpse *file, const char *outer, const char *type) {
    return rd_head_has(file, 0, outer, CHUNK_TAG_SIZE) &&
           rd_head_has(file, FORM_TYPE_AT, type, CHUNK_TAG_SIZE);
}

#endif
