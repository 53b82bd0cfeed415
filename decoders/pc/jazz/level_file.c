#include "jazz/level_file.h"

#include "jazz/block.h"
#include "jazz/pascal.h"

/* The parts that no artifact shows. */
enum {
    TILE_HINTS_SIZE = 256,
    EXTRA_ANIMATIONS_SIZE = 4,
    BULLETS_SIZE = 32 * 20,
    BULLET_NAMES_SIZE = 32 * 21,
    UNKNOWN_BLOCK_SIZE = 32,
    TRAILER_LEAD_SIZE = 3,
    TRAILER_JUNK_SIZE = 2
};

enum { NUMBER_MASK = 210, WORLD_MASK = 4, EXTENSION_ROOM = 3 };

static void skip_block(rd_reader *in, size_t length) {
    uint8_t longest[BULLET_NAMES_SIZE];
    jazz_read_block(in, longest, length);
}

/* A level can borrow another world's tiles, so its own extension says nothing. */
static rd_text read_tile_set_name(rd_reader *in, uint32_t world) {
    uint8_t field[1 + EXTENSION_ROOM];
    rd_bytes(in, field, sizeof field);
    rd_text extension = jazz_name_part(jazz_field(field, EXTENSION_ROOM));
    return rd_name_matches(extension.chars, "999") ? rd_print("BLOCKS.%03u", world)
                                                   : rd_print("BLOCKS.%s", extension.chars);
}

static void read_trailer(rd_reader *in, jazz_level *level) {
    rd_skip(in, TRAILER_LEAD_SIZE);
    level->number = rd_u8(in) ^ (unsigned)NUMBER_MASK;
    level->world = rd_u8(in) ^ (unsigned)WORLD_MASK;
    for (size_t i = 0; i < RD_COUNT(level->enemies); i++) {
        level->enemies[i] = rd_u16le(in);
    }
    level->items = rd_u16le(in);
    level->tile_set_name = read_tile_set_name(in, level->world);
    rd_skip(in, TRAILER_JUNK_SIZE);
}

jazz_level *jazz_read_level(rd_reader *in) {
    jazz_level *level = rd_allocate(in->job, sizeof *level);
    if (level == NULL) {
        return NULL;
    }
    rd_skip(in, JAZZ_LEVEL_HEADER_SIZE);
    level->has_grid = jazz_read_block(in, level->columns, sizeof level->columns);
    skip_block(in, TILE_HINTS_SIZE);
    level->has_masks = jazz_read_block(in, level->masks, sizeof level->masks);
    level->paths_place = *in;
    jazz_read_block(in, level->paths, sizeof level->paths);
    jazz_read_block(in, level->events, sizeof level->events);
    jazz_read_block(in, level->event_labels, sizeof level->event_labels);
    level->animations_place = *in;
    jazz_read_block(in, level->animations, sizeof level->animations);
    jazz_read_block(in, level->animation_labels, sizeof level->animation_labels);
    rd_bytes(in, level->settings, sizeof level->settings);
    jazz_read_block(in, level->player_animations, sizeof level->player_animations);
    rd_skip(in, EXTRA_ANIMATIONS_SIZE);
    skip_block(in, BULLETS_SIZE);
    skip_block(in, BULLET_NAMES_SIZE);
    rd_bytes(in, level->background, sizeof level->background);
    skip_block(in, UNKNOWN_BLOCK_SIZE);
    read_trailer(in, level);
    return level;
}
