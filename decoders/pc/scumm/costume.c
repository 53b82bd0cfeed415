/* A costume: an actor's limbs, each a table of cels. All its cels go on one sheet. */
#include "scumm/resources.h"
#include "shared/grid.h"
#include "shared/palette.h"

/* Offsets count from the head of a version 4 block. Version 6 stores that head, 5 leaves it out. */
enum { OLD_TAG_AT = 4, LIMBS = 16, CEL_HEAD_SIZE = 12, LINK_SIZE = 2, NO_LINK = 0xFF };
enum { STYLE_MASK = 0x7E, STYLE_PLAIN = 0x58, STYLE_LINKED = 0x60, STYLE_32_COLORS = 1 };
enum { CELS_MAX = 2048, CEL_SIDE_MAX = 1024, SHEET_COLUMNS = 12 };

typedef struct costume {
    rd_reader in;
    uint32_t bias;
    unsigned length_bits; /* of a run's byte, whose other bits are the colour */
    bool has_links;
    uint16_t tables[LIMBS];
    uint16_t cels[CELS_MAX];
    uint32_t cel_count;
    grid sheet;
    uint8_t *cell;
} costume;

static rd_reader follow(const costume *self, uint32_t offset) {
    return rd_at(&self->in, offset - self->bias);
}

static void read_colors(costume *self, const rd_palette *room_palette, rd_palette *palette) {
    rd_reader *in = &self->in;
    rd_reader tag = rd_at(in, OLD_TAG_AT);
    self->bias = rd_accept(&tag, RD_LITERAL("CO")) ? 0 : SCUMM_OLD_HEAD_SIZE;
    rd_skip(in, SCUMM_OLD_HEAD_SIZE - self->bias + 1); /* and the number of animations */
    unsigned style = rd_u8(in);
    self->has_links = (style & STYLE_MASK) == STYLE_LINKED;
    if (!self->has_links && (style & STYLE_MASK) != STYLE_PLAIN) {
        rd_fail(in, RD_UNSUPPORTED, "its style 0x%02X is not supported", style);
    }
    self->length_bits = style & STYLE_32_COLORS ? 3 : 4;
    palette->count = PALETTE_COLORS >> self->length_bits;
    for (uint32_t i = 0; i < palette->count; i++) {
        palette->colors[i] = room_palette->colors[rd_u8(in)];
    }
    palette->colors[0].alpha = 0;
}

static void add_cel(costume *self, uint16_t offset) {
    rd_reader in = follow(self, offset);
    uint32_t width = rd_u16le(&in);
    uint32_t height = rd_u16le(&in);
    if (width > CEL_SIDE_MAX || height > CEL_SIDE_MAX || self->cel_count == CELS_MAX) {
        rd_fail(&in, RD_LIMIT, "its cels are too large or too many");
    } else if (width * height > 0) {
        self->cels[self->cel_count++] = offset;
        self->sheet.cell_width = (uint32_t)rd_max(self->sheet.cell_width, width + 1);
        self->sheet.cell_height = (uint32_t)rd_max(self->sheet.cell_height, height + 1);
    }
}

/* The limbs' tables have no counts: they follow each other, up to the first cel. */
static void find_cels(costume *self) {
    rd_skip(&self->in, sizeof(uint16_t)); /* the offset of the animations' commands */
    uint32_t first_table = UINT16_MAX;
    for (unsigned limb = 0; limb < LIMBS; limb++) {
        self->tables[limb] = rd_u16le(&self->in);
        first_table = (uint32_t)rd_min(first_table, self->tables[limb]);
    }
    uint8_t seen[(UINT16_MAX + 1) / 8] = {0};
    rd_reader in = follow(self, first_table);
    uint64_t end = rd_size(&in);
    while (rd_ok(&in) && rd_tell(&in) + sizeof(uint16_t) <= end) {
        uint16_t offset = rd_u16le(&in);
        if (offset != 0 && !(seen[offset / 8] >> offset % 8 & 1)) {
            seen[offset / 8] |= (uint8_t)(1u << offset % 8);
            end = rd_min(end, offset - self->bias);
            add_cel(self, offset);
        }
    }
}

/* Moves from a cel's sides to its runs. A link names the limb and the cel that it takes them from.
 */
static void find_runs(const costume *self, rd_reader *in) {
    rd_skip(in, CEL_HEAD_SIZE - 2 * sizeof(uint16_t));
    if (!self->has_links) {
        return;
    }
    unsigned limb = rd_u8(in);
    unsigned cel = rd_u8(in);
    if (limb < LIMBS) {
        rd_reader entry = follow(self, self->tables[limb] + 2 * cel);
        *in = follow(self, rd_u16le(&entry) + (uint32_t)CEL_HEAD_SIZE + LINK_SIZE);
    } else if (limb != NO_LINK) {
        rd_fail(in, RD_CORRUPT, "a cel links to limb %u", limb);
    }
}

/* Runs go down the columns. The cell is clear, so those of colour 0 are only moved over, as all are
 * without a cell. */
static void draw_runs(const costume *self, uint32_t number, uint8_t *cell) {
    size_t stride = self->sheet.cell_width;
    rd_reader in = follow(self, self->cels[number]);
    size_t width = rd_u16le(&in);
    size_t height = rd_u16le(&in);
    find_runs(self, &in);
    for (size_t x = 0, y = 0; x < width && rd_ok(&in);) {
        uint8_t code = rd_u8(&in);
        unsigned length = code % (1u << self->length_bits);
        length = length != 0 ? length : (uint8_t)(rd_u8(&in) - 1) + 1u;
        uint8_t color = (uint8_t)(code >> self->length_bits);
        if (cell == NULL || color == 0) {
            for (y += length; y >= height; y -= height) {
                x++;
            }
            continue;
        }
        for (; length > 0 && x < width; length--) {
            cell[y * stride + x] = color;
            if (++y == height) {
                y = 0;
                x++;
            }
        }
    }
}

static const uint8_t *draw_cel(void *context, uint32_t column, uint32_t row) {
    costume *self = context;
    uint32_t number = row * self->sheet.columns + column;
    if (number >= self->cel_count) {
        return NULL;
    }
    memset(self->cell, 0, (size_t)self->sheet.cell_width * self->sheet.cell_height);
    draw_runs(self, number, self->cell);
    return self->cell;
}

void scumm_save_costume(rd_reader in, const rd_palette *room_palette, const char *name) {
    rd_palette palette = {0};
    costume self = {.in = in};
    self.sheet =
        (grid){.palette = &palette, .aspect = ASPECT_320X200, .cell = draw_cel, .context = &self};
    read_colors(&self, room_palette, &palette);
    find_cels(&self);
    if (self.cel_count == 0 || !rd_ok(&in)) {
        return;
    }
    self.sheet.columns = (uint32_t)rd_min(self.cel_count, SHEET_COLUMNS);
    self.sheet.rows = (uint32_t)rd_groups(self.cel_count, SHEET_COLUMNS);
    uint64_t cell_size = (uint64_t)self.sheet.cell_width * self.sheet.cell_height;
    self.cell = rd_allocate(in.job, cell_size);
    /* A trial, so that a damaged cel leaves no sheet. */
    for (uint32_t i = 0; i < self.cel_count && rd_ok(&in); i++) {
        draw_runs(&self, i, NULL);
    }
    if (rd_ok(&in)) {
        grid_save(in.job, &self.sheet, name);
    }
    rd_release(in.job, self.cell);
}
