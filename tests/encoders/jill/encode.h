/* Writers of the files of Jill of the Jungle and Xargon. */
#ifndef TESTS_ENCODERS_JILL_ENCODE_H
#define TESTS_ENCODERS_JILL_ENCODE_H

#include "support/put.h"

typedef struct sha_set {
    unsigned number, bits, flags;
    const uint8_t *color_map; /* 1 << bits VGA indices, or NULL */
    unsigned tile_count;
    buffer tiles;
} sha_set;

void sha_add_tile(sha_set *set, unsigned width, unsigned height, const uint8_t *pixels);
/* Frees the sets' tiles. Each set ends in three unused bytes. */
buffer sha_encode(sha_set *sets, size_t count);

void dma_add_entry(buffer *table, unsigned code, unsigned set, unsigned tile, unsigned flags,
                   const char *name);

enum { MAP_WIDTH = 128, MAP_HEIGHT = 64, MAP_CELLS_SIZE = 2 * MAP_WIDTH * MAP_HEIGHT };

typedef struct map_object {
    uint8_t type;
    int16_t x, y, width, height;
    const char *text;
} map_object;

typedef struct map_plan {
    bool is_xargon;
    uint16_t cells[MAP_HEIGHT][MAP_WIDTH];
    const map_object *objects;
    size_t object_count;
    int16_t level, item_count; /* item n is 10 + n */
    uint32_t score;
} map_plan;

buffer map_encode(const map_plan *map);

/* Entries are added to an empty buffer. A text is one of rate 0. */
void vcl_add_entry(buffer *file, unsigned number, unsigned rate, const void *bytes, size_t size);

/* `values` has one for each control, of which those in the mask are written. */
void mac_add_event(buffer *file, unsigned tick, unsigned mask, const int8_t values[5]);

typedef struct cfg_plan {
    const char *names[10];
    uint32_t scores[10];
    const char *saves[6];
    bool joystick, music, sound;
} cfg_plan;

buffer cfg_encode(const cfg_plan *settings);

/* Not a program that runs: a signature, noise, and a palette at this offset. */
buffer program_encode(const uint8_t levels[768], size_t offset);

#endif
