#include "keen/graph/parts.h"

#include "shared/ega.h"
#include "shared/padding.h"

enum {
    FONTS_MAX = 32,
    GLYPHS = 256,
    GLYPHS_A_ROW = 16,
    GLYPH_SIDE_MAX = 255,
    OFFSETS_AT = 2, /* in a font, behind its height */
    WIDTHS_AT = OFFSETS_AT + 2 * GLYPHS,
    FONT_HEADER_SIZE = WIDTHS_AT + GLYPHS
};

bool keen_count_fonts(keen_chunks *chunks, uint32_t first, keen_block pictures, unsigned depth,
                      uint32_t *count) {
    if (pictures.size < KEEN_SIZES_ENTRY) {
        return rd_fail(&chunks->file, RD_CORRUPT, "its table of pictures is empty");
    }
    uint64_t size = (uint64_t)rd_le16(pictures.data) * rd_le16(pictures.data + 2) * depth;
    for (*count = 0; *count <= FONTS_MAX && rd_ok(&chunks->file); ++*count) {
        if (keen_chunk_stated_size(chunks, first + *count) == size) {
            return rd_ok(&chunks->file);
        }
    }
    return rd_fail(&chunks->file, RD_CORRUPT, "no chunk has the size of its first picture");
}

bool keen_has_size(const keen_chunks *chunks, keen_block block, uint64_t size) {
    if (block.data == NULL || size == 0) {
        return false;
    }
    return block.size == size ||
           rd_fail(&chunks->file, RD_CORRUPT, "it has %u bytes, and its picture needs %llu",
                   (unsigned)block.size, (unsigned long long)size);
}

typedef struct font {
    keen_block bytes;
    unsigned pixels_a_byte;
    uint32_t widest, height;
    uint8_t *cell;
} font;

static size_t glyph_offset(const font *face, size_t glyph) {
    return rd_le16(face->bytes.data + OFFSETS_AT + 2 * glyph);
}

static size_t glyph_row_size(const font *face, size_t glyph) {
    return (size_t)rd_groups(face->bytes.data[WIDTHS_AT + glyph], face->pixels_a_byte);
}

static bool measure_font(const rd_reader *in, font *face) {
    if (face->bytes.size < FONT_HEADER_SIZE) {
        return rd_fail(in, RD_CORRUPT, "it is too short for a font");
    }
    face->height = rd_le16(face->bytes.data);
    if (face->height > GLYPH_SIDE_MAX) {
        return rd_fail(in, RD_CORRUPT, "a font claims to be %u pixels high", face->height);
    }
    for (size_t glyph = 0; glyph < GLYPHS; glyph++) {
        size_t size = glyph_row_size(face, glyph) * face->height;
        if (size > 0 && glyph_offset(face, glyph) + size > face->bytes.size) {
            return rd_fail(in, RD_CORRUPT, "glyph %u lies outside its font", (unsigned)glyph);
        }
        face->widest = (uint32_t)rd_max(face->widest, face->bytes.data[WIDTHS_AT + glyph]);
    }
    return face->widest > 0 && face->height > 0;
}

static const uint8_t *draw_glyph(void *context, uint32_t column, uint32_t row) {
    const font *face = context;
    size_t glyph = row * GLYPHS_A_ROW + column;
    size_t width = face->bytes.data[WIDTHS_AT + glyph];
    memset(face->cell, EGA_CLEAR, (size_t)face->widest * face->height);
    for (size_t y = 0; y < face->height && width > 0; y++) {
        const uint8_t *line =
            face->bytes.data + glyph_offset(face, glyph) + y * glyph_row_size(face, glyph);
        for (size_t x = 0; x < width; x++) {
            int ink = face->pixels_a_byte == 1 ? line[x] : line[x / 8] << x % 8 & 0x80;
            face->cell[y * face->widest + x] = ink != 0 ? EGA_WHITE : EGA_CLEAR;
        }
    }
    return face->cell;
}

static void save_font(rd_job *job, font *face, uint32_t number) {
    rd_palette palette = ega_palette();
    rd_text name = rd_print("fonts/%03u.png", number);
    grid sheet = {.columns = GLYPHS_A_ROW,
                  .rows = GLYPHS / GLYPHS_A_ROW,
                  .cell_width = face->widest,
                  .cell_height = face->height,
                  .palette = &palette,
                  .aspect = ASPECT_320X200,
                  .cell = draw_glyph,
                  .context = face};
    face->cell = rd_allocate(job, (uint64_t)face->widest * face->height);
    grid_save(job, &sheet, name.chars);
}

void keen_save_fonts(keen_chunks *chunks, uint32_t first, uint32_t count, unsigned pixels_a_byte) {
    for (uint32_t i = 0; i < count; i++) {
        font face = {.bytes = keen_chunk_sized(chunks, first + i), .pixels_a_byte = pixels_a_byte};
        if (face.bytes.data != NULL && measure_font(&chunks->file, &face)) {
            save_font(chunks->file.job, &face, i);
        }
        keen_chunk_done(chunks, first + i, face.bytes);
    }
}

tile_sheet keen_small_sheet(const uint8_t *pixels, size_t count, const rd_palette *palette,
                            uint8_t blank) {
    return (tile_sheet){.pixels = pixels,
                        .count = (uint32_t)count,
                        .tile_width = KEEN_SMALL_SIDE,
                        .tile_height = KEEN_SMALL_SIDE,
                        .columns = KEEN_SHEET_COLUMNS,
                        .palette = palette,
                        .aspect = ASPECT_320X200,
                        .blank = blank};
}

static bool is_text(keen_block block) {
    for (size_t i = 0; i < block.size; i++) {
        uint8_t byte = block.data[i];
        if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r' && byte != DOS_END_OF_FILE) {
            return false;
        }
    }
    return true;
}

void keen_save_extras(keen_chunks *chunks, uint32_t first) {
    rd_job *job = chunks->file.job;
    for (uint32_t i = first; i < chunks->count; i++) {
        keen_block block = keen_chunk_sized(chunks, i);
        if (block.data != NULL && is_text(block)) {
            rd_save_data(job, block.data, block.size, "chunks/%04u.txt", i);
        } else if (block.data != NULL) {
            rd_begin_member(job, "chunks/%04u.bin", i);
            rd_write(job, block.data, block.size);
            rd_end(job);
        }
        keen_chunk_done(chunks, i, block);
    }
}
