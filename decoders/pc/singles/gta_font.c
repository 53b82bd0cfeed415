/* Grand Theft Auto's fonts: a count, a height, each glyph behind its width, and a palette. */
#include "shared/grid.h"
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette.h"

enum { HEADER_SIZE = 2, SHEET_COLUMNS = 16, CLEAR = 0, CELL_MAX = UINT8_MAX * UINT8_MAX };

typedef struct font {
    rd_reader in;
    uint32_t count, height, widest;
    uint8_t *cell;
} font;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->size > HEADER_SIZE + PALETTE_BYTES && name_ends_with(file->name, ".FON");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* Leaves `in` at the palette, and the font's own reader at its first glyph. */
static font measure(rd_reader *in) {
    font glyphs = {.count = rd_u8(in)};
    glyphs.height = rd_u8(in);
    glyphs.in = *in;
    for (uint32_t i = 0; i < glyphs.count; i++) {
        uint32_t width = rd_u8(in);
        glyphs.widest = (uint32_t)rd_max(glyphs.widest, width);
        rd_skip(in, (uint64_t)width * glyphs.height);
    }
    if (glyphs.widest * glyphs.height == 0) {
        rd_fail(in, RD_CORRUPT, "it has no glyph");
    }
    return glyphs;
}

/* With no signature, the palette must end the file exactly, or be followed by an end-of-file mark.
 */
static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    measure(&in);
    return rd_skip(&in, PALETTE_BYTES) && (rd_left(&in) == 0 || rd_u8(&in) == DOS_END_OF_FILE) &&
           only_padding_left(&in);
}

/* The sheet asks for the glyphs in the file's order. */
static const uint8_t *next_glyph(void *context, uint32_t column, uint32_t row) {
    font *glyphs = context;
    if (row * SHEET_COLUMNS + column >= glyphs->count) {
        return NULL;
    }
    size_t width = (size_t)rd_min(rd_u8(&glyphs->in), glyphs->widest);
    memset(glyphs->cell, CLEAR, (size_t)glyphs->widest * glyphs->height);
    for (size_t y = 0; y < glyphs->height; y++) {
        rd_bytes(&glyphs->in, glyphs->cell + y * glyphs->widest, width);
    }
    return glyphs->cell;
}

static void save_widths(font glyphs) {
    rd_node facts = rd_facts(glyphs.in.job);
    rd_put_number(facts, "height", glyphs.height);
    rd_node widths = rd_put_list(facts, "widths");
    for (uint32_t i = 0; i < glyphs.count; i++) {
        uint32_t width = rd_u8(&glyphs.in);
        rd_put_number(widths, NULL, width);
        rd_skip(&glyphs.in, (uint64_t)width * glyphs.height);
    }
    rd_save_facts(facts, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    font glyphs = measure(&in);
    rd_palette palette;
    palette_read_colors(&in, &palette, PALETTE_COLORS, 3);
    palette.colors[CLEAR].alpha = 0;
    glyphs.cell = rd_allocate(job, CELL_MAX);
    if (!rd_ok(&in)) {
        return;
    }
    save_widths(glyphs);
    grid sheet = {.columns = (uint32_t)rd_min(glyphs.count, SHEET_COLUMNS),
                  .rows = (uint32_t)rd_groups(glyphs.count, SHEET_COLUMNS),
                  .cell_width = glyphs.widest,
                  .cell_height = glyphs.height,
                  .palette = &palette,
                  .cell = next_glyph,
                  .context = &glyphs};
    grid_save(job, &sheet, "font.png");
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_gta_font_format, .id = "gta-font", .description = "Grand Theft Auto font",
          .recognition = "the extension .FON, and glyphs and a palette that fill the file",
          .artifacts = "font.png, info.json", .memory = (SHEET_COLUMNS + 2) * CELL_MAX,
          .probe = probe, .confirm = confirm, .decode = decode);
