#include "keen/wolf/pages.h"

#include "keen/wolf/palette.h"

enum {
    PAGES_MAX = 10000,
    TILE_STEP = 4,
    TILE_SIDE = WOLF_SIDE / TILE_STEP,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    TILES = 64, /* higher cells are doors and floors */
    SHEET_COLUMNS = 8
};

bool wolf_parse_pages(const uint8_t header[WOLF_HEADER_SIZE], wolf_pages *pages) {
    *pages = (wolf_pages){.count = rd_le16(header),
                          .first_sprite = rd_le16(header + 2),
                          .first_sound = rd_le16(header + 4),
                          .tables = header + WOLF_HEADER_SIZE};
    return pages->first_sprite > 0 && pages->first_sprite <= pages->first_sound &&
           pages->first_sound < pages->count && pages->count <= PAGES_MAX;
}

bool wolf_read_pages(const rd_reader *file, wolf_pages *pages) {
    rd_reader in = *file;
    uint8_t header[WOLF_HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    bool do_agree = wolf_parse_pages(header, pages);
    pages->tables = do_agree ? rd_load(&in, (uint64_t)WOLF_ENTRY_SIZE * pages->count) : NULL;
    if (pages->tables == NULL) {
        rd_fail(file, RD_CORRUPT, "its counts of pages contradict each other");
        return false;
    }
    return true;
}

bool wolf_read_wall(rd_reader page, size_t step, uint8_t *pixels) {
    if (rd_size(&page) != WOLF_PIXELS) {
        return rd_fail(&page, RD_UNSUPPORTED, "it has %u bytes, and only walls of 64x64 are known",
                       (unsigned)rd_size(&page));
    }
    const uint8_t *columns = rd_borrow(&page, WOLF_PIXELS);
    for (size_t y = 0; columns != NULL && y < WOLF_SIDE; y += step) {
        for (size_t x = 0; x < WOLF_SIDE; x += step) {
            *pixels++ = columns[x * WOLF_SIDE + y];
        }
    }
    return columns != NULL;
}

tile_sheet wolf_load_wall_tiles(const rd_reader *file, const rd_palette *palette) {
    wolf_pages pages;
    uint8_t *pixels = rd_allocate(file->job, TILES * TILE_PIXELS);
    if (pixels == NULL || !wolf_read_pages(file, &pages)) {
        rd_report(file);
        return (tile_sheet){0};
    }
    memset(pixels, WOLF_CLEAR, TILES * TILE_PIXELS);
    for (size_t tile = 1; tile < TILES; tile++) {
        size_t lit = 2 * (tile - 1); /* each wall has a lit page and a dark one */
        if (lit < pages.first_sprite && wolf_page_size(&pages, lit) > 0) {
            rd_fault fault;
            rd_reader attempt = rd_attempt(file, &fault);
            wolf_read_wall(wolf_page(&attempt, &pages, lit), TILE_STEP,
                           pixels + tile * TILE_PIXELS);
            rd_report(&attempt);
        }
    }
    return (tile_sheet){.pixels = pixels,
                        .count = TILES,
                        .tile_width = TILE_SIDE,
                        .tile_height = TILE_SIDE,
                        .columns = SHEET_COLUMNS,
                        .palette = palette,
                        .blank = WOLF_CLEAR};
}
