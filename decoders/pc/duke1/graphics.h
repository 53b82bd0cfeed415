/* The game's files of tiles, which are decoded alone and as a map's companions. */
#ifndef DECODERS_DUKE1_GRAPHICS_H
#define DECODERS_DUKE1_GRAPHICS_H

#include "shared/ega.h"
#include "shared/grid.h"

enum {
    DUKE1_HEADER_SIZE = 3,
    DUKE1_GROUP_PIXELS = 8,
    DUKE1_GROUP_SIZE = 1 + EGA_PLANES, /* the mask comes first */
    DUKE1_TILE_SIDE = 16,              /* in a map or a backdrop; no tile is larger */
    DUKE1_TILE_PIXELS = DUKE1_TILE_SIDE * DUKE1_TILE_SIDE
};

typedef struct duke1_header {
    uint32_t count, width, height;
    bool is_backdrop;
} duke1_header;

/* False if these bytes are no header. */
bool duke1_parse_header(const uint8_t bytes[DUKE1_HEADER_SIZE], duke1_header *header);
bool duke1_read_header(rd_reader *in, duke1_header *header);

/* The number of groups of eight pixels in one tile. */
static inline size_t duke1_tile_groups(const duke1_header *header) {
    return header->width / DUKE1_GROUP_PIXELS * header->height;
}

void duke1_unpack(uint8_t *pixels, const uint8_t *packed, size_t groups, bool is_masked);

/* Unpacks the header's tiles one after another, and gives the number that were whole. */
uint32_t duke1_read_tiles(rd_reader *in, const duke1_header *header, bool is_masked,
                          uint8_t *pixels);

#endif
