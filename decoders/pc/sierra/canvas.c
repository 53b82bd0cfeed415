#include "canvas.h"

#include "shared/palette.h"

enum { WHITE = 15, QUEUED = 16, SPRAY_TAPS = 0xB8 };

sierra_canvas *sierra_new_canvas(rd_reader *in, int width, int height) {
    sierra_canvas *canvas = rd_allocate(in->job, sizeof *canvas);
    if (canvas != NULL) {
        canvas->in = in;
        canvas->width = width;
        canvas->height = height;
        memset(canvas->pixels, WHITE, sizeof canvas->pixels);
    }
    return canvas;
}

bool sierra_has_argument(const rd_reader *in) {
    rd_span next = rd_window(in, 1);
    return next.size > 0 && next.data[0] < SIERRA_FIRST_COMMAND;
}

static int signed_step(unsigned bits) {
    return bits & 8 ? -(int)(bits & 7) : (int)(bits & 7);
}

rd_point sierra_short_step(rd_point from, unsigned step) {
    return (rd_point){from.x + signed_step(step >> 4), from.y + signed_step(step)};
}

static bool is_inside(const sierra_canvas *canvas, int x, int y) {
    return (unsigned)x < (unsigned)canvas->width && (unsigned)y < (unsigned)canvas->height;
}

static void plot(sierra_canvas *canvas, int x, int y) {
    if (canvas->is_pen_down && is_inside(canvas, x, y)) {
        canvas->pixels[y * canvas->width + x] = (canvas->colors >> ((x ^ y) & 1) * 4) & 0x0F;
    }
}

static int clamp(int value, int limit) {
    return value < 0 ? 0 : (int)rd_min((unsigned)value, (unsigned)limit - 1);
}

/* A half rounds away from the line's start. */
static int part_way(int distance, int step, int steps) {
    return (distance * step + (distance < 0 ? -steps : steps) / 2) / steps;
}

void sierra_line(sierra_canvas *canvas, rd_point from, rd_point to) {
    int x = clamp(from.x, canvas->width);
    int y = clamp(from.y, canvas->height);
    int across = clamp(to.x, canvas->width) - x;
    int down = clamp(to.y, canvas->height) - y;
    int steps = (int)rd_max((unsigned)__builtin_abs(across), (unsigned)__builtin_abs(down));
    plot(canvas, x, y);
    for (int step = 1; step <= steps; step++) {
        plot(canvas, x + part_way(across, step, steps), y + part_way(down, step, steps));
    }
}

static size_t enqueue(sierra_canvas *canvas, size_t count, int x, int y) {
    if (is_inside(canvas, x, y) && canvas->pixels[y * canvas->width + x] == WHITE) {
        canvas->pixels[y * canvas->width + x] = QUEUED;
        canvas->queue[count++] = (uint16_t)(y * canvas->width + x);
    }
    return count;
}

/* The area is found before it is painted, since one of the two colours may be white. */
void sierra_fill(sierra_canvas *canvas, rd_point start) {
    if (!canvas->is_pen_down || canvas->colors == (WHITE << 4 | WHITE)) {
        return;
    }
    size_t count = enqueue(canvas, 0, start.x, start.y);
    for (size_t i = 0; i < count; i++) {
        int x = canvas->queue[i] % canvas->width;
        int y = canvas->queue[i] / canvas->width;
        count = enqueue(canvas, count, x - 1, y);
        count = enqueue(canvas, count, x + 1, y);
        count = enqueue(canvas, count, x, y - 1);
        count = enqueue(canvas, count, x, y + 1);
    }
    for (size_t i = 0; i < count; i++) {
        plot(canvas, canvas->queue[i] % canvas->width, canvas->queue[i] / canvas->width);
    }
}

void sierra_dab(sierra_canvas *canvas, rd_point corner, unsigned seed, bool has_wide_pixels) {
    /* By radius and row: how far a round brush stays from each side. */
    static const uint8_t insets[SIERRA_BRUSH_RADIUS + 1][2 * SIERRA_BRUSH_RADIUS + 1] = {
        {0},
        {1, 0, 1},
        {1, 0, 0, 0, 1},
        {2, 1, 0, 0, 0, 1, 2},
        {3, 1, 0, 0, 0, 0, 0, 1, 3},
        {4, 2, 1, 1, 0, 0, 0, 1, 1, 2, 3},
        {4, 2, 1, 1, 0, 0, 0, 0, 0, 1, 1, 2, 4},
        {5, 3, 2, 1, 1, 0, 0, 0, 0, 0, 1, 1, 2, 3, 5}};
    int radius = canvas->brush & SIERRA_BRUSH_RADIUS;
    int pixel_width = has_wide_pixels ? 2 : 1;
    bool is_square = (canvas->brush & SIERRA_BRUSH_SQUARE) || (has_wide_pixels && radius == 1);
    unsigned noise = seed | 1;
    for (int y = 0; y <= 2 * radius; y++) {
        for (int x = 0; x <= 2 * radius + 1; x += pixel_width) {
            if (!is_square && (x < insets[radius][y] || x > 2 * radius - insets[radius][y])) {
                continue;
            }
            noise = noise >> 1 ^ (noise & 1) * SPRAY_TAPS;
            if (!(canvas->brush & SIERRA_BRUSH_SPRAYS) || noise % 4 == 2) {
                plot(canvas, corner.x + x / pixel_width, corner.y + y);
            }
        }
    }
}

void sierra_save_canvas(const sierra_canvas *canvas, rd_aspect aspect) {
    rd_palette palette;
    palette_rgbi(&palette);
    rd_picture picture = {.width = (uint32_t)canvas->width,
                          .height = (uint32_t)canvas->height,
                          .palette = &palette,
                          .aspect = aspect};
    if (rd_ok(canvas->in)) {
        rd_save_picture(canvas->in->job, picture, canvas->pixels, "image.png");
        rd_extent(canvas->in->job, rd_tell(canvas->in));
    }
}
