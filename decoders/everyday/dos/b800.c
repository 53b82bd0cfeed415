/* A copy of text-mode video memory, named for its segment: 80 x 25 characters with attributes. */
#include "shared/padding.h"
#include "shared/text.h"
#include "shared/text_screen.h"

enum {
    COLUMNS = 80,
    ROWS = 25,
    CELLS = COLUMNS * ROWS,

    SHADES_LAST = 0xB2,
    FULL_BLOCK = 0xDB,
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

static bool is_filler(uint8_t character) {
    return character == ' ' || (character >= CP437_BLOCKS_FIRST && character <= CP437_BLOCKS_LAST);
}

static bool is_usual(uint8_t character) {
    return is_filler(character) || is_printable(character) || text_is_blank(character);
}

static bool is_background(uint8_t character) {
    return text_is_blank(character) ||
           (character >= CP437_BLOCKS_FIRST && character <= SHADES_LAST) ||
           (character >= FULL_BLOCK && character <= CP437_BLOCKS_LAST);
}

/* In a screen a byte takes after the one a cell away, and in a picture after its neighbour. */
static bool is_made_of_pairs(const uint8_t *bytes) {
    unsigned unlike_neighbor = 0;
    unsigned unlike_next_cell = 0;
    for (size_t i = 0; i < (CELLS - 1) * sizeof(text_cell); i++) {
        unlike_neighbor += bytes[i] != bytes[i + 1];
        unlike_next_cell += bytes[i] != bytes[i + sizeof(text_cell)];
    }
    return 4 * unlike_neighbor >= 5 * unlike_next_cell;
}

/* A screen has stretches of one colour, ordinary characters, and a coloured background or frame.
 * The last test keeps out plain text and files of one repeated byte. Quiet 16-bit sound passes
 * all these, but has no background. */
static rd_grade probe(const rd_glimpse *file) {
    if (!has_unpadded_size(file, CELLS * sizeof(text_cell))) {
        return RD_NO;
    }
    const text_cell *cells = (const text_cell *)file->head;
    bool is_seen[UINT8_MAX + 1] = {false};
    struct {
        unsigned steady, usual, distinct, colored, background;
    } count = {0};
    for (size_t i = 0; i < CELLS; i++) {
        text_cell here = cells[i];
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

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    text_cell cells[CELLS];
    rd_seek(&in, (uint64_t)job->options[OPTION_OFFSET].number);
    if (!rd_bytes(&in, cells, sizeof cells)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    text_screen screen = {.cells = cells,
                          .columns = COLUMNS,
                          .rows = ROWS,
                          .has_ice_colors = job->options[OPTION_BLINK].number == 0};
    text_screen_save(job, &screen);
}

RD_FORMAT(dos_b800_format, .id = "b800",
          .description = "DOS text screen of 80 x 25 characters with colours",
          .recognition = "4000 bytes whose characters and attributes look like a screen's",
          .artifacts = "screen.txt, screen.png", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
