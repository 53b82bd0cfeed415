/* What the members are. Their numbers shift between versions, so they are told by their sizes. */
#ifndef DECODERS_HOCUS_GAME_H
#define DECODERS_HOCUS_GAME_H

#include "hocus/table.h"

enum {
    HOCUS_SCREEN_WIDTH = 320,
    HOCUS_SCREEN_HEIGHT = 200,
    HOCUS_EPISODE_LEVELS = 9,
    HOCUS_START_SIZE = 8 /* of a level's first part */
};

/* Each part is stored for every level before the next part starts. */
typedef enum hocus_part {
    HOCUS_START,
    HOCUS_BACKGROUND = 9, /* the eight parts before it are rules of play */
    HOCUS_SOLID,
    HOCUS_HIDDEN,
    HOCUS_EVENTS,
    HOCUS_PARTS
} hocus_part;

typedef struct hocus_game {
    const hocus_table *table;
    rd_palette palette;
    unsigned level_count;
    unsigned first_sheet, sprites, first_level; /* numbers of members */
} hocus_game;

/* For a table whose members are all in the file. False, with the cause reported, if they are not
 * arranged as in any known version. */
bool hocus_find_game(const hocus_table *table, hocus_game *game);

/* Which of the tile sheets and backdrops a level uses. */
unsigned hocus_scenery(unsigned level);

static inline rd_reader hocus_level_part(const hocus_game *game, unsigned level, hocus_part part) {
    return hocus_member(game->table, game->first_level + part * game->level_count + level);
}

#endif
