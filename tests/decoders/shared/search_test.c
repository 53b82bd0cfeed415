/* Searching a file from its start for a pattern, and from its end for padding. */
#include "shared/padding.h"
#include "shared/search.h"
#include "support/decode.h"

#define PATTERN "\1\0\1\1\0"

static void decode_matches(rd_job *job) {
    rd_reader in = rd_input(job);
    search_pattern pattern = search_prepare((const uint8_t *)RD_LITERAL(PATTERN));
    rd_node info = rd_facts(job);
    rd_put_number(info, "unpadded", (int64_t)unpadded_size(&in));
    rd_node matches = rd_put_list(info, "matches");
    for (; search_next(&pattern, &in); rd_skip(&in, 1)) {
        rd_put_number(matches, NULL, (int64_t)rd_tell(&in));
    }
    rd_save_facts(info, "info.json");
}

static RD_FORMAT(matches_format, .id = "matches", .decode = decode_matches);
RD_PLUGIN(.name = "test", RD_FORMATS(&matches_format));

static const harness_result *search(buffer file) {
    return decode_with(&RD_ENTRY, (decode_case){.bytes = file, .format = "matches"});
}

TEST(every_match_is_found_whether_it_overlaps_another_or_ends_the_file) {
    rng random = {1};
    for (size_t size = 0; size < 200; size += 7) {
        buffer file = {0};
        while (file.size < size) {
            put_u8(&file, rng_below(&random, 2));
        }
        put_bytes(&file, RD_LITERAL(PATTERN));
        const json_t *matches = json_object_get(expect_json(search(file), "info.json"), "matches");
        size_t count = 0;
        for (size_t at = 0; at <= size; at++) {
            if (memcmp(file.data + at, RD_LITERAL(PATTERN)) == 0) {
                assert_int_equal(json_integer_value(json_array_get(matches, count++)), at);
            }
        }
        assert_int_equal(json_array_size(matches), count);
        buffer_free(&file);
    }
}

TEST(padding_is_any_mix_of_zeros_and_end_of_file_marks) {
    buffer file = {0};
    put_fill(&file, 0, 3000);
    expect_facts(search(file), "info.json", "{'unpadded': 0, 'matches': []}");
    put_text(&file, "data\x1A");
    put_fill(&file, 0, 3000);
    expect_facts(search(file), "info.json", "{'unpadded': 3004}");
    buffer_free(&file);
}
