#include "hocus/game.h"

#include "shared/palette.h"

enum {
    HALF_PALETTE_SIZE = PALETTE_BYTES / 2,
    ANIMATIONS_SIZE = 724, /* of a level's second part */
    EPISODE_SCENERIES = 4
};

unsigned hocus_scenery(unsigned level) {
    static const uint8_t sceneries[HOCUS_EPISODE_LEVELS] = {0, 0, 1, 1, 2, 2, 3, 3, 3};
    return level / HOCUS_EPISODE_LEVELS * EPISODE_SCENERIES +
           sceneries[level % HOCUS_EPISODE_LEVELS];
}

static bool find_levels(const hocus_table *table, hocus_game *game) {
    game->first_level = hocus_find_member(table, 0, HOCUS_START_SIZE);
    game->level_count =
        hocus_find_member(table, game->first_level, ANIMATIONS_SIZE) - game->first_level;
    game->sprites = game->first_level - 1;
    return game->level_count > 0 &&
           game->first_level + HOCUS_PARTS * game->level_count <= table->count;
}

/* The sceneries' half palettes are followed by as many backdrops, and then as many sheets. */
static bool find_sheets(hocus_game *game, unsigned first_half_palette) {
    unsigned sceneries = hocus_scenery(game->level_count - 1) + 1;
    game->first_sheet = first_half_palette + 2 * sceneries;
    return game->first_sheet + sceneries <= game->sprites;
}

static void read_half_palette(const hocus_table *table, unsigned number, uint8_t *levels) {
    const rd_reader start = hocus_member(table, number);
    rd_reader in = start;
    rd_bytes(&in, levels, HALF_PALETTE_SIZE);
    if (!vga_levels_valid(levels, HALF_PALETTE_SIZE)) {
        rd_damage(&start, RD_CORRUPT, "the palette in member %u has a level above %d", number,
                  VGA_LEVEL_MAX);
    }
}

bool hocus_find_game(const hocus_table *table, hocus_game *game) {
    unsigned game_colors = hocus_find_member(table, 0, HALF_PALETTE_SIZE);
    unsigned menu_colors = hocus_find_member(table, game_colors + 1, HALF_PALETTE_SIZE);
    unsigned scenery_colors = hocus_find_member(table, menu_colors + 1, HALF_PALETTE_SIZE);
    game->table = table;
    if (!find_levels(table, game) || !find_sheets(game, scenery_colors)) {
        return rd_fail(&table->file, RD_UNSUPPORTED,
                       "its palettes and levels are not arranged as in any known version");
    }
    uint8_t levels[PALETTE_BYTES];
    read_half_palette(table, game_colors, levels);
    read_half_palette(table, menu_colors, levels + HALF_PALETTE_SIZE);
    palette_from_vga(&game->palette, levels, PALETTE_COLORS);
    return rd_ok(&table->file);
}
