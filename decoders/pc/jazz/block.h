/* Blocks, of which most of the game's files are made: a 16-bit size, then that many bytes of
 * run-length tokens. The unpacked length is not stored. */
#ifndef DECODERS_JAZZ_BLOCK_H
#define DECODERS_JAZZ_BLOCK_H

#include <retrodec/plugin.h>

#include "jazz/unpack.h"

/* The most that one block can unpack to. */
enum { JAZZ_BLOCK_MAX = UINT16_MAX / 2 * JAZZ_LENGTH_MAX };

/* Reads a block that must unpack to exactly `length` bytes. */
bool jazz_read_block(rd_reader *in, void *out, size_t length);

/* The same, but faster for being allowed to leave junk in the rest of a larger room. */
bool jazz_read_block_into(rd_reader *in, uint8_t *out, size_t length, size_t room);

/* What the next block unpacks to, if it is undamaged. The reader does not move. */
size_t jazz_block_length(const rd_reader *in);

/* Reads a block of VGA colours. */
bool jazz_read_palette(rd_reader *in, rd_palette *palette);

/* Fails a reader that stands where a block's tokens stopped, `left` bytes before its end. */
bool jazz_fail_block(const rd_reader *in, jazz_stop stop, size_t left);

/* For probes: whether the head holds a block of this length at *offset, which then moves on. */
bool jazz_head_has_block(const rd_glimpse *file, size_t *offset, size_t length);

/* For probes: whether the file ends inside what could be a block of this length. */
bool jazz_head_has_cut_block(const rd_glimpse *file, size_t offset, size_t length);

#endif
