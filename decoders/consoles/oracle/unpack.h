/* The four ways in which a room's metatiles are packed.
 *
 * These loops test no bounds. Each buffer is as large as any stream could need, and the caller
 * compares what was used with what was really there. */
#ifndef DECODERS_ORACLE_UNPACK_H
#define DECODERS_ORACLE_UNPACK_H

#include <retrodec/plugin.h>

typedef enum oracle_mode {
    ORACLE_RAW,
    ORACLE_COMMON8,
    ORACLE_COMMON16,
    ORACLE_DICTIONARY
} oracle_mode;

enum {
    ORACLE_SMALL_BYTES = 80,
    ORACLE_LARGE_BYTES = 176,
    ORACLE_DICTIONARY_SIZE = 4096,

    /* A copy is a word: its length above its offset in the dictionary. */
    ORACLE_OFFSET_BITS = 12,
    ORACLE_COPY_MIN = 3,
    ORACLE_COPY_MAX = 18,

    /* What the loops may touch. The longest stream is all literals; each token is read as a word.
     */
    ORACLE_STREAM_SPAN = ORACLE_LARGE_BYTES + ORACLE_LARGE_BYTES / 8 + 1,
    ORACLE_DICTIONARY_SPAN = ORACLE_DICTIONARY_SIZE - 1 + ORACLE_COPY_MAX,
    ORACLE_TILES_SPAN = ORACLE_LARGE_BYTES + ORACLE_COPY_MAX
};

/* How many bytes of each input a room depends on. */
typedef struct oracle_usage {
    size_t stream, dictionary;
} oracle_usage;

/* Only ORACLE_DICTIONARY looks at the dictionary. */
oracle_usage oracle_unpack(oracle_mode mode, const uint8_t *stream, const uint8_t *dictionary,
                           uint8_t *tiles);

#endif
