#include "art.h"

static buffer bands(unsigned half_width) {
    return with_sauce(band_cells(20, 4), (sauce_fields){.data_type = 5, .file_type = half_width});
}

TEST(sauce_gives_the_width_of_bare_cells) {
    const harness_result *result = decode_named("A", bands(10));
    expect_ok(result, "binary-text");
    expect_facts(result, "info.json", "{'columns': 20, 'rows': 4}");
    expect_cells(result, band_cells(20, 4));
    expect_facts(decode_named("A", bands(0)), "info.json", "{'columns': 160, 'rows': 1}");
}

TEST(the_last_row_is_filled_up) {
    decode_case input = {.name = "A",
                         .bytes = BYTES("a\1b\2c\3\x1A"),
                         .format = "binary-text",
                         .options = "columns=2"};
    expect_cells(decode_and_free(input), BYTES("a\1b\2c\3 \7"));
}

TEST(comments_that_are_counted_but_absent_cost_no_cells) {
    buffer file = bands(10);
    file.data[file.size - SAUCE_SIZE + SAUCE_COMMENT_COUNT_AT] = 1;
    expect_cells(decode_named("A", file), band_cells(20, 4));
}

CORPUS(binary_text) {
    add_file(out, "binary-text", "BANDS.BIN", bands(10));
    add_seed(out, "binary-text", "seeds/WIDE.BIN", NULL, bands(0));
}
