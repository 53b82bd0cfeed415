/* The numbered sets of tiles in a graphics file, which is decoded alone and as a map's companion.
 */
#ifndef DECODERS_JILL_GRAPHICS_H
#define DECODERS_JILL_GRAPHICS_H

#include "shared/palette.h"

enum {
    JILL_SETS = 128,
    JILL_DIRECTORY_SIZE = JILL_SETS * (4 + 2),
    JILL_SET_HEADER_SIZE = 12,
    JILL_SET_BITS_AT = 9,
    JILL_SET_IS_FONT = 1 /* among its flags */
};

typedef struct jill_graphics {
    rd_reader file;
    uint8_t directory[JILL_DIRECTORY_SIZE];
} jill_graphics;

typedef struct jill_tile {
    const uint8_t *pixels;
    uint8_t width, height; /* 0 if it is a palette and not a picture */
} jill_tile;

/* Its pointers are borrowed: they die at the next read of the graphics file. */
typedef struct jill_set {
    unsigned number, bits, flags;
    const uint8_t *levels; /* of its first palette tile, or NULL */
    bool has_color_map;
    uint8_t color_map[PALETTE_COLORS];
    unsigned tile_count;
    jill_tile tiles[UINT8_MAX];
} jill_set;

static inline uint32_t jill_set_offset(const uint8_t *directory, unsigned number) {
    return rd_le32(directory + 4 * number);
}

/* 0 if there is no such set. */
static inline uint16_t jill_set_size(const uint8_t *directory, unsigned number) {
    return rd_le16(directory + 4 * JILL_SETS + 2 * number);
}

static inline bool jill_bits_valid(unsigned bits) {
    return bits >= 1 && bits <= 8;
}

bool jill_open_graphics(jill_graphics *graphics, rd_reader file);

/* False if the set is absent, or damaged, which is reported and spoils no other set. */
bool jill_read_set(const jill_graphics *graphics, unsigned number, jill_set *set);

/* Draws a tile at the top left of a cell, cut to fit. The rest of the cell becomes index 0. */
void jill_draw_tile(const jill_set *set, unsigned number, uint8_t *cell, size_t width,
                    size_t height);

/* Finds the palette in which the game shows these graphics, and says where it came from. */
const char *jill_choose_palette(const jill_graphics *graphics, rd_palette *palette);

#endif
