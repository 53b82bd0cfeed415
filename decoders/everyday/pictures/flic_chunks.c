#include "pictures/flic_chunks.h"

#include "shared/palette.h"

enum {
    COLORS_8_BIT = 4,
    CHANGED_PAIRS = 7,
    COLORS_6_BIT = 11,
    CHANGED_BYTES = 12,
    BLACK = 13,
    RUNS = 15,
    PLAIN = 16
};

/* The words that may come before a row's number of packets. */
enum { LAST_PIXEL = 0x8000, SKIP_ROWS = 0xC000 };

static bool fail_outside(const rd_reader *in) {
    return rd_fail(in, RD_CORRUPT, "a frame draws outside the picture");
}

static uint8_t *row_at(const flic_screen *screen, size_t y) {
    return screen->pixels + y * screen->width;
}

static void change_colors(rd_palette *palette, rd_reader *in, bool is_six_bit) {
    size_t index = 0;
    for (unsigned packets = rd_u16le(in); packets > 0 && rd_ok(in); packets--) {
        index += rd_u8(in);
        size_t count = rd_u8(in);
        size_t end = index + (count != 0 ? count : PALETTE_COLORS);
        if (end > PALETTE_COLORS) {
            rd_fail(in, RD_CORRUPT, "a frame changes colours beyond the palette");
            return;
        }
        for (; index < end; index++) {
            const uint8_t *rgb = rd_field(in, 3);
            palette->colors[index] =
                is_six_bit ? color_from_vga(rgb) : (rd_color){rgb[0], rgb[1], rgb[2], UINT8_MAX};
        }
    }
}

static void copy_literals(rd_reader *in, uint8_t *pixels, size_t count) {
    const uint8_t *literals = rd_borrow(in, count);
    if (literals != NULL) {
        memcpy(pixels, literals, count);
    }
}

static size_t magnitude(int count) {
    return (size_t)(count < 0 ? -count : count);
}

/* ---- Whole pictures ------------------------------------------------------------------------- */

static void draw_row_of_runs(uint8_t *row, size_t width, rd_reader *in) {
    rd_skip(in, 1); /* a number of packets, which overflows in a wide picture */
    for (size_t x = 0; x < width && rd_ok(in);) {
        int count = (int)rd_s8(in);
        size_t size = magnitude(count);
        if (size > width - x) {
            fail_outside(in);
        } else if (count >= 0) {
            memset(row + x, rd_u8(in), size);
        } else {
            copy_literals(in, row + x, size);
        }
        x += size;
    }
}

static void draw_runs(const flic_screen *screen, rd_reader *in) {
    for (size_t y = 0; y < screen->height && rd_ok(in); y++) {
        draw_row_of_runs(row_at(screen, y), screen->width, in);
    }
}

/* Animator states this chunk's size 2 too small, so it is read from the file itself. */
static void draw_plain(const flic_screen *screen, rd_reader *in) {
    size_t size = (size_t)screen->width * screen->height;
    if (rd_need(in, size)) {
        rd_bytes(in, screen->pixels, size);
    }
}

static void clear(const flic_screen *screen, rd_job *job) {
    size_t size = (size_t)screen->width * screen->height;
    if (rd_spend(job, size)) {
        memset(screen->pixels, 0, size);
    }
}

/* ---- Changes -------------------------------------------------------------------------------- */

static void repeat_pair(uint8_t *pixels, size_t size, const uint8_t pair[2]) {
    const uint8_t held[2] = {pair[0], pair[1]};
    for (size_t x = 0; x + 1 < size; x += 2) {
        memcpy(pixels + x, held, 2);
    }
    if (size % 2 != 0) {
        pixels[size - 1] = held[0];
    }
}

/* Packets count units of one or two pixels. The last pair of an odd row may be half outside. */
static inline void change_row(uint8_t *row, size_t width, rd_reader *in, unsigned packets,
                              size_t unit) {
    for (size_t x = 0; packets > 0 && rd_ok(in); packets--) {
        const uint8_t *packet = rd_field(in, 2);
        int count = (int)(int8_t)packet[1];
        size_t size = unit * magnitude(count);
        x += packet[0];
        if (x > width || x + size >= width + unit) {
            fail_outside(in);
            return;
        }
        size_t inside = (size_t)rd_min(size, width - x);
        if (count >= 0) {
            copy_literals(in, row + x, inside);
            rd_skip(in, size - inside);
        } else if (unit == 1) {
            memset(row + x, rd_u8(in), inside);
        } else {
            repeat_pair(row + x, inside, rd_field(in, 2));
        }
        x += size;
    }
}

static void change_bytes(const flic_screen *screen, rd_reader *in) {
    size_t y = rd_u16le(in);
    size_t end = y + rd_u16le(in);
    if (end > screen->height) {
        fail_outside(in);
    }
    for (; y < end && rd_ok(in); y++) {
        change_row(row_at(screen, y), screen->width, in, rd_u8(in), 1);
    }
}

static void change_pairs(const flic_screen *screen, rd_reader *in) {
    uint64_t y = 0;
    for (unsigned rows = rd_u16le(in); rows > 0 && rd_ok(in);) {
        uint16_t word = rd_u16le(in);
        if (word >= SKIP_ROWS) {
            y += 0x10000U - word;
        } else if (y >= screen->height) {
            fail_outside(in);
        } else if (word >= LAST_PIXEL) {
            row_at(screen, (size_t)y)[screen->width - 1] = (uint8_t)word;
        } else {
            change_row(row_at(screen, (size_t)y++), screen->width, in, word, 2);
            rows--;
        }
    }
}

/* ---- Chunks --------------------------------------------------------------------------------- */

static void apply(flic_screen *screen, uint16_t type, rd_reader *body) {
    switch (type) {
    case COLORS_8_BIT:
    case COLORS_6_BIT:
        change_colors(&screen->palette, body, type == COLORS_6_BIT);
        break;
    case CHANGED_PAIRS:
        change_pairs(screen, body);
        break;
    case CHANGED_BYTES:
        change_bytes(screen, body);
        break;
    case BLACK:
        clear(screen, body->job);
        break;
    case RUNS:
        draw_runs(screen, body);
        break;
    default: /* such as a thumbnail */
        break;
    }
}

void flic_apply_chunk(flic_screen *screen, rd_reader *in, uint64_t frame_end) {
    uint64_t start = rd_tell(in);
    uint64_t end = rd_min(start + rd_u32le(in), frame_end);
    uint16_t type = rd_u16le(in);
    if (end < start + FLIC_CHUNK_HEADER_SIZE) {
        rd_fail(in, RD_CORRUPT, "a frame has fewer chunks than it claims");
    } else if (type == PLAIN) {
        draw_plain(screen, in);
        rd_seek(in, rd_max(end, rd_tell(in)));
    } else {
        rd_reader body = rd_take(in, end - rd_tell(in));
        apply(screen, type, &body);
    }
}
