/* XBIN: a header, perhaps a palette and a font, and cells that may be packed in runs. */
#include "screen.h"
#include "shared/palette.h"
#include "shared/vga_font.h"

#define SIGNATURE "XBIN\x1A"

enum {
    HAS_PALETTE = 1,
    HAS_FONT = 2,
    IS_PACKED = 4,
    HAS_ICE_COLORS = 8,
    HAS_512_GLYPHS = 16,

    GLYPH_HEIGHT_MAX = 32,

    /* A run's first byte. */
    SAME_CHARACTER = 0x40,
    SAME_ATTRIBUTE = 0x80,
    RUN_COUNT = 0x3F,
    CELLS_PER_BYTE_MAX = 22, /* 64 from a run of 3 bytes */
};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static const rd_palette *read_palette(rd_reader *in, rd_palette *palette) {
    uint8_t levels[3 * RGBI_COLORS];
    rd_bytes(in, levels, sizeof levels);
    palette_from_vga(palette, levels, RGBI_COLORS);
    palette->count = RGBI_COLORS;
    return palette;
}

static const uint8_t *read_font(rd_reader *in, uint32_t height) {
    if (height == 0 || height > GLYPH_HEIGHT_MAX) {
        rd_fail(in, RD_CORRUPT, "its font is %u pixels high", height);
    }
    return rd_load(in, (uint64_t)VGA_GLYPH_COUNT * height);
}

/* What is the same throughout a run comes first, and then the rest of each cell. Gives the number
 * of cells, which is 0 if the run is cut. */
static size_t read_run(rd_reader *in, text_cell *cells, size_t room) {
    uint8_t kind = rd_u8(in);
    size_t count = (size_t)rd_min((kind & RUN_COUNT) + 1u, room);
    bool own_characters = (kind & SAME_CHARACTER) == 0;
    bool own_attributes = (kind & SAME_ATTRIBUTE) == 0;
    uint8_t character = own_characters ? 0 : rd_u8(in);
    uint8_t attribute = own_attributes ? 0 : rd_u8(in);
    const uint8_t *next = rd_borrow(in, count * ((size_t)own_characters + own_attributes));
    if (next == NULL) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        cells[i].character = own_characters ? *next++ : character;
        cells[i].attribute = own_attributes ? *next++ : attribute;
    }
    return count;
}

/* Runs should end with their row, but not every editor's do. */
static void save_packed_cells(sauced_file *file, text_screen screen, uint64_t stated) {
    rd_reader *in = &file->content;
    rd_need(in, 1);
    uint64_t count = rd_min(stated, rd_left(in) * CELLS_PER_BYTE_MAX);
    text_cell *cells = textart_allocate(in, &screen, count);
    if (cells == NULL) {
        return;
    }
    size_t done = 0;
    while (done < stated && rd_ok(in)) {
        done += read_run(in, cells + done, (size_t)(stated - done));
    }
    screen.rows = (uint32_t)rd_groups(done, screen.columns);
    if (done > 0) {
        textart_save(file, screen);
    }
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader *in = &file.content;
    if (!rd_accept(in, RD_LITERAL(SIGNATURE))) {
        rd_fail(in, RD_CORRUPT, "the file does not start with XBIN");
    }
    text_screen screen = {.columns = rd_u16le(in)};
    uint64_t count = (uint64_t)screen.columns * rd_u16le(in);
    screen.glyph_height = rd_u8(in);
    uint8_t flags = rd_u8(in);
    if (flags & HAS_512_GLYPHS) {
        rd_fail(in, RD_UNSUPPORTED, "fonts of 512 characters are not supported");
    }
    if (count == 0) {
        rd_fail(in, RD_UNSUPPORTED, "it holds no screen, at most a font or a palette");
    }
    rd_palette palette;
    screen.has_ice_colors = (flags & HAS_ICE_COLORS) != 0;
    screen.palette = flags & HAS_PALETTE ? read_palette(in, &palette) : NULL;
    screen.font = flags & HAS_FONT ? read_font(in, screen.glyph_height) : NULL;
    if (!rd_ok(in)) {
        return;
    }
    if (flags & IS_PACKED) {
        save_packed_cells(&file, screen, count);
    } else {
        textart_save_bare_cells(&file, screen, count);
    }
}

RD_FORMAT(textart_xbin_format, .id = "xbin",
          .description = "XBIN text art, with its own font and palette",
          .recognition = "the signature XBIN", .artifacts = TEXTART_ARTIFACTS,
          .options = textart_options, .option_count = 1, .memory = TEXTART_SCREEN_MEMORY,
          .probe = probe, .decode = decode);
