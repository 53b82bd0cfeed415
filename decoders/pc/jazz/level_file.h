/* LEVELn.nnn, unpacked. */
#ifndef DECODERS_JAZZ_LEVEL_FILE_H
#define DECODERS_JAZZ_LEVEL_FILE_H

#include "jazz/tables.h"

#define JAZZ_LEVEL_SIGNATURE "DD\x1A"

enum {
    JAZZ_LEVEL_HEADER_SIZE = 39,
    JAZZ_LEVEL_WIDTH = 256,
    JAZZ_LEVEL_HEIGHT = 64,
    JAZZ_MASKS = 256,
    JAZZ_MASK_SIDE = 8,
    JAZZ_PATHS = 16,
    JAZZ_PATH_POINTS_MAX = 255,
    JAZZ_EVENTS = 127,
    JAZZ_EVENT_SIZE = 32,
    JAZZ_ANIMATIONS = 128
};

typedef struct jazz_cell {
    uint8_t tile;
    uint8_t event; /* with JAZZ_DARK */
} jazz_cell;

enum { JAZZ_DARK = 0x80 };

typedef struct jazz_path {
    uint8_t count[2];
    struct {
        int8_t y, x;
    } points[JAZZ_PATH_POINTS_MAX];
} jazz_path;

_Static_assert(sizeof(jazz_cell) == 2 && sizeof(jazz_path) == 512, "as they are stored");

typedef struct jazz_level {
    bool has_grid, has_masks; /* after damage: what was undamaged */
    rd_reader paths_place, animations_place;

    jazz_cell columns[JAZZ_LEVEL_WIDTH][JAZZ_LEVEL_HEIGHT];
    uint8_t masks[JAZZ_MASKS][JAZZ_MASK_SIDE];
    jazz_path paths[JAZZ_PATHS];
    uint8_t events[JAZZ_EVENTS * JAZZ_EVENT_SIZE];
    jazz_label event_labels[JAZZ_EVENTS];
    jazz_animation animations[JAZZ_ANIMATIONS];
    jazz_label animation_labels[JAZZ_ANIMATIONS];
    uint8_t settings[598];
    uint8_t player_animations[352];
    uint8_t background[25];

    uint32_t number, world;
    uint16_t enemies[3]; /* easy and medium, hard, turbo */
    uint16_t items;
    rd_text tile_set_name;
} jazz_level;

/* Reads a level into the arena. NULL only if the job is halted. */
jazz_level *jazz_read_level(rd_reader *in);

/* Writes info.json for a level that was read to its end. */
void jazz_save_level_facts(rd_job *job, const jazz_level *level);

#endif
