/* The streams that the Game Boy Advance's BIOS unpacks. No table lists them, so they are sought. */
#ifndef DECODERS_ROMS_LZ77_H
#define DECODERS_ROMS_LZ77_H

#include <retrodec/plugin.h>

enum {
    ROMS_LZ77_SIZE_MAX = 256 * 1024 /* the console's work RAM, and the arena that this takes */
};

/* Writes under lz77/ the streams in what is left of the reader, and adds each to the list. */
void roms_save_lz77_streams(rd_reader in, rd_node list);

#endif
