/* VSWAP's pages: walls, then sprites, then sounds. Three counts lead their offsets and sizes. */
#ifndef DECODERS_KEEN_WOLF_PAGES_H
#define DECODERS_KEEN_WOLF_PAGES_H

#include "shared/grid.h"

enum {
    WOLF_HEADER_SIZE = 6,
    WOLF_ENTRY_SIZE = 6, /* a page's share of the two tables */
    WOLF_SIDE = 64,
    WOLF_PIXELS = WOLF_SIDE * WOLF_SIDE
};

typedef struct wolf_pages {
    uint32_t count, first_sprite, first_sound;
    const uint8_t *tables;
} wolf_pages;

/* Takes the counts, if they agree with each other. The tables are taken to follow them. */
bool wolf_parse_pages(const uint8_t header[WOLF_HEADER_SIZE], wolf_pages *pages);

/* The same from a file, with the tables in the arena. False fails the reader. */
bool wolf_read_pages(const rd_reader *file, wolf_pages *pages);

static inline uint32_t wolf_page_offset(const wolf_pages *pages, size_t page) {
    return rd_le32(pages->tables + 4 * page);
}

/* 0 for an absent page, as half of the shareware's are. */
static inline uint32_t wolf_page_size(const wolf_pages *pages, size_t page) {
    const uint8_t *sizes = pages->tables + (size_t)4 * pages->count;
    return wolf_page_offset(pages, page) != 0 ? rd_le16(sizes + 2 * page) : 0;
}

static inline rd_reader wolf_page(const rd_reader *file, const wolf_pages *pages, size_t page) {
    return rd_slice(file, wolf_page_offset(pages, page), wolf_page_size(pages, page));
}

/* Draws a wall by rows, taking one pixel in `step` each way. False fails the reader. */
bool wolf_read_wall(rd_reader page, size_t step, uint8_t *pixels);

/* The walls that a map's cells name, at a quarter of their size, in the arena. Damage is noted. */
tile_sheet wolf_load_wall_tiles(const rd_reader *file, const rd_palette *palette);

#endif
