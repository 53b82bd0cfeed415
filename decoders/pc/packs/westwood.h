/* What Westwood's pictures share: their packing, and the search for their colours. */
#ifndef DECODERS_PACKS_WESTWOOD_H
#define DECODERS_PACKS_WESTWOOD_H

#include <retrodec/plugin.h>

/* Unpacks LCW ("format 80") up to its end mark or the reader's end, and gives the size, which is at
 * most `room`. Bad data fails the reader. */
size_t westwood_unpack(rd_reader *in, uint8_t *out, size_t room);

/* Reads the palette that comes next if the file has its own, and else looks for a companion. */
void westwood_read_palette(rd_reader *in, bool has_own, rd_palette *palette);

#endif
