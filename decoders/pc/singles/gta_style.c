/* Grand Theft Auto's STYLEnnn.G24: a city's tiles and sprites, each with a palette of its own.
 * Pixels and palettes alike lie in pages of 256 rows of 256 bytes. */
#include "shared/names.h"
#include "shared/palette.h"

enum { VERSION = 336, PAGE_SIDE = 256, PAGE_SIZE = PAGE_SIDE * PAGE_SIDE, CLEAR = 0 };
enum { TILE_SIDE = 64, TILE_SIZE = TILE_SIDE * TILE_SIDE, TILES_ACROSS = PAGE_SIDE / TILE_SIDE };
enum { COLOR_SIZE = 4, PALETTE_SIZE = COLOR_SIZE * PALETTE_COLORS, PALETTES_ACROSS = 64 };
enum { SHADES = 4, DELTA_SIZE = 6 };

/* The header's words. All but the first are sizes in bytes. */
enum {
    FIELD_VERSION,
    SIDES,
    LIDS,
    AUXILIARIES,
    ANIMATIONS,
    PALETTES,
    TILE_PALETTES,
    SPRITE_PALETTES,
    CAR_PALETTES,
    FONT_PALETTES,
    PALETTE_INDEX,
    OBJECTS,
    CARS,
    SPRITE_TABLE,
    SPRITE_PIXELS,
    SPRITE_COUNTS,
    FIELDS
};

typedef struct style {
    uint32_t header[FIELDS];
    rd_reader tiles, palettes, palette_index, sprite_table, sprite_pixels;
} style;

/* A rectangle in a run of pages, and its place in the index of palettes. */
typedef struct cutout {
    uint64_t x, y;
    uint32_t width, height;
    uint64_t palette;
} cutout;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size >= sizeof(uint32_t[FIELDS]) && rd_le32(file->head) == VERSION &&
                name_ends_with(file->name, ".G24");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static rd_reader take_padded(rd_reader *in, uint64_t size, uint64_t unit) {
    return rd_take(in, rd_groups(size, unit) * unit);
}

static style read_style(rd_reader *in) {
    style city;
    const uint32_t *sizes = city.header;
    for (size_t i = 0; i < FIELDS; i++) {
        city.header[i] = rd_u32le(in);
    }
    if (city.header[FIELD_VERSION] != VERSION) {
        rd_fail(in, RD_UNSUPPORTED, "its version is not %d", VERSION);
    }
    city.tiles = take_padded(in, (uint64_t)sizes[SIDES] + sizes[LIDS] + sizes[AUXILIARIES],
                             (uint64_t)TILES_ACROSS * TILE_SIZE);
    rd_skip(in, sizes[ANIMATIONS]);
    city.palettes = take_padded(in, sizes[PALETTES], PAGE_SIZE);
    city.palette_index = rd_take(in, sizes[PALETTE_INDEX]);
    rd_skip(in, (uint64_t)sizes[OBJECTS] + sizes[CARS]);
    city.sprite_table = rd_take(in, sizes[SPRITE_TABLE]);
    city.sprite_pixels = rd_take(in, sizes[SPRITE_PIXELS]);
    rd_skip(in, sizes[SPRITE_COUNTS]);
    return city;
}

/* A palette is a column of its page, and a colour is B, G, R and a spare byte. */
static void read_palette(const style *city, uint64_t place, rd_palette *palette) {
    rd_reader index = rd_at(&city->palette_index, 2 * place);
    uint64_t number = rd_u16le(&index);
    uint64_t top = number / PALETTES_ACROSS * PAGE_SIZE + number % PALETTES_ACROSS * COLOR_SIZE;
    palette->count = PALETTE_COLORS;
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        rd_reader color = rd_at(&city->palettes, top + i * PAGE_SIDE);
        const uint8_t *levels = rd_field(&color, 3);
        palette->colors[i] = (rd_color){levels[2], levels[1], levels[0], UINT8_MAX};
    }
    palette->colors[CLEAR].alpha = 0;
}

static void save_cutout(const style *city, const rd_reader *pages, cutout part, rd_text name) {
    rd_palette palette;
    read_palette(city, part.palette, &palette);
    rd_picture shape = {.width = part.width, .height = part.height, .palette = &palette};
    rd_begin_picture(pages->job, shape, "%s", name.chars);
    for (uint64_t y = part.y; y < part.y + part.height; y++) {
        rd_reader row = rd_at(pages, y * PAGE_SIDE + part.x);
        rd_copy(&row, part.width);
    }
    rd_end_if_ok(pages);
}

/* A tile has a palette for each of four shades, of which the first is the plain one. */
static void save_tiles(const style *city) {
    static const char *const folders[] = {
        [SIDES] = "sides", [LIDS] = "lids", [AUXILIARIES] = "extras"};
    uint64_t tile = 0;
    for (size_t kind = SIDES; kind <= AUXILIARIES; kind++) {
        for (unsigned i = 0; i < city->header[kind] / TILE_SIZE && rd_ok(&city->tiles); i++) {
            cutout part = {tile % TILES_ACROSS * TILE_SIDE, tile / TILES_ACROSS * TILE_SIDE,
                           TILE_SIDE, TILE_SIDE, tile * SHADES};
            save_cutout(city, &city->tiles, part, rd_print("%s/%03u.png", folders[kind], i));
            tile++;
        }
    }
}

static cutout read_sprite(rd_reader *table) {
    cutout part = {.width = rd_u8(table)};
    part.height = rd_u8(table);
    uint64_t deltas = rd_u8(table);
    rd_skip(table, 3); /* a spare byte, and the area */
    part.palette = rd_u16le(table);
    part.x = rd_u8(table);
    part.y = rd_u8(table);
    part.y += (uint64_t)rd_u16le(table) * PAGE_SIDE;
    rd_skip(table, deltas * DELTA_SIZE);
    return part;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    style city = read_style(&in);
    rd_extent(job, rd_tell(&in));
    save_tiles(&city);
    for (unsigned i = 0; rd_more(&city.sprite_table); i++) {
        cutout part = read_sprite(&city.sprite_table);
        part.palette += city.header[TILE_PALETTES] / PALETTE_SIZE;
        if (part.width * part.height > 0) {
            save_cutout(&city, &city.sprite_pixels, part, rd_print("sprites/%04u.png", i));
        }
    }
}

RD_FORMAT(singles_gta_style_format, .id = "gta-style",
          .description = "Grand Theft Auto tiles and sprites (G24)",
          .recognition = "the extension .G24 and the version 336",
          .artifacts = "sides/NNN.png, lids/NNN.png, extras/NNN.png, sprites/NNNN.png",
          .probe = probe, .decode = decode);
