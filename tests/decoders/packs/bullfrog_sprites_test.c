#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 21, HEIGHT = 14, COUNT = 3, CLEAR = 255 };
typedef enum coding { PLANAR, SIMPLE, RUNS } coding;
static const char *const coding_names[] = {"planar", "simple", "runs"};

static void draw_creature(uint8_t pixels[WIDTH * HEIGHT], coding kind, unsigned variant) {
    art_sprite(pixels, WIDTH, HEIGHT, variant, CLEAR);
    for (size_t i = 0; kind == PLANAR && i < (size_t)WIDTH * HEIGHT; i++) {
        pixels[i] = pixels[i] == CLEAR ? CLEAR : pixels[i] % 16;
    }
}

/* Bit 7 is set only in CLEAR, so it gives the mask. */
static void put_planar_row(buffer *out, const uint8_t *row) {
    bit_writer bits = {.out = out};
    for (size_t group = 0; group < WIDTH; group += 8) {
        for (const char *plane = "70123"; *plane != '\0'; plane++) {
            for (size_t x = group; x < group + 8; x++) {
                put_bits(&bits, x < WIDTH ? row[x] >> (*plane - '0') & 1 : 0, 1);
            }
        }
    }
}

static void put_command_row(buffer *out, coding kind, const uint8_t *row) {
    for (size_t x = 0, count; x < WIDTH; x += count) {
        count = run_length(row + x, WIDTH - x);
        if (row[x] == CLEAR) {
            put_u8(out, kind == SIMPLE ? 256 - count : 128 + count);
        } else {
            bool is_fill = kind == RUNS && count >= 4;
            put_u8(out, is_fill ? 60 + count : count);
            put_bytes(out, row + x, is_fill ? 1 : count);
        }
    }
    put_u8(out, 0);
}

static decode_case empty_pair(void) {
    return (decode_case){
        .name = "ART02V.TAB", .bytes = filled(0, 6), .companions = {{"ART02V.DAT", filled(0, 2)}}};
}

static buffer *add_row(decode_case *pair, unsigned width, unsigned height) {
    put_le32(&pair->bytes, pair->companions[0].bytes.size);
    put_u8(&pair->bytes, width);
    put_u8(&pair->bytes, height);
    return &pair->companions[0].bytes;
}

/* Creatures in the rows 1, 3 and 5. */
static decode_case creatures(coding kind) {
    decode_case pair = empty_pair();
    for (unsigned i = 0; i < COUNT; i++) {
        uint8_t pixels[WIDTH * HEIGHT];
        draw_creature(pixels, kind, i);
        buffer *data = add_row(&pair, WIDTH, HEIGHT);
        for (const uint8_t *row = pixels; row < pixels + sizeof pixels; row += WIDTH) {
            kind == PLANAR ? put_planar_row(data, row) : put_command_row(data, kind, row);
        }
        put_fill(data, 0x7F, kind == RUNS);
        put_fill(&pair.bytes, 0, 6);
    }
    return pair;
}

TEST(each_coding_is_told_from_the_others) {
    for (coding kind = PLANAR; kind <= RUNS; kind++) {
        const harness_result *result = decode_and_free(creatures(kind));
        expect_ok(result, "bullfrog-sprites");
        expect_facts(result, "info.json", "{'sprite_count':3,'coding':'%s'}", coding_names[kind]);
        for (unsigned i = 0; i < COUNT; i++) {
            uint8_t pixels[WIDTH * HEIGHT];
            draw_creature(pixels, kind, i);
            expect_picture(result, rd_print("sprites/%04u.png", 2 * i + 1).chars, WIDTH, HEIGHT,
                           pixels);
        }
    }
}

TEST(long_fills_a_short_row_a_padded_partner_and_the_screens_palette) {
    decode_case pair = empty_pair();
    put_and_free(add_row(&pair, 72, 1), BYTES("\xC1\5\xFF\2\6\0\x1A\x1A"));
    pair.companions[1] = (named_file){"MPALETTE.DAT", filled(1, 768)};
    pair.companions[2] = (named_file){"ART01V.PAL", filled(2, 768)};
    buffer row = joined(filled(5, 69), BYTES("\6\6\xFF"));
    const artifact *sprite =
        expect_picture(decode_and_free(pair), "sprites/0001.png", 72, 1, row.data);
    assert_memory_equal(&sprite->palette.colors[CLEAR], "\x08\x08\x08\0", 4);
    buffer_free(&row);
}

TEST(damage_costs_one_sprite) {
    decode_case pair = creatures(SIMPLE);
    pair.companions[0].bytes.data[2] = WIDTH + 1;
    const harness_result *result = decode_and_free(pair);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "sprite 1 is damaged");
    expect_facts(result, "info.json", "{'sprite_count':2}");
    pair = creatures(PLANAR);
    pair.bytes.size -= 7;
    expect_error(decode_and_free(pair), STATUS_PARTIAL, RD_TRUNCATED, "inside a row");
    expect_padding_ignored(creatures(RUNS));
}

TEST(a_lone_zero_is_a_sprite_that_was_left_out) {
    decode_case pair = creatures(SIMPLE);
    put_u8(add_row(&pair, WIDTH, HEIGHT), 0);
    put_u8(add_row(&pair, 0, 0), 0x8F);
    put_u8(add_row(&pair, WIDTH, HEIGHT), 0);
    const harness_result *result = decode_and_free(pair);
    expect_ok(result, "bullfrog-sprites");
    expect_facts(result, "info.json", "{'sprite_count':3}");
}

TEST(it_needs_its_own_partner) {
    decode_case pair = creatures(RUNS);
    pair.companions[0].name = "OTHER.DAT";
    expect_error(decode_and_free(pair), STATUS_FAILED, RD_MISSING_COMPANION, "ART02V.DAT");
    pair = creatures(RUNS);
    memset(pair.companions[0].bytes.data, 'x', pair.companions[0].bytes.size);
    expect_error(decode_and_free(pair), STATUS_FAILED, RD_CORRUPT, "fits this table");
}

TEST(offsets_must_rise_from_the_start) {
    expect_unknown(decode_named("A.TAB", BYTES("\0\0\0\0\0\0\3\0\0\0\1\1")));
    expect_unknown(decode_named("A.TAB", BYTES("\0\0\0\0\0\0\2\0\0\0\1\1\2\0\0\0\1\1")));
    expect_unknown(decode_named("A.TAB", filled(0, 60)));
}

CORPUS(bullfrog_sprites) {
    add_file(out, NULL, "bullfrog/MPALETTE.DAT", art_palette_bytes());
    for (coding kind = PLANAR; kind <= RUNS; kind++) {
        decode_case pair = creatures(kind);
        add_file(out, NULL, rd_print("bullfrog/ART%d.DAT", kind).chars, pair.companions[0].bytes);
        add_file(out, "bullfrog-sprites", rd_print("bullfrog/ART%d.TAB", kind).chars, pair.bytes);
    }
}
