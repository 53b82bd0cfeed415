#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 96, HEIGHT = 12, SIZE = WIDTH * HEIGHT, BY_ROWS = 8, BY_COLUMNS = 9 };

/* The scene, under a blank row that makes a long run. */
static void draw(uint8_t pixels[SIZE]) {
    art_scene(pixels, WIDTH, HEIGHT, 0);
    memset(pixels, 0, WIDTH);
}

static void put_run(buffer *out, uint8_t color, size_t count) {
    if (count > 64) {
        put_be16(out, 0x4000 + count - 1);
    } else {
        put_u8(out, count == 1 ? 0x80 : count - 1);
    }
    put_u8(out, color);
}

static buffer jam(unsigned order) {
    uint8_t pixels[SIZE];
    draw(pixels);
    buffer stored = {0};
    if (order == BY_ROWS) {
        put_bytes(&stored, pixels, SIZE);
    } else {
        put_by_columns(&stored, pixels, WIDTH, HEIGHT);
    }
    buffer out = BYTES("XCOM\0\0");
    put_le16(&out, WIDTH);
    put_le16(&out, HEIGHT);
    put_le16(&out, order);
    put_le16(&out, 8);
    put_le16(&out, 768);
    put_and_free(&out, art_palette_bytes());
    for (size_t at = 0, count; at < SIZE; at += count) {
        count = run_length(stored.data + at, SIZE - at);
        put_run(&out, stored.data[at], count);
    }
    buffer_free(&stored);
    put_u8(&out, 0);
    set_le16(&out, 4, out.size);
    return out;
}

TEST(rows_and_columns_give_the_same_picture) {
    uint8_t pixels[SIZE];
    draw(pixels);
    for (unsigned order = BY_ROWS; order <= BY_COLUMNS; order++) {
        const harness_result *result = decode_named("A.JAM", jam(order));
        expect_ok(result, "aladdin-jam");
        expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
    }
}

TEST(runs_must_fill_the_picture_exactly) {
    expect_error(decode_named("A", with_le16(jam(BY_ROWS), 8, 2)), STATUS_FAILED, RD_CORRUPT,
                 "leaves the picture");
    expect_error(decode_named("A", with_le16(jam(BY_ROWS), 8, 20)), STATUS_FAILED, RD_CORRUPT,
                 "end before");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.JAM", .bytes = jam(BY_ROWS)});
}

CORPUS(jam) {
    add_file(out, "aladdin-jam", "HILLS.JAM", jam(BY_ROWS));
    add_seed(out, "aladdin-jam", "seeds/COLUMNS.JAM", NULL, jam(BY_COLUMNS));
    add_seed(out, "aladdin-jam", "seeds/LOW.JAM", NULL, with_le16(jam(BY_ROWS), 8, 2));
    add_seed(out, "aladdin-jam", "seeds/HIGH.JAM", NULL, with_le16(jam(BY_ROWS), 8, 20));
    add_seed(out, "aladdin-jam", "seeds/EMPTY.JAM", NULL, with_le16(jam(BY_ROWS), 8, 0));
}
