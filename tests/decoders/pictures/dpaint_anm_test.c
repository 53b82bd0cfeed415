#include "support/kit.h"

enum { WIDTH = 32, HEIGHT = 20, SIZE = WIDTH * HEIGHT, TABLE = 1280, FIRST_PAGE = 2816 };

/* Its last record only loops. */
static buffer header(unsigned pages, unsigned records) {
    buffer out = BYTES("LPF \0\1");
    put_le16(&out, pages);
    put_le32(&out, records);
    put_bytes(&out, RD_LITERAL("\0\1\0\5ANIM"));
    put_le16(&out, WIDTH);
    put_le16(&out, HEIGHT);
    put_bytes(&out, RD_LITERAL("\0\0\1\1\0\1\0\1"));
    put_until(&out, 0, 256);
    buffer colors = art_palette_rgb();
    for (const uint8_t *rgb = colors.data; rgb < colors.data + colors.size; rgb += 3) {
        put_le32(&out, (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
    }
    buffer_free(&colors);
    put_until(&out, 0, FIRST_PAGE);
    return with_le16(out, 68, 7);
}

static void put_page(buffer *out, size_t number, unsigned first, buffer *records, size_t count) {
    buffer sizes = {0};
    buffer bytes = {0};
    for (size_t i = 0; i < count; i++) {
        put_le16(&sizes, records[i].size);
        put_and_free(&bytes, records[i]);
    }
    put_until(out, 0, FIRST_PAGE + 65536 * number);
    const size_t entry[] = {first, count, bytes.size};
    for (size_t i = 0; i < RD_COUNT(entry); i++) {
        set_le16(out, TABLE + 6 * number + 2 * i, entry[i]);
        put_le16(out, entry[i]);
    }
    put_le16(out, 0);
    put_and_free(out, joined(sizes, bytes));
}

static buffer scene(unsigned variant) {
    buffer out = BYTES("B\0\0\0\x80");
    put_le16(&out, 0x8000 + SIZE);
    return joined(joined(out, art_scene_bytes(WIDTH, HEIGHT, variant)), BYTES("\x80\0\0"));
}

static buffer sunrise(void) {
    buffer out = header(1, 4);
    put_page(&out, 0, 0, (buffer[]){scene(0), {0}, scene(1), scene(0)}, 4);
    return out;
}

/* The later page comes first. The second frame has extra bytes, and every kind of run. */
static buffer shuffled(void) {
    buffer out = header(2, 3);
    buffer runs = BYTES("B\1\1\0..\2ab\x81\0\2c\x80\1\0\x80\2\xC0z\x80\0\0");
    put_page(&out, 0, 1, (buffer[]){runs, {0}}, 2);
    put_page(&out, 1, 0, (buffer[]){BYTES("B\0\0\0\0\x09-\x80\0\0")}, 1);
    return out;
}

TEST(an_empty_record_repeats_and_the_looping_one_is_left_out) {
    uint8_t pixels[SIZE];
    const harness_result *result = decode_named("A", sunrise());
    expect_ok(result, "dpaint-anm");
    for (unsigned i = 0; i < 3; i++) {
        art_scene(pixels, WIDTH, HEIGHT, i / 2);
        expect_picture(result, rd_print("frames/%04u.png", i).chars, WIDTH, HEIGHT, pixels);
    }
    expect_facts(result, "info.json", "{'frames':[{'delay_ms':143},{},{}]}");
    expect_facts(decode_named("A", with_byte(with_byte(sunrise(), 26, 0), 68, 0)), "info.json",
                 "{'frames':[{'delay_ms':0},{},{},{}]}");
}

TEST(pages_may_lie_in_any_order) {
    const harness_result *result = decode_named("A", shuffled());
    expect_ok(result, "dpaint-anm");
    expect_picture(result, "frames/0001.png", WIDTH, HEIGHT, (uint8_t[SIZE]){"ab-cc-zz-"});
}

TEST(damage_is_named) {
    const harness_result *result = decode_named("A", with_le16(sunrise(), 10, 0x7000));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "no page holds frame 4");
    expect_error(decode_named("A", with_byte(sunrise(), 29, 2)), STATUS_FAILED, RD_UNSUPPORTED,
                 "packing 2");
    expect_error(decode_named("A", with_le16(sunrise(), 20, 9)), STATUS_FAILED, RD_CORRUPT,
                 "outside the picture");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = sunrise()});
}

CORPUS(dpaint_anm) {
    add_file(out, "dpaint-anm", "SUNRISE.ANM", sunrise());
    add_seed(out, "dpaint-anm", "seeds/PAGES.ANM", NULL, shuffled());
    add_seed(out, "dpaint-anm", "seeds/LOST.ANM", NULL, with_le16(sunrise(), 8, 9));
    add_seed(out, "dpaint-anm", "seeds/NO_RATE.ANM", NULL, with_byte(sunrise(), 68, 0));
}
