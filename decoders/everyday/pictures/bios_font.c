/* A text-mode font as the BIOS loads it: 256 glyphs, a byte for each row, and no header. */
#include "pictures/raw_pixels.h"
#include "shared/rows.h"
#include "shared/vga_font.h"

enum { HEIGHT_MAX = 32, COLUMNS = 16, SHEET_WIDTH = COLUMNS * VGA_GLYPH_WIDTH };

enum { OPTION_HEIGHT, OPTION_OFFSET };

static const rd_option options[] = {
    [OPTION_HEIGHT] = {.name = "height",
                       .description = "rows of a glyph; the default goes by the file's size",
                       .type = RD_NUMBER,
                       .min = 1,
                       .max = HEIGHT_MAX},
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the font starts in a larger file",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
};

static unsigned ink_of(const uint8_t *font, size_t height, size_t character) {
    unsigned ink = 0;
    for (size_t y = 0; y < height; y++) {
        for (unsigned bits = font[character * height + y]; bits != 0; bits &= bits - 1) {
            ink++;
        }
    }
    return ink;
}

/* All differ, and each has more ink than this. */
static bool has_capitals(const uint8_t *font, size_t height, unsigned ink) {
    for (size_t letter = 'A'; letter <= 'Z'; letter++) {
        if (ink_of(font, height, letter) <= ink) {
            return false;
        }
        for (size_t earlier = 'A'; earlier < letter; earlier++) {
            if (memcmp(font + letter * height, font + earlier * height, height) == 0) {
                return false;
            }
        }
    }
    return true;
}

static rd_grade probe(const rd_glimpse *file) {
    const uint8_t *font = file->head;
    size_t height = file->head_size / VGA_GLYPH_COUNT;
    if ((height != 8 && height != 14 && height != 16) || file->size % VGA_GLYPH_COUNT != 0) {
        return RD_NO;
    }
    unsigned stop = ink_of(font, height, '.');
    unsigned hyphen = ink_of(font, height, '-');
    bool is_font = ink_of(font, height, ' ') == 0 && stop > 0 && hyphen > 0 &&
                   hyphen < ink_of(font, height, 'H') && has_capitals(font, height, stop);
    return is_font ? RD_BY_GUESS : RD_NO;
}

static void save_sheet(const rd_reader *font, uint32_t height) {
    enum { ROWS = VGA_GLYPH_COUNT / COLUMNS };
    rd_palette palette;
    pictures_raw_palette(&palette, 1);
    rd_picture picture = {.width = SHEET_WIDTH, .height = ROWS * height, .palette = &palette};
    rd_begin_picture(font->job, picture, "font.png");
    for (uint64_t row = 0; row < ROWS; row++) {
        uint8_t glyphs[COLUMNS * HEIGHT_MAX];
        uint8_t pixels[SHEET_WIDTH * HEIGHT_MAX];
        rows_read_at(font, row * COLUMNS * height, glyphs, (size_t)COLUMNS * height);
        for (size_t column = 0; column < COLUMNS; column++) {
            vga_paint_glyph(pixels + column * VGA_GLYPH_WIDTH, SHEET_WIDTH,
                            glyphs + column * height, height, 1, 0);
        }
        rd_write(font->job, pixels, (size_t)SHEET_WIDTH * height);
    }
    rd_end(font->job);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t offset = (uint64_t)job->options[OPTION_OFFSET].number;
    rd_reader font = rd_from(&in, offset);
    const rd_value *chosen = &job->options[OPTION_HEIGHT];
    uint64_t height = chosen->given ? (uint64_t)chosen->number : rd_size(&font) / VGA_GLYPH_COUNT;
    if (height > HEIGHT_MAX) {
        rd_fail(&font, RD_UNSUPPORTED, "the file is larger than any font: give a height");
    }
    if (!rd_need(&font, chosen->given ? 1 : VGA_GLYPH_COUNT)) {
        return;
    }
    save_sheet(&font, (uint32_t)height);
    rd_node info = rd_facts(job);
    rd_put_number(info, "glyph_width", VGA_GLYPH_WIDTH);
    rd_put_number(info, "glyph_height", (int64_t)height);
    rd_save_facts(info, "info.json");
    rd_need(&font, height * VGA_GLYPH_COUNT);
    rd_extent(job, offset + height * VGA_GLYPH_COUNT);
}

RD_FORMAT(pictures_bios_font_format, .id = "bios-font",
          .description = "Text-mode font of 256 glyphs, 8 pixels wide",
          .recognition = "2048, 3584 or 4096 bytes in which the space, full stop, hyphen and "
                         "capitals look their parts",
          .artifacts = "font.png, info.json", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
