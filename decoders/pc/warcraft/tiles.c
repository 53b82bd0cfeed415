/* A land of Warcraft or Warcraft II: tiles that are put together from the blocks of 8 by 8 pixels
 * in the next entry. The palette follows those in the first game, and leads in the second. */
#include "shared/grid.h"
#include "warcraft/entries.h"

enum { BLOCK_SIDE = 8, BLOCK_SIZE = 64, FLIPS_Y = 1, FLIPS_X = 2, FLIPS = FLIPS_X | FLIPS_Y };
enum { SHEET_COLUMNS = 16, TABLE_MAX = 64 * 1024, BLOCKS_MAX = 1024 * 1024, SIDE_MAX = 32 };

static const int16_t table_entries[] = {189, 192, 195, 3, 11, 19};

typedef struct layout {
    uint32_t blocks_across; /* in a tile */
    uint32_t scale;         /* from a reference to an offset */
    int palette_step;       /* from the table's entry to the palette's */
} layout;

static const layout first_game = {2, 2, 2};
static const layout second_game = {4, 16, -1};

typedef struct land {
    const layout *game;
    const uint8_t *table, *blocks;
    uint32_t count;
    uint8_t tile[SIDE_MAX * SIDE_MAX];
} land;

static rd_grade probe(const rd_glimpse *file) {
    int number = file->size % 8 == 0 ? warcraft_number(file->name) : WARCRAFT_NO_NUMBER;
    for (size_t i = 0; i < RD_COUNT(table_entries); i++) {
        if (number == table_entries[i]) {
            return RD_BY_NAME;
        }
    }
    return RD_NO;
}

static size_t block_offset(const layout *game, unsigned reference) {
    return (size_t)(reference & ~(unsigned)FLIPS) * game->scale;
}

/* Loads the table and its blocks, and polls their palette. */
static bool open_land(rd_reader *in, land *tiles, palette_poll *poll) {
    rd_job *job = in->job;
    int number = warcraft_number(rd_name(job));
    tiles->game = warcraft_is_first_game(job) ? &first_game : &second_game;
    rd_reader blocks;
    if (!warcraft_open_entry(job, number + 1, &blocks) ||
        !warcraft_poll_entry(job, poll, number + tiles->game->palette_step)) {
        return rd_fail(in, RD_MISSING_COMPANION, "its blocks or its palette are not beside it");
    }
    size_t tile_size = 2 * (size_t)tiles->game->blocks_across * tiles->game->blocks_across;
    uint64_t size = rd_size(in);
    if (size == 0 || size > TABLE_MAX || size % tile_size != 0 || rd_size(&blocks) > BLOCKS_MAX) {
        return rd_fail(in, RD_CORRUPT, "it or its blocks have a size that no land has");
    }
    tiles->count = (uint32_t)(size / tile_size);
    tiles->table = rd_load(in, size);
    tiles->blocks = rd_load(&blocks, rd_size(&blocks));
    for (size_t at = 0; at < size && rd_ok(in); at += 2) {
        size_t offset = block_offset(tiles->game, rd_le16(tiles->table + at));
        if (offset % BLOCK_SIZE != 0 || offset + BLOCK_SIZE > rd_size(&blocks)) {
            rd_fail(in, RD_CORRUPT, "a tile uses a block that the next entry lacks");
        }
    }
    return rd_ok(in) && rd_report(&blocks);
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    land tiles;
    palette_poll poll = {0};
    return open_land(&in, &tiles, &poll);
}

static const uint8_t *draw_tile(void *context, uint32_t column, uint32_t row) {
    land *tiles = context;
    size_t number = (size_t)row * SHEET_COLUMNS + column;
    if (number >= tiles->count) {
        return NULL;
    }
    size_t across = tiles->game->blocks_across;
    uint8_t *pixel = tiles->tile;
    for (size_t y = 0; y < across * BLOCK_SIDE; y++) {
        const uint8_t *references = tiles->table + 2 * across * (number * across + y / BLOCK_SIDE);
        for (size_t i = 0; i < across; i++) {
            unsigned reference = rd_le16(references + 2 * i);
            size_t line = (reference & FLIPS_Y ? ~y : y) % BLOCK_SIDE;
            const uint8_t *from =
                tiles->blocks + block_offset(tiles->game, reference) + line * BLOCK_SIDE;
            for (size_t x = 0; x < BLOCK_SIDE; x++) {
                *pixel++ = from[reference & FLIPS_X ? BLOCK_SIDE - 1 - x : x];
            }
        }
    }
    return tiles->tile;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    land tiles;
    palette_poll poll;
    palette_poll_open(job, &poll);
    if (!open_land(&in, &tiles, &poll)) {
        return;
    }
    uint32_t side = tiles.game->blocks_across * BLOCK_SIDE;
    grid sheet = {.columns = SHEET_COLUMNS,
                  .rows = (uint32_t)rd_groups(tiles.count, SHEET_COLUMNS),
                  .cell_width = side,
                  .cell_height = side,
                  .palette = &poll.palette,
                  .cell = draw_tile,
                  .context = &tiles};
    if (tiles.game == &first_game) {
        warcraft_poll_panels(job, &poll, WARCRAFT_NO_NUMBER);
        sheet.aspect = ASPECT_320X200;
    }
    grid_save(job, &sheet, "tiles.png");
}

RD_FORMAT(warcraft_tiles_format, .id = "warcraft-tiles",
          .description = "Warcraft or Warcraft II tiles",
          .recognition = "a land's NNN.bin, beside its palette and all the blocks that it uses",
          .artifacts = "tiles.png", RD_OPTIONS(palette_options),
          .memory = TABLE_MAX + BLOCKS_MAX + 32 * RD_KIB, .probe = probe, .confirm = confirm,
          .decode = decode);
