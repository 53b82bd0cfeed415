/* The ways in which tile graphics and lists of metatiles are packed. */
#ifndef DECODERS_ORACLE_GRAPHICS_H
#define DECODERS_ORACLE_GRAPHICS_H

#include <retrodec/plugin.h>

enum { ORACLE_TILE_BYTES = 16 };

typedef enum oracle_method {
    ORACLE_STORED,
    ORACLE_SHORT_LZ,
    ORACLE_COMMON_BYTE,
    ORACLE_LONG_LZ
} oracle_method;

/* Fills `size` bytes, which are whole tiles, or fails the reader. */
void oracle_unpack_tiles(rd_reader *in, oracle_method method, uint8_t *out, size_t size);

/* Like a large room's stream, but a wide copy is a byte of length and a word of offset. */
void oracle_unpack_metatiles(rd_reader *in, const rd_reader *dictionary, bool is_wide, uint8_t *out,
                             size_t size);

#endif
