#include "encoders/yoshi/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { EUROPE = 2, TABLE = 0x400 };

static buffer small_image(const char *title, unsigned slots) {
    return yoshi_encode_image((yoshi_image_plan){
        .title = title, .region = EUROPE, .pointer_table = TABLE, .slots = slots});
}

static const harness_result *decode_image(buffer image, const char *options) {
    return decode_and_free((decode_case){
        .name = "game.sfc", .bytes = image, .format = "yoshi-rom", .options = options});
}

TEST(a_full_image_gives_every_level) {
    buffer image = small_image(NULL, YOSHI_SLOTS);
    const harness_result *result = decode((decode_case){"game.bin", image, .once = true});
    expect_ok(result, "yoshi-rom");
    assert_int_equal(result->artifact_count, 1 + 4 * YOSHI_SLOTS);
    expect_facts(result, "info.json",
                 "{'title': 'YOSHI\\u0027S ISLAND', 'region': 2, 'revision': 0,"
                 " 'copier_header': false, 'pointer_table': 1024, 'level_count': 222}");
    expect_facts(result, "levels/DD/level.json", "{'header': {'music': 7}, 'sprite_count': 1}");
    assert_null(json_object_get(expect_json(result, "levels/38/level.json"), "header"));
    buffer_free(&image);
}

TEST(streams_come_back_from_random_places_in_both_kinds_of_bank) {
    rng random = {1};
    for (unsigned slot = 0; slot < 8; slot++) {
        buffer image = small_image(NULL, 0);
        put_until(&image, 0, 0x30000);
        unsigned columns = rng_between(&random, 4, 24);
        size_t offset = rng_between(&random, 0x8000, 0x2F000);
        yoshi_place_stream(&image, TABLE, slot, 0, offset, yoshi_landscape_objects(columns, true));
        yoshi_place_stream(&image, TABLE, slot, 1, offset + 0x800,
                           yoshi_landscape_sprites(columns));
        const harness_result *result = decode_image(image, NULL);
        buffer objects = yoshi_landscape_objects(columns, true);
        buffer sprites = yoshi_landscape_sprites(columns);
        expect_bytes(result, rd_print("levels/%02X/objects.bin", slot).chars, objects.data,
                     objects.size);
        expect_bytes(result, rd_print("levels/%02X/sprites.bin", slot).chars, sprites.data,
                     sprites.size);
        buffer_free(&objects);
        buffer_free(&sprites);
    }
}

TEST(known_versions_need_no_search) {
    const yoshi_image_plan plans[] = {
        {.region = 1, .revision = 0, .pointer_table = 0xBF7C3, .slots = 1},
        {.region = 1, .revision = 1, .pointer_table = 0x7E822, .slots = 1},
        {.title = "YOSSY'S ISLAND", .pointer_table = 0xBF77F, .slots = 1},
    };
    for (size_t i = 0; i < RD_COUNT(plans); i++) {
        buffer image = yoshi_encode_image(plans[i]);
        memset(image.data + plans[i].pointer_table - 0x3DC, 0, 0x3DC);
        expect_facts(decode_image(image, NULL), "info.json",
                     "{'pointer_table': %zu, 'level_count': 1}", plans[i].pointer_table);
    }
}

TEST(a_copier_header_is_found_whatever_the_size) {
    buffer image = yoshi_with_copier_header(small_image(NULL, 1));
    put_u8(&image, 0x1A);
    expect_facts(decode((decode_case){.name = "game.smc", .bytes = image}), "info.json",
                 "{'copier_header': true, 'pointer_table': 1024, 'level_count': 1}");
    buffer_free(&image);

    image = small_image(NULL, 1);
    put_fill(&image, 0, 512);
    expect_facts(decode_image(image, NULL), "info.json", "{'copier_header': false}");
}

TEST(the_table_option_opens_a_retitled_game) {
    expect_error(decode_image(small_image("EDITED", 1), NULL), STATUS_FAILED, RD_UNSUPPORTED,
                 "option table");
    expect_facts(decode_image(yoshi_with_copier_header(small_image("EDITED", 1)), "table=0x400"),
                 "info.json", "{'title': 'EDITED', 'copier_header': true, 'level_count': 1}");
    expect_error(decode_image(small_image(NULL, 1), "table=0x7FFF"), STATUS_FAILED, RD_BAD_OPTION,
                 "too short");
}

TEST(an_image_without_its_pointers_fails) {
    buffer image = small_image(NULL, 1);
    memset(image.data, 0, TABLE);
    expect_error(decode_image(image, NULL), STATUS_FAILED, RD_UNSUPPORTED, "were not found");
    image = yoshi_encode_image((yoshi_image_plan){.region = 1, .pointer_table = TABLE});
    expect_error(decode_image(image, NULL), STATUS_FAILED, RD_TRUNCATED, "at 0xBF7C3");
}

TEST(an_image_may_bring_its_own_shapes) {
    buffer image = small_image(NULL, 1);
    yoshi_set_shapes(&image, 0xF7, YOSHI_HIGH);
    yoshi_place_stream(&image, TABLE, 0, 0, 0x3000,
                       BYTES("\0\0\0\0\0\0\0\0\0\0\xF7\0\0\4\xFF\xFF"));
    expect_facts(decode_image(image, NULL), "levels/00/level.json",
                 "{'objects': [{'id': 247, 'width': 1, 'height': 5}]}");
}

TEST(a_terminator_that_belongs_to_the_next_room_is_left_off) {
    buffer image = small_image(NULL, 1);
    yoshi_place_stream(&image, TABLE, 0, 0, 0x3000, BYTES("\0\0\0\0\0\0\0\0\0\0\xFF\xF4"));
    expect_bytes(decode_image(image, NULL), "levels/00/objects.bin",
                 RD_LITERAL("\0\0\0\0\0\0\0\0\0\0\xFF"));
}

TEST(a_bad_pointer_costs_only_its_level) {
    const uint32_t addresses[] = {0x001000, 0x018000, 0x408000, 0x601000};
    for (size_t i = 0; i < RD_COUNT(addresses); i++) {
        buffer image = small_image(NULL, 3);
        yoshi_set_pointer(&image, TABLE, 1, i % 2, addresses[i]);
        const harness_result *result = decode_image(image, NULL);
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "level 01: its address");
        assert_int_equal(result->fault.offset, TABLE + YOSHI_SLOT_SIZE + i % 2 * 3);
        expect_no_artifact(result, "levels/01/level.json");
        expect_facts(result, "info.json", "{'level_count': 2}");
    }
}

TEST(a_damaged_stream_is_reported_with_its_level) {
    buffer image = small_image(NULL, 2);
    image.data[YOSHI_FIRST_STREAM_AT + YOSHI_HEADER_SIZE] = 0xF9;
    const harness_result *result = decode_image(image, NULL);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "level 00: the game has no object F9");
    assert_int_equal(result->fault.offset, YOSHI_FIRST_STREAM_AT + YOSHI_HEADER_SIZE);
    expect_facts(result, "levels/00/level.json", "{'object_count': 0, 'sprite_count': 1}");
    expect_facts(result, "info.json", "{'level_count': 2}");
}

TEST(huge_streams_are_charged_to_the_read_limit) {
    buffer image = small_image(NULL, 1);
    yoshi_set_pointer(&image, TABLE, 0, 1, 0x402000);
    const harness_result *result =
        decode((decode_case){.name = "game.sfc", .bytes = image, .limit = "read=1000000"});
    expect_error(result, STATUS_FAILED, RD_LIMIT, "bytes read");
    buffer_free(&image);
}

TEST(what_follows_the_declared_size_is_unread) {
    enum { SIZE_CODE_AT = 0x7FD7, SIZE = 2 * 1024 * 1024 };
    buffer image = with_byte(small_image(NULL, YOSHI_SLOTS), SIZE_CODE_AT, 11);
    put_until(&image, 0x55, SIZE + 100);
    decode_case input = {"game.smc", yoshi_with_copier_header(image), .once = true};
    expect_unread(decode_and_free(input), 512 + SIZE, 100);
}
