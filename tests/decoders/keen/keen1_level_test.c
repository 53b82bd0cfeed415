#include "keen1_fixture.h"

enum { COLUMNS = 21, ROWS = 9, PLANE_SIZE = 384, TAG = 0xFEFE };

static buffer in_runs(buffer words) {
    buffer out = {0};
    put_le32(&out, words.size);
    for (size_t at = 0, count = 0; at < words.size; at += 2 * count) {
        uint16_t word = rd_le16(words.data + at);
        for (count = 1;
             at + 2 * count < words.size && rd_le16(words.data + at + 2 * count) == word;) {
            count++;
        }
        if (count > 1) {
            put_le16(&out, TAG);
            put_le16(&out, count);
        }
        put_le16(&out, word);
    }
    buffer_free(&words);
    return out;
}

/* It has one sprite, 255 at 2, 1. */
static buffer level(void) {
    buffer words = with_le16(with_le16(filled(0, 32 + 2 * PLANE_SIZE), 0, COLUMNS), 2, ROWS);
    set_le16(&words, 4, 2);
    set_le16(&words, 14, PLANE_SIZE);
    for (unsigned i = 0; i < COLUMNS * ROWS; i++) {
        set_le16(&words, 32 + 2 * i, art_level(i % COLUMNS, i / COLUMNS, ROWS));
    }
    return in_runs(with_le16(words, 32 + PLANE_SIZE + 2 * (COLUMNS + 2), 255));
}

static decode_case with_latch(buffer latch) {
    return (decode_case){.name = "LEVEL01.CK1",
                         .bytes = level(),
                         .companions = {{"EGAHEAD.CK1", head_file(3)}, {"EGALATCH.CK1", latch}}};
}

TEST(a_lone_level_gives_its_layers_under_any_name) {
    const harness_result *result = decode_named("A.B", level());
    expect_ok(result, "keen1-level");
    expect_missing(result, "EGALATCH.B");
    const json_t *map = expect_json(result, "map.tmj");
    for (unsigned i = 0; i < COLUMNS * ROWS; i++) {
        unsigned x = i % COLUMNS;
        unsigned y = i / COLUMNS;
        assert_int_equal(map_cell(map, "tiles", x, y), art_level(x, y, ROWS) + 1);
        assert_int_equal(map_cell(map, "sprites", x, y), x == 2 && y == 1 ? 65537 + 255 : 0);
    }
}

TEST(the_latch_gives_it_a_picture) {
    const harness_result *result = decode_and_free(with_latch(latch_file(true)));
    buffer pixels = latch_pixels();
    expect_region(expect_picture(result, "map.png", 16 * COLUMNS, 16 * ROWS, NULL), 16, 128, 16, 16,
                  pixels.data + TILES_PIXEL + 256 * art_level(1, 8, ROWS));
    buffer_free(&pixels);
}

TEST(the_map_outlives_a_damaged_latch) {
    const harness_result *result = decode_and_free(with_latch(cut_to(latch_file(true), 40)));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "EGALATCH.CK1");
    expect_artifact(result, "map.tmj");
    expect_no_artifact(result, "map.png");
}

TEST(a_header_that_disagrees_is_no_level) {
    expect_unknown(decode_named("A", with_le16(level(), 4, COLUMNS + 1)));
    decode_case forced = {.name = "A", .bytes = with_le16(level(), 8, 3), .format = "keen1-level"};
    expect_error(decode_and_free(forced), STATUS_FAILED, RD_CORRUPT, "does not fit");
}

TEST(a_levels_end_is_known) {
    expect_ends_checked((decode_case){.name = "LEVEL01.CK1", .bytes = level()});
}

CORPUS(keen1_level) {
    add_file(out, "keen1-level", "early/LEVEL01.CK1", level());
    add_seed(out, "keen1-level", "early-seeds/LEVEL01.CK5", NULL, level());
    add_seed(out, "keen1-level", "early-seeds/PLANES", NULL, with_le16(level(), 8, 3));
    add_seed(out, "keen1-level", "early-seeds/SIZE", NULL, with_le16(level(), 0, 3));
}
