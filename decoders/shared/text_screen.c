#include "shared/text_screen.h"

#include "shared/palette.h"
#include "shared/vga_font.h"

enum { BATCH = 256 /* cells that are converted at once */ };

void text_write_control_glyph(rd_job *job, uint8_t control) {
    static const char *const low_glyphs[' '] = {
        " ", "☺", "☻", "♥", "♦", "♣", "♠", "•", "◘", "○", "◙", "♂", "♀", "♪", "♫", "☼",
        "►", "◄", "↕", "‼", "¶", "§", "▬", "↨", "↑", "↓", "→", "←", "∟", "↔", "▲", "▼"};
    const char *glyph = control < ' ' ? low_glyphs[control] : "⌂";
    rd_write(job, glyph, rd_length(glyph));
}

static void write_line(rd_job *job, const text_cell *cells, size_t count) {
    uint8_t run[BATCH];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t character = cells[i].character != 0 ? cells[i].character : ' ';
        bool is_control = character < ' ' || character == CP437_HOUSE;
        if (is_control || size == BATCH) {
            rd_write_text(job, run, size, RD_CP437);
            size = 0;
        }
        if (is_control) {
            text_write_control_glyph(job, character);
        } else {
            run[size++] = character;
        }
    }
    rd_write_text(job, run, size, RD_CP437);
    rd_write(job, RD_LITERAL("\n"));
}

static void save_text(rd_job *job, const text_screen *screen) {
    rd_begin_data(job, "screen.txt");
    for (size_t row = 0; row < screen->rows && !job->halted; row++) {
        write_line(job, screen->cells + row * screen->columns, screen->columns);
    }
    rd_end(job);
}

/* Tables that make the 8 pixels of a glyph's row one word. */
typedef struct painter {
    const uint8_t *font;
    uint32_t glyph_height;
    uint64_t masks[UINT8_MAX + 1];    /* by a glyph's row: all ones where there is ink */
    uint64_t papers[UINT8_MAX + 1];   /* by attribute */
    uint64_t contrast[UINT8_MAX + 1]; /* likewise: ink ^ paper */
} painter;

static void prepare_painter(painter *brush, const text_screen *screen) {
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX;
    unsigned paper_bits = ATTRIBUTE_PAPER | (screen->has_ice_colors ? ATTRIBUTE_BLINK : 0);
    brush->font = screen->font != NULL ? screen->font : vga_font;
    brush->glyph_height = screen->font != NULL ? screen->glyph_height : VGA_GLYPH_HEIGHT;
    for (unsigned i = 0; i <= UINT8_MAX; i++) {
        uint8_t bits = (uint8_t)i;
        vga_paint_glyph((uint8_t *)&brush->masks[i], VGA_GLYPH_WIDTH, &bits, 1, UINT8_MAX, 0);
        brush->papers[i] = each_byte * ((i & paper_bits) >> ATTRIBUTE_PAPER_SHIFT);
        brush->contrast[i] = brush->papers[i] ^ each_byte * (i & ATTRIBUTE_INK);
    }
}

static void write_scanline(rd_job *job, const painter *brush, const text_cell *cells, size_t count,
                           size_t y) {
    const uint8_t *glyph_rows = brush->font + y;
    size_t height = brush->glyph_height;
    uint64_t pixels[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t size = (size_t)rd_min(count - done, BATCH);
        for (size_t i = 0; i < size; i++) {
            text_cell cell = cells[done + i];
            uint64_t mask = brush->masks[glyph_rows[cell.character * height]];
            pixels[i] = brush->papers[cell.attribute] ^ (brush->contrast[cell.attribute] & mask);
        }
        rd_write(job, pixels, size * sizeof *pixels);
    }
}

void text_screen_save_picture(rd_job *job, const text_screen *screen, const char *name) {
    painter brush;
    prepare_painter(&brush, screen);
    rd_palette rgbi;
    palette_rgbi(&rgbi);
    rd_picture picture = {.width = screen->columns * VGA_GLYPH_WIDTH,
                          .height = screen->rows * brush.glyph_height,
                          .palette = screen->palette != NULL ? screen->palette : &rgbi,
                          .aspect = ASPECT_320X200};
    rd_begin_picture(job, picture, "%s", name);
    for (size_t row = 0; row < screen->rows && !job->halted; row++) {
        for (size_t y = 0; y < brush.glyph_height; y++) {
            write_scanline(job, &brush, screen->cells + row * screen->columns, screen->columns, y);
        }
    }
    rd_end(job);
}

void text_screen_save(rd_job *job, const text_screen *screen) {
    save_text(job, screen);
    text_screen_save_picture(job, screen, "screen.png");
}
