/* A copy of text-mode video memory, named for its segment: 80 x 25 characters with attributes. */
#include "shared/grid.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "shared/text.h"
#include "shared/vga_font.h"

enum {
    COLUMNS = 80,
    ROWS = 25,
    CELLS = COLUMNS * ROWS,

    INK_MASK = 0x0F,
    PAPER_SHIFT = 4,
    BLINK = 0x80,

    BLOCKS_FIRST = 0xB0, /* shades, frames and blocks */
    SHADES_LAST = 0xB2,
    FULL_BLOCK = 0xDB,
    BLOCKS_LAST = 0xDF,
    HARD_SPACE = 0xFF,
    DISTINCT_MIN = 8,
};

enum { OPTION_OFFSET, OPTION_BLINK };

static const rd_option options[] = {
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the screen starts in a larger file",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
    [OPTION_BLINK] = {.name = "blink",
                      .description = "0 if an attribute's top bit brightens the background",
                      .type = RD_NUMBER,
                      .max = 1,
                      .fallback = "1"},
};

typedef struct cell {
    uint8_t character, attribute;
} cell;

static bool is_filler(uint8_t character) {
    return character == ' ' || (character >= BLOCKS_FIRST && character <= BLOCKS_LAST);
}

static bool is_usual(uint8_t character) {
    return is_filler(character) || is_printable(character) || character == 0 ||
           character == HARD_SPACE;
}

static bool is_background(uint8_t character) {
    return character == ' ' || character == 0 || character == HARD_SPACE ||
           (character >= BLOCKS_FIRST && character <= SHADES_LAST) ||
           (character >= FULL_BLOCK && character <= BLOCKS_LAST);
}

/* In a screen a byte takes after the one a cell away, and in a picture after its neighbour. */
static bool is_made_of_pairs(const uint8_t *bytes) {
    unsigned unlike_neighbor = 0;
    unsigned unlike_next_cell = 0;
    for (size_t i = 0; i < (CELLS - 1) * sizeof(cell); i++) {
        unlike_neighbor += bytes[i] != bytes[i + 1];
        unlike_next_cell += bytes[i] != bytes[i + sizeof(cell)];
    }
    return 4 * unlike_neighbor >= 5 * unlike_next_cell;
}

/* A screen has stretches of one colour, ordinary characters, and a coloured background or frame.
 * The last test keeps out plain text and files of one repeated byte. Quiet 16-bit sound passes
 * all these, but has no background. */
static rd_grade probe(const rd_glimpse *file) {
    if (!has_unpadded_size(file, CELLS * sizeof(cell))) {
        return RD_NO;
    }
    const cell *cells = (const cell *)file->head;
    bool is_seen[UINT8_MAX + 1] = {false};
    struct {
        unsigned steady, usual, distinct, colored, background;
    } count = {0};
    for (size_t i = 0; i < CELLS; i++) {
        cell here = cells[i];
        count.steady += i > 0 && here.attribute == cells[i - 1].attribute;
        count.usual += is_usual(here.character);
        count.distinct += !is_seen[here.character];
        count.colored +=
            is_filler(here.character) && here.attribute != 0 && here.attribute != here.character;
        count.background += is_background(here.character);
        is_seen[here.character] = true;
    }
    bool is_screen = count.steady >= CELLS / 2 && count.usual >= CELLS * 9 / 10 &&
                     count.distinct >= DISTINCT_MIN && count.colored >= CELLS / 10 &&
                     count.background >= CELLS / 10 && is_made_of_pairs(file->head);
    return is_screen ? RD_BY_GUESS : RD_NO;
}

/* On a screen the control codes are pictures too. */
static void write_character(rd_job *job, uint8_t character) {
    static const char *const low_glyphs[' '] = {
        " ", "☺", "☻", "♥", "♦", "♣", "♠", "•", "◘", "○", "◙", "♂", "♀", "♪", "♫", "☼",
        "►", "◄", "↕", "‼", "¶", "§", "▬", "↨", "↑", "↓", "→", "←", "∟", "↔", "▲", "▼"};
    if (character < ' ') {
        rd_write(job, low_glyphs[character], rd_length(low_glyphs[character]));
    } else if (character == 0x7F) {
        rd_write(job, RD_LITERAL("⌂"));
    } else {
        rd_write_text(job, &character, 1, RD_CP437);
    }
}

static void save_text(rd_job *job, const cell *cells) {
    rd_begin_data(job, "screen.txt");
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            write_character(job, cells[row * COLUMNS + column].character);
        }
        rd_write(job, RD_LITERAL("\n"));
    }
    rd_end(job);
}

typedef struct painter {
    const cell *cells;
    uint8_t color_bits; /* of an attribute */
    uint8_t pixels[VGA_GLYPH_HEIGHT * VGA_GLYPH_WIDTH];
} painter;

static const uint8_t *paint_cell(void *context, uint32_t column, uint32_t row) {
    painter *screen = context;
    cell here = screen->cells[row * COLUMNS + column];
    uint8_t ink = here.attribute & INK_MASK;
    uint8_t paper = (here.attribute & screen->color_bits) >> PAPER_SHIFT;
    vga_paint_glyph(screen->pixels, VGA_GLYPH_WIDTH, vga_glyph(here.character), VGA_GLYPH_HEIGHT,
                    ink, paper);
    return screen->pixels;
}

static void save_picture(rd_job *job, const cell *cells) {
    bool blinks = job->options[OPTION_BLINK].number != 0;
    painter screen = {.cells = cells, .color_bits = blinks ? UINT8_MAX - BLINK : UINT8_MAX};
    rd_palette palette;
    palette_rgbi(&palette);
    grid picture = {.columns = COLUMNS,
                    .rows = ROWS,
                    .cell_width = VGA_GLYPH_WIDTH,
                    .cell_height = VGA_GLYPH_HEIGHT,
                    .palette = &palette,
                    .aspect = ASPECT_320X200,
                    .cell = paint_cell,
                    .context = &screen};
    grid_save(job, &picture, "screen.png");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    cell cells[CELLS];
    rd_seek(&in, (uint64_t)job->options[OPTION_OFFSET].number);
    if (!rd_bytes(&in, cells, sizeof cells)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    save_text(job, cells);
    save_picture(job, cells);
}

RD_FORMAT(dos_b800_format, .id = "b800",
          .description = "DOS text screen of 80 x 25 characters with colours",
          .recognition = "4000 bytes whose characters and attributes look like a screen's",
          .artifacts = "screen.txt, screen.png", RD_OPTIONS(options), .memory = 16 * RD_KIB,
          .probe = probe, .decode = decode);
