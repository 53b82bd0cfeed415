/* From a tileset to pixels. */
#ifndef DECODERS_ORACLE_DRAW_H
#define DECODERS_ORACLE_DRAW_H

#include "oracle/tileset.h"

/* A pixel is 4 x its palette + its colour. */
void oracle_draw_metatile(const oracle_tileset *tileset, unsigned number,
                          uint8_t pixels[ORACLE_METATILE_PIXELS]);

void oracle_save_sheet(rd_job *job, const oracle_tileset *tileset, const char *name);

/* A saved sheet as a map's tile set. */
rd_tileset oracle_sheet_tileset(const char *image, uint32_t first_id);

void oracle_save_room_picture(rd_job *job, const oracle_tileset *tileset,
                              const oracle_layout *layout, const char *name);

#endif
