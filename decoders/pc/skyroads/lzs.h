/* The LZS block: LZSS with bit-packed fields, whose three widths open each block. It has neither a
 * size nor an end mark, so the caller says how many bytes it holds. */
#ifndef DECODERS_SKYROADS_LZS_H
#define DECODERS_SKYROADS_LZS_H

#include <retrodec/plugin.h>

enum {
    LZS_HEADER_SIZE = 3,
    LZS_WIDTH_MAX = 16,
    LZS_SLACK = 32,                           /* bytes after the output that unpacking may spoil */
    LZS_MEMORY_16BIT = UINT16_MAX + LZS_SLACK /* for a block whose size is stored in 16 bits */
};

bool skyroads_is_lzs_header(const uint8_t header[LZS_HEADER_SIZE]);

/* Fills `size` bytes of a buffer that has LZS_SLACK more, and leaves the reader after the block. */
bool skyroads_unpack_into(rd_reader *in, uint8_t *out, size_t size);

/* The same, into the arena. NULL on failure. */
uint8_t *skyroads_unpack(rd_reader *in, size_t size);

/* Writes a block as blocks/NNN.bin, if it is whole. */
bool skyroads_save_block(rd_reader *in, size_t size, unsigned number);

/* A reader from `offset` to the offset that opens the table's next entry, so that a damaged block
 * cannot run on into its neighbour. Without such a neighbour it reaches to the end of the file. */
rd_reader skyroads_open_entry(const rd_reader *file, uint64_t offset, rd_reader next_entry);

#endif
