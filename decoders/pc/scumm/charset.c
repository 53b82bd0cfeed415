/* A character set: a CHAR block, or in version 4 a file of its own, such as 901.LFL. */
#include "scumm/resources.h"
#include "shared/bits.h"
#include "shared/grid.h"
#include "shared/padding.h"
#include "shared/palette.h"

#define SIGNATURE "\x63\x03"

/* The stated size leaves out the map of colours. Glyphs' offsets count from FONT_AT. */
enum { SIGNATURE_AT = 4, COLOR_MAP_SIZE = 15, FONT_AT = 21, OFFSETS_AT = 4 };
enum { DEPTH_MAX = 8, GLYPHS_MAX = 256, SHEET_COLUMNS = 16 };

typedef struct charset {
    rd_reader font;
    unsigned depth, count;
    int left, top, right, bottom; /* of the box that holds every glyph */
    grid sheet;
    uint8_t *cell;
} charset;

typedef struct glyph {
    int width, height, x, y;
    rd_reader pixels;
} glyph;

/* One that the set lacks is empty. */
static glyph find_glyph(const charset *self, unsigned code) {
    glyph found = {.pixels = self->font};
    if (code >= self->count) {
        return found;
    }
    rd_reader *in = &found.pixels;
    rd_seek(in, OFFSETS_AT + code * sizeof(uint32_t));
    uint32_t offset = rd_u32le(in);
    if (offset != 0) {
        rd_seek(in, offset);
        found.width = rd_u8(in);
        found.height = rd_u8(in);
        found.x = (int)rd_s8(in);
        found.y = (int)rd_s8(in);
        rd_need(in, rd_groups((uint64_t)found.width * (uint64_t)found.height * self->depth, 8));
    }
    return found;
}

static void measure_glyphs(charset *self) {
    for (unsigned code = 0; code < self->count; code++) {
        glyph next = find_glyph(self, code);
        self->left = next.x < self->left ? next.x : self->left;
        self->top = next.y < self->top ? next.y : self->top;
        self->right = next.x + next.width > self->right ? next.x + next.width : self->right;
        self->bottom = next.y + next.height > self->bottom ? next.y + next.height : self->bottom;
    }
    self->sheet.cell_width = (uint32_t)(self->right - self->left + 1);
    self->sheet.cell_height = (uint32_t)(self->bottom - self->top + 1);
}

static const uint8_t *draw_glyph(void *context, uint32_t column, uint32_t row) {
    charset *self = context;
    size_t stride = self->sheet.cell_width;
    memset(self->cell, 0, stride * self->sheet.cell_height);
    glyph next = find_glyph(self, row * SHEET_COLUMNS + column);
    bit_reader bits = {.in = &next.pixels};
    for (int y = 0; y < next.height; y++) {
        uint8_t *line = self->cell + (size_t)(next.y - self->top + y) * stride;
        for (int x = 0; x < next.width; x++) {
            line[next.x - self->left + x] = (uint8_t)bits_read(&bits, self->depth);
        }
    }
    return self->cell;
}

/* Scripts choose the colours of text, so the inks are greys, from white down to black. */
static rd_palette inks(unsigned depth) {
    rd_palette palette = {.count = 1u << depth};
    for (uint32_t i = 1; i < palette.count; i++) {
        uint8_t level = (uint8_t)(UINT8_MAX - UINT8_MAX * (i - 1) / rd_max(palette.count - 2, 1));
        palette.colors[i] = (rd_color){level, level, level, UINT8_MAX};
    }
    return palette;
}

void scumm_save_charset(rd_reader in, const char *name) {
    charset self = {.font = rd_from(&in, FONT_AT)};
    self.depth = rd_u8(&self.font);
    rd_skip(&self.font, 1); /* the height of a line */
    self.count = rd_u16le(&self.font);
    if (self.depth - 1 >= DEPTH_MAX || self.count - 1 >= GLYPHS_MAX) {
        rd_fail(&in, RD_CORRUPT, "it claims %u glyphs of %u bits a pixel", self.count, self.depth);
        return;
    }
    rd_palette palette = inks(self.depth);
    self.sheet = (grid){.columns = SHEET_COLUMNS,
                        .rows = (uint32_t)rd_groups(self.count, SHEET_COLUMNS),
                        .palette = &palette,
                        .aspect = ASPECT_320X200,
                        .cell = draw_glyph,
                        .context = &self};
    measure_glyphs(&self);
    self.cell = rd_allocate(in.job, (uint64_t)self.sheet.cell_width * self.sheet.cell_height);
    if (rd_ok(&in)) {
        grid_save(in.job, &self.sheet, name);
    }
    rd_release(in.job, self.cell);
}

static rd_grade probe(const rd_glimpse *file) {
    if (!rd_head_has(file, SIGNATURE_AT, RD_LITERAL(SIGNATURE)) || file->head_size <= FONT_AT) {
        return RD_NO;
    }
    bool is_whole = fills_file(file, (uint64_t)rd_le32(file->head) + COLOR_MAP_SIZE);
    return is_whole || rd_name_matches(file->name, "9##.LFL") ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t size = (uint64_t)rd_u32le(&in) + COLOR_MAP_SIZE;
    scumm_save_charset(rd_slice(&in, 0, size), "font.png");
    rd_extent(job, size);
}

RD_FORMAT(scumm_charset_format, .id = "scumm-charset",
          .description = "character set of a LucasArts SCUMM game, version 4",
          .recognition = "63 03 at offset 4, and a size that agrees or the name 9##.LFL",
          .artifacts = "font.png", .memory = 8 * RD_MIB, .probe = probe, .decode = decode);
