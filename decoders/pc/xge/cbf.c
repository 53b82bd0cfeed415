/* CBF, a font: twelve colours, then glyphs of 8x8 pixels. */
#include "shared/grid.h"
#include "shared/names.h"
#include "shared/palette.h"
#include "xge/colors.h"
#include "xge/size.h"

enum {
    FONT_COLORS = 12,
    RGB_SIZE = 3,
    LAST_BASE = XGE_LAST_FREE_COLOR + 1 - FONT_COLORS,
    GLYPH_SIDE = 8,
    GLYPH_SIZE = GLYPH_SIDE * GLYPH_SIDE, /* assumed: a byte a pixel, by rows from the top */
    GLYPHS_MAX = 256,
    SHEET_COLUMNS = 32,
};

typedef struct layout {
    uint32_t glyph_count;
    uint32_t header_size; /* 0: the colours lie over the start of glyph 0 */
    uint32_t color_size;
} layout;

/* The documents give 8 KB, twelve colours and 256 glyphs, which cannot all hold. These are the
 * readings that we allow; the likeliest is 128 glyphs behind 36 bytes. */
static const layout layouts[] = {{128, 0, 3}, {128, 36, 3}, {128, 48, 4},
                                 {256, 0, 3}, {256, 36, 3}, {256, 48, 4}};

enum { OPTION_BASE };

static const rd_option options[] = {
    [OPTION_BASE] = {.name = "font_base",
                     .description = "palette index of the font's first colour; the default is the "
                                    "lowest in this range that a glyph uses",
                     .type = RD_NUMBER,
                     .min = XGE_FIRST_FREE_COLOR,
                     .max = LAST_BASE},
};

/* An exact size wins. Else the smallest that fits does, since a larger would take in padding. */
static const layout *find_layout(const rd_reader *file) {
    const layout *found = NULL;
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        uint64_t size = layouts[i].header_size + layouts[i].glyph_count * GLYPH_SIZE;
        if (size == rd_size(file) || (found == NULL && xge_ends_at(file, size))) {
            found = &layouts[i];
        }
    }
    return found;
}

static rd_grade probe(const rd_glimpse *file) {
    return name_ends_with(file->name, ".CBF") ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    return find_layout(&file) != NULL;
}

/* Assumed: the font's colours have consecutive indices, and some glyph uses the first. */
static unsigned guess_base(const uint8_t *pixels, size_t size) {
    uint8_t lowest = UINT8_MAX;
    for (size_t i = 0; i < size; i++) {
        uint8_t index = pixels[i] < XGE_FIRST_FREE_COLOR ? UINT8_MAX : pixels[i];
        lowest = index < lowest ? index : lowest;
    }
    return lowest > XGE_LAST_FREE_COLOR ? XGE_FIRST_FREE_COLOR
                                        : (unsigned)rd_min(lowest, LAST_BASE);
}

/* Assumed: the levels have 6 bits if they all could. Gives that number of bits. */
static unsigned read_colors(rd_reader in, const layout *shape, rd_color colors[FONT_COLORS]) {
    uint8_t levels[FONT_COLORS * RGB_SIZE];
    for (size_t i = 0; i < FONT_COLORS; i++) {
        rd_seek(&in, i * shape->color_size);
        rd_bytes(&in, levels + i * RGB_SIZE, RGB_SIZE);
    }
    bool is_vga = vga_levels_valid(levels, sizeof levels);
    rd_palette given;
    (is_vga ? palette_from_vga : palette_from_rgb)(&given, levels, FONT_COLORS);
    memcpy(colors, given.colors, FONT_COLORS * sizeof *colors);
    return is_vga ? 6 : 8;
}

static uint8_t *load_glyphs(rd_reader in, const layout *shape) {
    rd_seek(&in, shape->header_size);
    uint8_t *pixels = rd_load(&in, shape->glyph_count * GLYPH_SIZE);
    if (pixels != NULL && shape->header_size == 0) {
        memset(pixels, 0, GLYPH_SIZE);
    }
    return pixels;
}

static void save_font(rd_job *job, const uint8_t *pixels, uint32_t count,
                      const rd_palette *palette) {
    rd_palette keyed = palette_keyed(palette, 0);
    const tile_sheet sheet = {.pixels = pixels,
                              .count = count,
                              .tile_width = GLYPH_SIDE,
                              .tile_height = GLYPH_SIDE,
                              .columns = SHEET_COLUMNS,
                              .palette = &keyed};
    sheet_save(job, &sheet, "font.png");
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    const layout *shape = find_layout(&file);
    if (shape == NULL) {
        rd_fail(&file, RD_UNSUPPORTED,
                "no known font layout has %llu bytes: they have 8192 or 16384, and 0, 36 or 48 "
                "more",
                (unsigned long long)rd_size(&file));
        return;
    }
    const uint8_t *pixels = load_glyphs(file, shape);
    if (pixels == NULL) {
        return;
    }
    const rd_value *chosen = &job->options[OPTION_BASE];
    unsigned base = chosen->given ? (unsigned)chosen->number
                                  : guess_base(pixels, shape->glyph_count * GLYPH_SIZE);
    rd_palette palette;
    xge_default_palette(&palette);
    unsigned palette_bits = read_colors(file, shape, palette.colors + base);
    save_font(job, pixels, shape->glyph_count, &palette);

    rd_node info = rd_facts(job);
    rd_put_number(info, "glyph_count", shape->glyph_count);
    rd_put_number(info, "header_size", shape->header_size);
    rd_put_number(info, "palette_bits", palette_bits);
    rd_put_number(info, "font_base", base);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(xge_cbf_format, .id = "xge-cbf", .flags = RD_EXPERIMENTAL,
          .description = "XGE (386Power) font",
          .recognition = "the extension .CBF and one of six sizes",
          .artifacts = "font.png, info.json", RD_OPTIONS(options),
          .memory = (GLYPHS_MAX + SHEET_COLUMNS) * GLYPH_SIZE, .probe = probe, .confirm = confirm,
          .decode = decode);
