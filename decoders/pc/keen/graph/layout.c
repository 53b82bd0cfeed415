#include "keen/graph/layout.h"

#include "shared/ega.h"

enum {
    PICTURE_TABLE,
    MASKED_TABLE,
    SPRITE_TABLE,
    FIRST_FONT,
    TILE_PLANE = KEEN_TILE_PIXELS / 8,
    TILE_SIZE = EGA_PLANES * TILE_PLANE,
    MASKED_TILE_SIZE = TILE_SIZE + TILE_PLANE,
    EXTRAS_MAX = 64 /* more than any release has */
};

/* Releases that leave out unused tiles do not show where the masked ones start. */
static const struct {
    uint16_t all, plain;
} known_tiles[] = {
    {4212, 1296}, /* Keen 4 */
    {4464, 1512}, /* Keen 5 */
    {5112, 2376}, /* Keen 6 */
    {2646, 1440}, /* Keen Dreams */
    {288, 216},   /* Catacomb Abyss */
};

static uint32_t end_of(keen_range range) {
    return range.first + range.count;
}

/* Extras state their size and tiles do not. */
static uint32_t find_first_extra(keen_chunks *chunks, uint32_t first_tile) {
    uint32_t first = chunks->count;
    for (uint32_t i = chunks->count; i-- > first_tile;) {
        if (keen_chunk_fits(chunks, i)) {
            first = i;
        } else if (keen_chunk_exists(chunks, i) && !keen_chunk_is_cut(chunks, i)) {
            break;
        }
    }
    return first;
}

/* The masked tiles start in the row of the first chunk that is long enough for one. */
static uint32_t guess_plain_tiles(keen_chunks *chunks, keen_range all) {
    for (uint32_t i = 0; i < all.count; i++) {
        keen_block tile = keen_chunk_unsized(chunks, all.first + i, MASKED_TILE_SIZE);
        keen_chunk_done(chunks, all.first + i, tile);
        if (tile.size == MASKED_TILE_SIZE) {
            return i - i % KEEN_SHEET_COLUMNS;
        }
    }
    return all.count;
}

/* Whether the tiles end at this chunk. A cut or damaged extra makes them seem to end later. */
static bool tiles_end_at(keen_chunks *chunks, uint32_t end, uint32_t seeming_end) {
    if (end >= seeming_end) {
        return end == seeming_end;
    }
    return seeming_end - end <= EXTRAS_MAX &&
           (chunks->end > rd_size(&chunks->file) || keen_chunk_fits(chunks, end));
}

static void divide_tiles(keen_layout *layout, uint32_t first) {
    uint32_t end = find_first_extra(layout->chunks, first);
    uint32_t plain = 0;
    for (size_t i = 0; i < RD_COUNT(known_tiles) && plain == 0; i++) {
        if (tiles_end_at(layout->chunks, first + known_tiles[i].all, end)) {
            end = first + known_tiles[i].all;
            plain = known_tiles[i].plain;
        }
    }
    if (plain == 0) {
        plain = guess_plain_tiles(layout->chunks, (keen_range){first, end - first});
    }
    layout->tiles = (keen_range){first, plain};
    layout->masked_tiles = (keen_range){first + plain, end - first - plain};
    layout->first_extra = end;
}

static keen_range range_after(keen_range previous, keen_block table, size_t entry_size) {
    return (keen_range){end_of(previous), (uint32_t)(table.size / entry_size)};
}

/* The whole chunks that have the size which their table gives, less those that do not. */
static int count_agreement(keen_chunks *chunks, keen_range range, keen_block table,
                           size_t entry_size, unsigned planes) {
    int balance = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const uint8_t *entry = table.data + i * entry_size;
        uint32_t number = range.first + i;
        if (keen_chunk_exists(chunks, number) && !keen_chunk_is_cut(chunks, number)) {
            uint64_t size = (uint64_t)rd_le16(entry) * rd_le16(entry + 2) * planes;
            balance += keen_chunk_stated_size(chunks, number) == size ? 1 : -1;
        }
    }
    return balance;
}

/* Other games of this engine, such as Dangerous Dave's, have other tables. */
static bool tables_agree(const keen_layout *layout) {
    keen_chunks *chunks = layout->chunks;
    int balance = count_agreement(chunks, layout->pictures, layout->picture_table, KEEN_SIZES_ENTRY,
                                  EGA_PLANES);
    balance += count_agreement(chunks, layout->masked, layout->masked_table, KEEN_SIZES_ENTRY,
                               EGA_PLANES + 1);
    balance += count_agreement(chunks, layout->sprites, layout->sprite_table, KEEN_SPRITE_ENTRY,
                               EGA_PLANES + 1);
    return balance >= 0;
}

static bool divide_chunks(keen_layout *layout) {
    keen_chunks *chunks = layout->chunks;
    layout->picture_table = keen_chunk_sized(chunks, PICTURE_TABLE);
    layout->masked_table = keen_chunk_sized(chunks, MASKED_TABLE);
    layout->sprite_table = keen_chunk_sized(chunks, SPRITE_TABLE);
    layout->fonts.first = FIRST_FONT;
    if (!keen_count_fonts(chunks, FIRST_FONT, layout->picture_table, EGA_PLANES,
                          &layout->fonts.count)) {
        return false;
    }
    layout->pictures = range_after(layout->fonts, layout->picture_table, KEEN_SIZES_ENTRY);
    layout->masked = range_after(layout->pictures, layout->masked_table, KEEN_SIZES_ENTRY);
    layout->sprites = range_after(layout->masked, layout->sprite_table, KEEN_SPRITE_ENTRY);
    layout->small_tiles = end_of(layout->sprites);
    uint32_t first_tile = layout->small_tiles + 2;
    if (first_tile > chunks->count) {
        return rd_fail(&chunks->file, RD_CORRUPT, "its tables call for %u chunks, and it has %u",
                       first_tile, chunks->count);
    }
    if (!tables_agree(layout)) {
        return rd_fail(&chunks->file, RD_UNSUPPORTED,
                       "its chunks are not in the order of Keen's and Catacomb's");
    }
    divide_tiles(layout, first_tile);
    return true;
}

bool keen_read_layout(keen_layout *layout, const rd_reader *file, const rd_value *exe,
                      const char *left_out) {
    keen_table_names names = {.heads = {"EGAHEAD"}, .dictionary = "EGADICT", .exe = exe};
    *layout = (keen_layout){.chunks = keen_open_chunks(file, names, left_out)};
    if (layout->chunks == NULL) {
        return false;
    }
    divide_chunks(layout);
    if (left_out != NULL && layout->chunks->fault.kind == RD_UNSUPPORTED) {
        rd_missing(file->job, file->source->name, left_out);
        return false;
    }
    return rd_report(&layout->chunks->file);
}

void keen_draw_planes(uint8_t *pixels, const uint8_t *planes, size_t plane_size, bool is_masked) {
    ega_merge(pixels, is_masked ? planes + plane_size : planes, plane_size,
              is_masked ? planes : NULL, plane_size);
}

static void load_tile(keen_chunks *chunks, uint32_t number, bool is_masked, uint8_t *pixels) {
    size_t size = is_masked ? MASKED_TILE_SIZE : TILE_SIZE;
    keen_block tile = keen_chunk_unsized(chunks, number, size + KEEN_SPARE_MAX + 1);
    if (tile.size >= size && tile.size <= size + KEEN_SPARE_MAX) {
        keen_draw_planes(pixels, tile.data, TILE_PLANE, is_masked);
    } else if (tile.data != NULL) {
        rd_fail(&chunks->file, RD_CORRUPT, "it does not unpack to the %u bytes of a tile",
                (unsigned)size);
    }
    keen_chunk_done(chunks, number, tile);
}

tile_sheet keen_load_tiles(const keen_layout *layout, bool is_masked, const rd_palette *palette) {
    keen_range range = is_masked ? layout->masked_tiles : layout->tiles;
    size_t size = (size_t)range.count * KEEN_TILE_PIXELS;
    uint8_t *pixels = size > 0 ? rd_allocate(layout->chunks->file.job, size) : NULL;
    if (pixels == NULL) {
        return (tile_sheet){0};
    }
    memset(pixels, EGA_CLEAR, size);
    for (size_t i = 0; i < range.count; i++) {
        load_tile(layout->chunks, range.first + (uint32_t)i, is_masked,
                  pixels + i * KEEN_TILE_PIXELS);
    }
    return (tile_sheet){.pixels = pixels,
                        .count = range.count,
                        .tile_width = KEEN_TILE_SIDE,
                        .tile_height = KEEN_TILE_SIDE,
                        .columns = KEEN_SHEET_COLUMNS,
                        .palette = palette,
                        .aspect = ASPECT_320X200,
                        .blank = EGA_CLEAR};
}
