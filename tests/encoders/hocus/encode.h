/* A writer of HOCUS.DAT, of its members, and of a stand-in for the program that lists them. */
#ifndef TESTS_ENCODERS_HOCUS_ENCODE_H
#define TESTS_ENCODERS_HOCUS_ENCODE_H

#include "support/put.h"

enum {
    LEVEL_WIDTH = 240,
    LEVEL_HEIGHT = 60,
    LEVEL_CELLS = LEVEL_WIDTH * LEVEL_HEIGHT,
    LEVEL_NO_TILE = 255,
    LEVEL_NO_EVENT = 30000,
    SHEET_TILES = 240,
    SHEET_TILE_PIXELS = 16 * 16,
    SPRITE_HEADER_SIZE = 220,
    PROGRAM_TABLE_AT = 100,
    ARCHIVE_MEMBERS_MAX = 1024
};

typedef struct level_plan {
    int16_t start_x, start_y;
    uint8_t background[LEVEL_CELLS], solid[LEVEL_CELLS], hidden[LEVEL_CELLS];
    uint16_t events[LEVEL_CELLS];
} level_plan;

typedef struct sprite_plan {
    const char *name;
    unsigned width, height, frame_count;
    const uint8_t *sheet; /* a column for each frame, a row for each facing; 0 is not drawn */
} sprite_plan;

typedef struct game_plan {
    bool is_beta;
    const uint8_t *levels; /* of the palette; NULL for black */
    buffer image;
    buffer sprites;
    const uint8_t *tiles; /* of the first sheet; each later one adds 1 to every pixel */
    const level_plan *level;
    unsigned level_count; /* copies of the level, each starting a tile further right */
} game_plan;

/* The members, which tests may change before they are packed. */
typedef struct archive {
    buffer members[ARCHIVE_MEMBERS_MAX];
    unsigned count;
    unsigned palette, image, first_sheet, sprites, first_level; /* numbers of members */
} archive;

typedef struct game_files {
    buffer data, program;
} game_files;

buffer hocus_encode_image(const uint8_t *pixels, unsigned width, unsigned height);
buffer hocus_encode_sprites(const sprite_plan *sprites, size_t count);

/* Takes over the plan's buffers. A song and a sound are the last members. */
void hocus_build(archive *game, const game_plan *plan);

/* Frees the members. */
game_files hocus_pack(archive *game);

#endif
