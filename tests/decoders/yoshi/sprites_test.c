#include "encoders/yoshi/encode.h"
#include "support/decode.h"

static const harness_result *decode_sprites(const void *bytes, size_t size) {
    buffer file = {0};
    put_bytes(&file, bytes, size);
    return decode_and_free((decode_case){.name = "room-spr.bin", .bytes = file});
}

TEST(random_sprites_come_back) {
    rng random = {1};
    for (int round = 0; round < 50; round++) {
        yoshi_sprite sprite = {.id = (uint16_t)rng_below(&random, 0x1FF)};
        sprite.x = rng_byte(&random);
        sprite.y = (uint8_t)rng_below(&random, YOSHI_ROOM_HEIGHT);
        buffer file = {0};
        yoshi_put_sprite(&file, sprite);
        put_fill(&file, YOSHI_TERMINATOR, 2);
        const harness_result *result = decode_sprites(file.data, file.size);
        expect_ok(result, "yoshi-sprites");
        expect_facts(result, "level.json", "{'sprites': [{'id': %u, 'x': %u, 'y': %u}]}", sprite.id,
                     sprite.x, sprite.y);
        expect_facts(result, "level.tmj",
                     "{'layers': [{}, {'objects': [{'name': '%03X', 'x': %d, 'y': %d}]}, {}]}",
                     sprite.id, 16 * sprite.x, 16 * sprite.y);
        buffer_free(&file);
    }
}

TEST(a_single_ff_is_an_ordinary_byte) {
    expect_facts(decode_sprites(RD_LITERAL("\xFF\x02\xFF\xFF\xFF")), "level.json",
                 "{'sprites': [{'id': 255, 'x': 255, 'y': 1}]}");
}

TEST(an_empty_list_gives_only_its_two_keys) {
    const harness_result *result = decode_sprites(RD_LITERAL("\xFF\xFF\x1A\x1A"));
    expect_ok(result, "yoshi-sprites");
    expect_facts(result, "level.json", "{'sprite_count': 0, 'sprites': []}");
    assert_int_equal(json_object_size(expect_json(result, "level.json")), 2);
}

TEST(the_name_decides_for_a_file_that_also_parses_as_a_level) {
    expect_ok(decode_sprites(RD_LITERAL("\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\xFF\xFF")),
              "yoshi-sprites");
}

TEST(a_cut_list_keeps_its_whole_sprites) {
    const harness_result *result = decode_sprites(RD_LITERAL("\1\2\3\4\5"));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "list of sprites");
    expect_facts(result, "level.json", "{'sprite_count': 1}");
    expect_error(decode_sprites(RD_LITERAL("\1\2")), STATUS_FAILED, RD_TRUNCATED, "sprites");
}

TEST(a_list_without_an_end_stops_at_64_kib) {
    buffer file = {0};
    put_fill(&file, 1, YOSHI_STREAM_MAX + 100);
    const harness_result *result =
        decode((decode_case){.bytes = file, .format = "yoshi-sprites", .once = true});
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "no end within 64 KiB");
    assert_int_equal(result->fault.offset, 65535);
    buffer_free(&file);
}
