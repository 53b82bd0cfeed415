/* A style of levels: GROUNDnO.DAT has its colours and the shapes of the pieces in VGAGRn.DAT. */
#ifndef DECODERS_PC_LEMMINGS_GROUND_H
#define DECODERS_PC_LEMMINGS_GROUND_H

#include "sections.h"

enum {
    LEMMINGS_OBJECTS = 16,
    LEMMINGS_TERRAINS = 64,
    LEMMINGS_OWN_COLORS = 8, /* the first of a style's own, and their number */
    LEMMINGS_CLEAR = 16,     /* the index of what is not drawn */
    LEMMINGS_PIECE_MAX = 256 * 256,
    LEMMINGS_MEMORY = 8 * LEMMINGS_SECTION_MEMORY,
};

/* Frames of bit planes, with a further plane as a mask. A width of 0 is an unused slot. */
typedef struct lemmings_piece {
    uint32_t width, height, planes;
    uint32_t offset, mask_offset;
    uint32_t first_frame, frame_count, frame_size;
} lemmings_piece;

typedef struct lemmings_ground {
    bool is_demo; /* its tables and sections differ */
    rd_palette palette;
    lemmings_piece objects[LEMMINGS_OBJECTS], terrains[LEMMINGS_TERRAINS];
    rd_span object_planes, terrain_planes;
} lemmings_ground;

/* Reads GROUNDnO.DAT. */
bool lemmings_read_ground(rd_reader *in, lemmings_ground *ground);

/* Reads the two sections of its pieces. */
bool lemmings_load_planes(rd_reader *in, lemmings_ground *ground);

/* Sets a style's own colours from VGA levels. */
void lemmings_set_colors(rd_palette *palette, const uint8_t *levels);

/* Gives a frame a byte for each pixel. False, and a fault of `in`, if it lies outside the planes.
 */
bool lemmings_draw_piece(const rd_reader *in, rd_span planes, const lemmings_piece *piece,
                         uint32_t frame, uint8_t *pixels);

#endif
