/* The resources of a data file. Each function takes the unmasked body of one, in memory. */
#ifndef DECODERS_SCUMM_RESOURCES_H
#define DECODERS_SCUMM_RESOURCES_H

#include "scumm/block.h"

/* The arena that each may use. */
enum { SCUMM_CANVAS_MAX = 16 << 20 };

typedef struct scumm_room {
    unsigned number;
    rd_text folder;
    scumm_dialect dialect;
    rd_palette palette; /* until the room's own is read: the 16 EGA colours, and then greys */
    bool has_palette;
} scumm_room;

/* Writes the background, palettes and objects, and leaves the first palette in `room`. */
void scumm_save_room(scumm_room *room, rd_reader in);

void scumm_save_costume(rd_reader in, const rd_palette *room_palette, const char *name);

void scumm_save_charset(rd_reader in, const char *name);

/* Writes each rendition of the sound under a name that starts with `stem`. */
void scumm_save_sound(rd_reader in, scumm_dialect dialect, const char *stem);

#endif
