#include "westwood.h"

enum { WIDTH = 16, HEIGHT = 12, COUNT = 2, COLORS = 1, NOT_PACKED = 2, COLOR_COUNT = 4 };

static buffer sprite(unsigned flags, unsigned width, unsigned height, buffer colors, buffer runs) {
    size_t unpacked_size = runs.size;
    buffer body = joined(colors, flags & NOT_PACKED ? runs : westwood_packed(runs));
    buffer out = {0};
    put_le16(&out, flags);
    put_u8(&out, height);
    put_le16(&out, width);
    put_u8(&out, height);
    put_le16(&out, 10 + body.size);
    put_le16(&out, unpacked_size);
    return joined(out, body);
}

static buffer creature(void) {
    uint8_t pixels[WIDTH * HEIGHT];
    art_sprite(pixels, WIDTH, HEIGHT, 0, 0);
    buffer runs = {0};
    for (size_t i = 0; i < sizeof pixels; i++) {
        if (pixels[i] == 0 && i > 0 && pixels[i - 1] == 0) {
            runs.data[runs.size - 1]++;
        } else {
            put_u8(&runs, pixels[i]);
            put_fill(&runs, 1, pixels[i] == 0);
        }
    }
    return sprite(0, WIDTH, HEIGHT, (buffer){0}, runs);
}

/* The creature and another sprite. */
static buffer shp(bool is_wide, buffer second) {
    buffer first = creature();
    size_t start = is_wide ? 4 * (COUNT + 1) : 2 + 2 * (COUNT + 1);
    const size_t offsets[] = {start, start + first.size, start + first.size + second.size};
    buffer out = {0};
    put_le16(&out, COUNT);
    for (size_t i = 0; i <= COUNT; i++) {
        (is_wide ? put_le32 : put_le16)(&out, offsets[i]);
    }
    return joined(joined(out, first), second);
}

static buffer two_colored(unsigned width, buffer runs) {
    return sprite(COLORS | COLOR_COUNT | NOT_PACKED, width, 2, BYTES("\3-ab"), runs);
}

TEST(both_tables_and_both_lists_of_colours_are_read) {
    uint8_t pixels[WIDTH * HEIGHT];
    art_sprite(pixels, WIDTH, HEIGHT, 0, 0);
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        buffer runs = BYTES("\2\0\2\1");
        buffer second =
            is_wide ? two_colored(2, runs) : sprite(COLORS, 2, 2, BYTES("-abcdefghijklmno"), runs);
        const harness_result *result = decode_named("A", shp(is_wide, second));
        expect_ok(result, "westwood-shp");
        const artifact *first = expect_picture(result, "sprites/000.png", WIDTH, HEIGHT, pixels);
        assert_int_equal(first->palette.colors[0].alpha, 0);
        expect_picture(result, "sprites/001.png", 2, 2, (const uint8_t *)"b\0\0a");
        expect_facts(result, "info.json", "{'sprite_count':2}");
    }
}

static void expect_second_lost(buffer second, const char *words) {
    const harness_result *result = decode_named("A", shp(false, second));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, words);
    expect_facts(result, "info.json", "{'sprite_count':1}");
}

TEST(damage_costs_one_sprite) {
    expect_second_lost(two_colored(2, BYTES("\1\1\1\3")), "sprite 1: it uses a colour");
    expect_second_lost(two_colored(2, BYTES("\1\1\1")), "do not add up");
    expect_second_lost(two_colored(2, BYTES("\1\0\4")), "do not add up");
    expect_second_lost(two_colored(641, BYTES("\1")), "641 pixels wide");
    expect_second_lost(with_byte(creature(), 5, HEIGHT + 1), "header");
}

TEST(the_table_must_span_the_file) {
    expect_unknown(decode_named("A.SHP", followed_by(shp(true, creature()), 'x', 1)));
    expect_cuts_noticed((decode_case){.name = "A", .bytes = shp(true, creature())});
    expect_padding_ignored((decode_case){.name = "A", .bytes = shp(false, creature())});
}

CORPUS(westwood_shp) {
    add_file(out, NULL, "westwood/IBM.PAL", art_palette_bytes());
    add_file(out, "westwood-shp", "westwood/CREATURE.SHP", shp(false, creature()));
    add_seed(out, "westwood-shp", "seeds/WIDE.SHP", NULL, shp(true, two_colored(1, BYTES("\1\2"))));
}
