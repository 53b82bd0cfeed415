#include "encoders/jazz/scenes.h"

#include "encoders/jazz/rle.h"
#include "support/art.h"
#include "support/layouts.h"
#include "support/variants.h"

enum { MATCH_MIN = 3 };

buffer jazz_encode_still(const uint8_t *pixels, unsigned width, unsigned height) {
    buffer plain = {0};
    put_le16(&plain, width);
    put_le16(&plain, height);
    put_bytes(&plain, pixels, width * height);
    buffer block = {0};
    jazz_put_block(&block, plain.data, plain.size);
    buffer_free(&plain);
    return block;
}

static uint8_t above(const uint8_t *screen, size_t at) {
    return at < JAZZ_SCREEN_WIDTH ? 0 : screen[at - JAZZ_SCREEN_WIDTH];
}

static size_t count_as_above(const uint8_t *screen, size_t at, size_t end) {
    size_t count = 0;
    while (at + count < end && screen[at + count] == above(screen, at + count)) {
        count++;
    }
    return count;
}

static bool starts_match(const uint8_t *screen, size_t at, size_t end) {
    end = rd_min(end, at + MATCH_MIN);
    return rd_max(count_as_above(screen, at, end), run_length(screen + at, end - at)) == MATCH_MIN;
}

/* A count that is too large for its code follows the code `longest`. */
static void put_key_count(buffer *out, unsigned first, unsigned longest, size_t count) {
    put_u8(out, rd_min(first + count - 1, longest));
    if (first + count - 1 >= longest) {
        put_le16(out, count);
    }
}

/* In a literal, FF stands for the pixel above, so that colour itself needs a run. */
static size_t put_key_literal(buffer *out, const uint8_t *screen, size_t at) {
    size_t end = rd_min(at + 64, JAZZ_SCREEN_BYTES);
    size_t count = 1;
    while (at + count < end && screen[at + count] != 0xFF &&
           !starts_match(screen, at + count, end)) {
        count++;
    }
    put_u8(out, count - 1);
    for (size_t i = at; i < at + count; i++) {
        put_u8(out, screen[i] == above(screen, i) ? 0xFF : screen[i]);
    }
    return count;
}

buffer jazz_encode_key_frame(const uint8_t *screen) {
    buffer out = {0};
    for (size_t at = 0; at < JAZZ_SCREEN_BYTES;) {
        size_t copied = count_as_above(screen, at, JAZZ_SCREEN_BYTES);
        size_t run = run_length(screen + at, JAZZ_SCREEN_BYTES - at);
        if (copied >= rd_max(run, MATCH_MIN)) {
            put_key_count(&out, 0x80, 0xFF, copied);
            at += copied;
        } else if (run >= MATCH_MIN || screen[at] == 0xFF) {
            put_key_count(&out, 0x40, 0x7F, run);
            put_u8(&out, screen[at]);
            at += run;
        } else {
            at += put_key_literal(&out, screen, at);
        }
    }
    return out;
}

/* One draw of a chain that ends at `end`. Gives the pixels that it covers. */
static size_t put_draw(buffer *out, const uint8_t *screen, size_t at, size_t end) {
    size_t copied = count_as_above(screen, at, rd_min(end, at + 0x1F));
    size_t run = run_length(screen + at, rd_min(end - at, 0x3F));
    size_t count = rd_min(end - at, 0x1F);
    unsigned kind = 0;
    if (rd_max(copied, run) >= MATCH_MIN) {
        count = rd_max(copied, run);
        kind = copied >= run ? 0x20 : 0x40;
    }
    put_u8(out, (at + count < end ? 0x80 : 0) | kind | count);
    put_bytes(out, screen + at, kind == 0 ? count : kind == 0x40);
    return count;
}

static size_t end_of_stretch(const uint8_t *before, const uint8_t *screen, size_t at,
                             bool is_same) {
    while (at < JAZZ_SCREEN_BYTES && (before[at] == screen[at]) == is_same) {
        at++;
    }
    return at;
}

buffer jazz_encode_delta_frame(const uint8_t *before, const uint8_t *screen) {
    buffer out = {0};
    for (size_t at = 0;;) {
        size_t skipped = end_of_stretch(before, screen, at, true) - at;
        put_u8(&out, rd_min(skipped, 255));
        if (skipped >= 255) {
            put_le16(&out, skipped - 255);
        }
        at += skipped;
        if (at == JAZZ_SCREEN_BYTES) {
            put_bytes(&out, RD_LITERAL("\0?"));
            return out;
        }
        for (size_t end = end_of_stretch(before, screen, at, false); at < end;) {
            at += put_draw(&out, screen, at, end);
        }
    }
}

void jazz_put_chunk(buffer *movie, const char *tag, buffer body) {
    put_bytes(movie, tag, 2);
    put_le16(movie, body.size);
    put_and_free(movie, body);
}

buffer jazz_begin_movie(void) {
    uint8_t levels[PALETTE_BYTES];
    art_palette(levels);
    buffer movie = {0};
    jazz_put_chunk(&movie, "AN", BYTES("\0\0"));
    jazz_put_chunk(&movie, "PL", copy_of(levels, sizeof levels));
    return movie;
}

buffer jazz_encode_page(unsigned palette_item, const char *commands, size_t size) {
    buffer page = BYTES("P\0\0");
    put_le16(&page, palette_item);
    put_bytes(&page, commands, size);
    put_u8(&page, 'E');
    return page;
}

static void put_table_and_parts(buffer *file, const buffer *parts, size_t count) {
    size_t table = file->size;
    put_fill(file, 0, 4 * count);
    for (size_t i = 0; i < count; i++) {
        set_le32(file, table + 4 * i, file->size);
        put_and_free(file, parts[i]);
    }
}

buffer jazz_encode_cutscene(const buffer *pages, size_t page_count, const buffer *items,
                            size_t item_count) {
    buffer file = BYTES("Digital Dimensions\x1A");
    size_t item_table_pointer = file.size;
    put_le32(&file, 0);
    put_le16(&file, page_count);
    put_table_and_parts(&file, pages, page_count);
    set_le32(&file, item_table_pointer, file.size);
    put_le16(&file, item_count - 1);
    put_table_and_parts(&file, items, item_count);
    return file;
}
