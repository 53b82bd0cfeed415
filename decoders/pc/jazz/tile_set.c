#include "jazz/tile_set.h"

#include "jazz/block.h"
#include "shared/palette.h"

enum { BANK_USED = 'o' | 'k' << 8, BANK_EMPTY = ' ' | ' ' << 8 };

static tile_sheet empty_sheet(const uint8_t *pixels, const rd_palette *palette) {
    return (tile_sheet){.pixels = pixels,
                        .tile_width = JAZZ_TILE_SIDE,
                        .tile_height = JAZZ_TILE_SIDE,
                        .columns = JAZZ_SHEET_COLUMNS,
                        .palette = palette,
                        .aspect = ASPECT_320X200,
                        .blank = JAZZ_TILE_KEY};
}

/* Every tile is a block of its own, and every bank starts with a marker. */
static void read_bank(rd_reader *in, jazz_tile_set *set, uint32_t first) {
    rd_reader start = *in;
    uint16_t marker = rd_u16le(in);
    if (marker == BANK_EMPTY) {
        memset(set->pixels + first * JAZZ_TILE_BYTES, JAZZ_TILE_KEY,
               JAZZ_BANK_TILES * JAZZ_TILE_BYTES);
        return;
    }
    if (marker != BANK_USED) {
        rd_fail(&start, RD_CORRUPT, "the marker before tile %u is neither \"ok\" nor blank", first);
        return;
    }
    for (uint32_t tile = first; tile < first + JAZZ_BANK_TILES; tile++) {
        size_t place = tile * JAZZ_TILE_BYTES;
        size_t room = sizeof set->pixels - place;
        if (!jazz_read_block_into(in, set->pixels + place, JAZZ_TILE_BYTES, room)) {
            return;
        }
        set->sheet.count = tile + 1;
    }
}

const jazz_tile_set *jazz_read_tile_set(rd_reader *in) {
    jazz_tile_set *set = rd_allocate(in->job, sizeof *set);
    if (set == NULL) {
        return NULL;
    }
    while (set->palette_count < JAZZ_TILE_PALETTES &&
           jazz_read_palette(in, &set->palettes[set->palette_count])) {
        set->palette_count++;
    }
    set->keyed = palette_keyed(&set->palettes[0], JAZZ_TILE_KEY);
    set->sheet = empty_sheet(set->pixels, &set->keyed);
    for (uint32_t bank = 0; bank < JAZZ_BANKS && rd_ok(in); bank++) {
        read_bank(in, set, bank * JAZZ_BANK_TILES);
    }
    return set;
}

const jazz_bonus_set *jazz_read_bonus_set(rd_reader *in) {
    jazz_bonus_set *set = rd_allocate(in->job, sizeof *set);
    if (set == NULL) {
        return NULL;
    }
    set->sheet = empty_sheet(set->pixels, &set->palette);
    jazz_read_block(in, set->horizon, sizeof set->horizon);
    set->has_palette = jazz_read_palette(in, &set->palette);
    if (jazz_read_block(in, set->pixels, sizeof set->pixels)) {
        set->sheet.count = JAZZ_BANK_TILES;
    }
    return set;
}
