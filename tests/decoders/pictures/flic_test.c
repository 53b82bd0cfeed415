#include "support/carving.h"
#include "support/kit.h"

enum { FLI = 0xAF11, FLC = 0xAF12, WIDTH = 40, HEIGHT = 24, SIZE = WIDTH * HEIGHT, FRAMES = 3 };
enum { COLORS = 4, PAIRS = 7, VGA_COLORS = 11, CHANGES = 12, BLACK = 13, RUNS = 15, PLAIN = 16 };

static buffer chunk(unsigned type, buffer body) {
    buffer out = {0};
    put_le32(&out, body.size + 6);
    put_le16(&out, type);
    return joined(out, body);
}

static buffer frame(unsigned count, buffer chunks) {
    return chunk(0xF1FA, joined(with_le16(filled(0, 10), 0, (uint16_t)count), chunks));
}

static buffer flic(unsigned kind, unsigned count, unsigned width, unsigned height, buffer blocks) {
    buffer out = {0};
    put_le32(&out, 128 + blocks.size);
    const unsigned fields[] = {kind, count, width, height, 8, 3, 5};
    for (size_t i = 0; i < RD_COUNT(fields); i++) {
        put_le16(&out, fields[i]);
    }
    put_until(&out, 0, 128);
    return joined(out, blocks);
}

static buffer runs(const uint8_t *pixels) {
    buffer out = {0};
    for (size_t at = 0, count = 0; at < SIZE; at += count) {
        put_fill(&out, 0, at % WIDTH == 0);
        for (count = 1; (at + count) % WIDTH != 0 && pixels[at + count] == pixels[at];) {
            count++;
        }
        put_u8(&out, count > 1 ? count : 0xFF);
        put_u8(&out, pixels[at]);
    }
    return chunk(RUNS, out);
}

/* A packet for each unit of one or two pixels that differs. */
static buffer changes(const uint8_t *before, const uint8_t *after, size_t unit) {
    buffer out = filled(0, unit == 1 ? 2 : 0);
    put_le16(&out, HEIGHT);
    for (size_t row = 0; row < SIZE; row += WIDTH) {
        size_t count_at = out.size;
        put_fill(&out, 0, unit);
        for (size_t at = row, done = row; at < row + WIDTH; at += unit) {
            if (memcmp(before + at, after + at, unit) != 0) {
                put_u8(&out, at - done);
                put_u8(&out, at % 3 == 0 ? 1 : 0xFF);
                put_bytes(&out, after + at, unit);
                out.data[count_at]++;
                done = at + unit;
            }
        }
    }
    return chunk(unit == 1 ? CHANGES : PAIRS, out);
}

static buffer sunrise(unsigned kind) {
    uint8_t scenes[FRAMES][SIZE];
    for (unsigned i = 0; i < FRAMES; i++) {
        art_scene(scenes[i], WIDTH, HEIGHT, i);
    }
    buffer levels =
        joined(BYTES("\1\0\0\0"), kind == FLI ? art_palette_bytes() : art_palette_rgb());
    buffer blocks = kind == FLC ? chunk(0xF100, filled(0, 10)) : (buffer){0};
    buffer colors = chunk(kind == FLI ? VGA_COLORS : COLORS, levels);
    put_and_free(&blocks, frame(2, joined(colors, runs(scenes[0]))));
    for (unsigned i = 1; i <= FRAMES; i++) {
        put_and_free(&blocks,
                     frame(1, changes(scenes[i - 1], scenes[i % FRAMES], kind == FLI ? 1 : 2)));
    }
    return flic(kind, FRAMES, WIDTH, HEIGHT, blocks);
}

/* One frame of 3x2 pixels. */
static buffer tiny(unsigned type, buffer body) {
    return flic(FLC, 1, 3, 2, frame(1, chunk(type, body)));
}

/* Plain pixels with Animator's short size, a thumbnail, a delay of its own, and then black. */
static buffer oddities(void) {
    buffer plain = with_le16(chunk(PLAIN, BYTES("abcdef")), 0, 10);
    buffer first = with_le16(frame(2, joined(plain, chunk(18, BYTES("xx")))), 8, 33);
    buffer black = frame(1, chunk(BLACK, (buffer){0}));
    return with_le16(with_le16(flic(FLC, 2, 3, 2, joined(first, black)), 38, 2), 40, 1);
}

static buffer odd_pairs(void) {
    return tiny(PAIRS, BYTES("\1\0\xFF\xFFz\x80\1\0\0\1ab"));
}

static buffer damaged(unsigned number) {
    switch (number) {
    case 0:
        return tiny(RUNS, BYTES("\0\4a"));
    case 1:
        return tiny(CHANGES, BYTES("\2\0\1\0\0"));
    case 2:
        return tiny(CHANGES, BYTES("\0\0\1\0\1\2\2ab"));
    case 3:
        return tiny(PAIRS, BYTES("\1\0\xFE\xFF\0\0"));
    default:
        return tiny(COLORS, BYTES("\1\0\xFF\2abcdef"));
    }
}

TEST(both_kinds_come_back_without_their_ring_frame) {
    for (unsigned kind = FLI; kind <= FLC; kind++) {
        const harness_result *result = decode_named("A", sunrise(kind));
        expect_ok(result, "flic");
        for (unsigned i = 0; i < FRAMES; i++) {
            uint8_t pixels[SIZE];
            art_scene(pixels, WIDTH, HEIGHT, i);
            expect_picture(result, rd_print("frames/%04u.png", i).chars, WIDTH, HEIGHT, pixels);
        }
        expect_facts(result, "info.json", "{'kind':'%s','frames':[{'delay_ms':%d},{},{}]}",
                     kind == FLI ? "fli" : "flc", kind == FLI ? 71 : 5);
    }
}

TEST(oddities_of_real_writers_are_no_damage) {
    const harness_result *result = decode_named("A", oddities());
    expect_ok(result, "flic");
    const artifact *first = expect_bytes(result, "frames/0000.png", RD_LITERAL("abcdef"));
    assert_int_equal(first->shape.frame_ms, 33);
    assert_int_equal(first->shape.aspect.height, 2);
    expect_bytes(result, "frames/0001.png", RD_LITERAL("\0\0\0\0\0\0"));
    expect_ok(decode_named("A", cut_by(tiny(RUNS, BYTES("\0\3a\0\3b\0")), 1)), "flic");
}

TEST(pairs_reach_the_last_pixel_of_an_odd_row) {
    expect_bytes(decode_named("A", odd_pairs()), "frames/0000.png", RD_LITERAL("\0\0\0abz"));
    buffer halves = tiny(PAIRS, BYTES("\2\0\1\0\0\2abcd\1\0\0\xFExy"));
    expect_bytes(decode_named("A", halves), "frames/0000.png", RD_LITERAL("abcxyx"));
}

TEST(damage_is_named) {
    for (unsigned i = 0; i <= 4; i++) {
        expect_error(decode_named("A", damaged(i)), STATUS_FAILED, RD_CORRUPT,
                     i < 4 ? "outside the picture" : "beyond the palette");
    }
    expect_error(decode_named("A", with_byte(sunrise(FLC), 12, 16)), STATUS_FAILED, RD_UNSUPPORTED,
                 "16 bits");
    const harness_result *result = decode_named("A", with_le16(sunrise(FLI), 6, 60000));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_facts(result, "info.json", "{'frame_count':4}");
}

TEST(a_small_file_cannot_ask_for_endless_screens) {
    buffer blocks = {0};
    for (unsigned i = 0; i < 9; i++) {
        put_and_free(&blocks, frame(0, (buffer){0}));
    }
    decode_case input = {.name = "A", .bytes = flic(FLC, 9, 4096, 4096, blocks)};
    input.encoded = input.once = true;
    expect_error(decode_and_free(input), STATUS_PARTIAL, RD_LIMIT, "more than 4 frames");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = sunrise(FLC)});
}

TEST(only_a_whole_flic_is_carved) {
    for (unsigned kind = FLI; kind <= FLC; kind++) {
        buffer whole = sunrise(kind);
        expect_carved(whole, kind == FLI ? "fli" : "flc", whole.size);
    }
    expect_carved(cut_by(sunrise(FLI), 9), "fli", 0);
    expect_carved(with_le16(sunrise(FLI), 6, 9), "fli", 0);
    expect_carved(with_byte(sunrise(FLI), 132, 1), "fli", 0);
    expect_carved_behind(sunrise(FLC), "flic", "flc");
}

CORPUS(flic) {
    add_file(out, "flic", "SUNRISE.FLI", sunrise(FLI));
    add_file(out, "flic", "SUNRISE.FLC", sunrise(FLC));
    add_seed(out, "flic", "seeds/ODD.FLC", NULL, oddities());
    add_seed(out, "flic", "seeds/PAIRS.FLC", NULL, odd_pairs());
    add_seed(out, "flic", "seeds/HALF.FLC", NULL, tiny(PAIRS, BYTES("\1\0\1\0\0\xFExy")));
    add_seed(out, "flic", "seeds/VGA.FLI", NULL, flic(FLI, 1, 320, 200, frame(0, (buffer){0})));
    for (unsigned i = 0; i <= 4; i++) {
        add_seed(out, "flic", rd_print("seeds/BAD%u.FLC", i).chars, NULL, damaged(i));
    }
}
