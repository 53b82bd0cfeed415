#include "encoders/dos/screen.h"

#include "support/art.h"

enum { LOWER_HALF = 0xDC, BOX_LEFT = 40, BOX_TOP = 2, BOX_WIDTH = 36, BOX_HEIGHT = 7 };

void screen_set(buffer *screen, unsigned column, unsigned row, unsigned character,
                unsigned attribute) {
    set_le16(screen, 2 * (size_t)(row * SCREEN_COLUMNS + column), attribute << 8 | character);
}

/* Each cell shows two pixels: its paper above its ink. */
static void draw_landscape(buffer *screen) {
    static const uint8_t rgbi_of_hue[16] = {7, 4, 4, 14, 10, 2, 3, 3, 1, 1, 5, 5, 6, 7, 7, 4};
    uint8_t pixels[2 * SCREEN_ROWS][SCREEN_COLUMNS];
    art_scene((uint8_t *)pixels, SCREEN_COLUMNS, 2 * SCREEN_ROWS, 0);
    for (unsigned row = 0; row < SCREEN_ROWS; row++) {
        for (unsigned column = 0; column < SCREEN_COLUMNS; column++) {
            unsigned upper = rgbi_of_hue[pixels[2 * row][column] / 16];
            unsigned lower = rgbi_of_hue[pixels[2 * row + 1][column] / 16];
            bool is_flipped = upper > 7; /* paper cannot be bright */
            screen_set(screen, column, row, is_flipped ? 0xDF : LOWER_HALF,
                       is_flipped ? (lower & 7) << 4 | upper : upper << 4 | lower);
            if (upper == lower) {
                screen_set(screen, column, row, 0xDB, lower);
            }
        }
    }
}

static void draw_box(buffer *screen) {
    static const uint8_t frame[3][3] = {{0xC9, 0xCD, 0xBB}, {0xBA, ' ', 0xBA}, {0xC8, 0xCD, 0xBC}};
    for (unsigned y = 0; y < BOX_HEIGHT; y++) {
        for (unsigned x = 0; x < BOX_WIDTH; x++) {
            uint8_t piece = frame[(y > 0) + (y == BOX_HEIGHT - 1)][(x > 0) + (x == BOX_WIDTH - 1)];
            screen_set(screen, BOX_LEFT + x, BOX_TOP + y, piece, 0x0B);
        }
    }
}

static void draw_line(buffer *screen, unsigned y, const char *text, unsigned attribute) {
    unsigned column = BOX_LEFT + (BOX_WIDTH - (unsigned)strlen(text)) / 2;
    for (; *text != '\0'; text++) {
        screen_set(screen, column++, BOX_TOP + y, (uint8_t)*text, attribute);
    }
}

buffer screen_farewell(void) {
    buffer screen = {0};
    put_fill(&screen, 0, SCREEN_SIZE);
    draw_landscape(&screen);
    draw_box(&screen);
    draw_line(&screen, 2, "\x03 Thank you for playing \x03", 0x0E);
    draw_line(&screen, 4, "\x7F The hills will wait for you \x0E", 0x8F);
    return screen;
}
