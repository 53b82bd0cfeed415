#include "encoders/yoshi/encode.h"
#include "support/decode.h"
#include "support/variants.h"

/* Tile set 0, with no spare bit set. */
#define HEADER "\0\0\0\0\0\0\0\0\0\0"
#define IN_PLACE(text) ((buffer){.data = (uint8_t[]){text}, .size = sizeof(text) - 1})

static const harness_result *decode_level(buffer bytes) {
    return decode((decode_case){.name = "level.dat", .bytes = bytes, .format = "yoshi-level"});
}

static json_int_t field(const json_t *level, const char *list, size_t index, const char *key) {
    const json_t *value = json_object_get(json_array_get(json_object_get(level, list), index), key);
    assert_non_null(value);
    return json_integer_value(value);
}

static int16_t random_size(rng *random) {
    int size = (int)rng_between(random, 2, 128);
    return (int16_t)(rng_chance(random, 30) ? -size : size);
}

static yoshi_object random_object(rng *random) {
    yoshi_object object = {.id = (uint8_t)rng_between(random, 1, 0xF6), .width = 1, .height = 1};
    object.x = rng_byte(random);
    object.y = (uint8_t)rng_below(random, YOSHI_ROOM_HEIGHT);
    if (yoshi_stock_shapes[object.id] != YOSHI_HIGH) {
        object.width = random_size(random);
    }
    if (yoshi_stock_shapes[object.id] != YOSHI_WIDE) {
        object.height = random_size(random);
    }
    return object;
}

TEST(random_objects_come_back) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng random = {seed};
        yoshi_object objects[40];
        size_t count = rng_between(&random, 1, RD_COUNT(objects));
        buffer file = {0};
        put_fill(&file, 0, YOSHI_HEADER_SIZE);
        for (size_t i = 0; i < count; i++) {
            objects[i] = random_object(&random);
            yoshi_put_object(&file, objects[i]);
        }
        put_fill(&file, YOSHI_TERMINATOR, 2);
        const harness_result *result = decode((decode_case){.name = "a-obj.bin", .bytes = file});
        expect_ok(result, "yoshi-level");
        expect_facts(result, "level.json", "{'object_count': %zu, 'exits': []}", count);
        const json_t *level = expect_json(result, "level.json");
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(field(level, "objects", i, "id"), objects[i].id);
            assert_int_equal(field(level, "objects", i, "x"), objects[i].x);
            assert_int_equal(field(level, "objects", i, "y"), objects[i].y);
            assert_int_equal(field(level, "objects", i, "width"), objects[i].width);
            assert_int_equal(field(level, "objects", i, "height"), objects[i].height);
        }
        buffer_free(&file);
    }
}

TEST(header_fields_cross_byte_boundaries) {
    expect_facts(decode_level(IN_PLACE("\x08\x8C\x85\x30\xE4\x09\xA5\x9A\x7E\xE0\xFF\xFF")),
                 "level.json",
                 "{'header': {'background_color': 1, 'bg1_tileset': 1, 'bg1_palette': 3,"
                 " 'bg2_tileset': 4, 'bg2_palette': 10, 'bg3_tileset': 24, 'bg3_palette': 28,"
                 " 'sprite_tileset': 64, 'sprite_palette': 9, 'level_mode': 20,"
                 " 'animation_tileset': 44, 'animation_palette': 26, 'bg_scrolling': 15,"
                 " 'music': 13, 'item_memory': 3}}");
}

TEST(objects_become_rectangles_that_reach_either_way) {
    const harness_result *result = decode_level(IN_PLACE(HEADER "\x01\x12\x34\xFE\x01"
                                                                "\x00\x70\x00\xDA\xFF\xFF"));
    expect_facts(result, "level.json",
                 "{'objects': [{'id': 1, 'x': 36, 'y': 19, 'width': -3, 'height': 2},"
                 " {'id': 0, 'x': 0, 'y': 112, 'extended_id': 218}]}");
    expect_facts(result, "level.tmj",
                 "{'width': 256, 'height': 128, 'layers': [{'name': 'objects', 'objects': ["
                 "{'name': '01', 'x': 544, 'y': 304, 'width': 48, 'height': 32},"
                 " {'name': '00.DA', 'x': 0, 'y': 1792, 'width': 16, 'height': 16}]},"
                 " {'name': 'sprites'}, {'name': 'exits'}]}");
}

TEST(tile_set_2_has_no_negative_widths) {
    expect_facts(decode_level(IN_PLACE("\x01\0\0\0\0\0\0\0\0\0\x01\0\0\x9F\xFF\xFF\xFF")),
                 "level.json", "{'objects': [{'width': 160, 'height': -2}]}");
}

TEST(exits_lead_to_levels_or_mini_games) {
    const harness_result *result =
        decode_level(IN_PLACE(HEADER "\xFF\x75\xDD\3\4\5\x00\xDE\6\7\x08\xFF"));
    expect_facts(result, "level.json",
                 "{'exits': [{'screen': 117, 'level': 221, 'x': 3, 'y': 4, 'entrance': 5},"
                 " {'screen': 0, 'minigame': 0, 'x': 6, 'y': 7, 'return_level': 8}]}");
    expect_facts(result, "level.tmj",
                 "{'layers': [{}, {}, {'objects': ["
                 "{'name': '75', 'x': 1280, 'y': 1792, 'width': 256, 'height': 256}, {}]}]}");
}

TEST(exits_need_no_terminator_of_their_own) {
    const buffer files[] = {IN_PLACE(HEADER "\xFF"), IN_PLACE(HEADER "\xFF\x80"),
                            IN_PLACE(HEADER "\xFF\0\0\0\0\0\0")};
    for (size_t i = 0; i < RD_COUNT(files); i++) {
        const harness_result *result = decode_level(files[i]);
        expect_ok(result, "yoshi-level");
        expect_facts(result, "level.json", "{'exit_count': 0}");
    }
}

TEST(the_opening_scene_has_no_header) {
    buffer file = IN_PLACE("\0\x70\0\1\0\x70\1\2\0\x70\2\3\0\x70\3\4\xFF\xFF");
    const decode_case cases[] = {{.name = "level-38-obj.bin", .bytes = file},
                                 {"intro", file, .format = "yoshi-level", .options = "header=0"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        const harness_result *result = decode(cases[i]);
        expect_ok(result, "yoshi-level");
        expect_facts(result, "level.json", "{'object_count': 4}");
        assert_null(json_object_get(expect_json(result, "level.json"), "header"));
    }
}

TEST(sprites_come_from_the_companion) {
    decode_case input = {.name = "A-OBJ.BIN", .bytes = IN_PLACE(HEADER "\0\0\0\1\xFF\xFF\x1A")};
    const harness_result *result = decode(input);
    expect_ok(result, "yoshi-level");
    expect_missing(result, "A-spr.bin");
    assert_null(json_object_get(expect_json(result, "level.json"), "sprites"));

    input.companions[0] = (named_file){"a-spr.bin", IN_PLACE("\x64\x03\x09\xFF\xFF")};
    expect_facts(decode(input), "level.json", "{'sprites': [{'id': 356, 'x': 9, 'y': 1}]}");

    input.companions[0].bytes.size--;
    expect_error(decode(input), STATUS_PARTIAL, RD_TRUNCATED, "A-spr.bin is damaged at offset 3");
}

TEST(without_its_name_a_level_must_be_flawless) {
    const buffer strangers[] = {
        IN_PLACE(HEADER "\xFF\0\0\0\0\0\xFF"),               /* no object */
        IN_PLACE("\0\0\0\0\0\0\0\0\0\1\0\0\0\1\xFF\xFF"),    /* a spare bit */
        IN_PLACE(HEADER "\0\0\0\0\0\0\0\0\xFF"),             /* nothing but zeros */
        IN_PLACE(HEADER "\0\x80\0\1\xFF\xFF"),               /* an object below the room */
        IN_PLACE(HEADER "\0\0\0\1\xFF\0\0\0\x80\0\xFF"),     /* an exit to below the room */
        IN_PLACE(HEADER "\0\0\0\1\xFF\xFF\xFF"),             /* a byte too many */
        IN_PLACE(HEADER "\0\0\0\1\xF7\0\0\0\xFF\xFF"),       /* no such id */
        IN_PLACE(HEADER "\0\0\0\0\xFF\0\0\0\0\0\0\0\0\0\0"), /* a lone FF among zeros */
    };
    for (size_t i = 0; i < RD_COUNT(strangers); i++) {
        expect_unknown(decode((decode_case){.name = "stranger", .bytes = strangers[i]}));
    }
}

TEST(damage_keeps_the_whole_records_before_it) {
    const struct {
        buffer file;
        rd_error kind;
        const char *words;
        uint64_t offset;
    } cases[] = {
        {IN_PLACE(HEADER "\0\0\0\1\1\0\0\0"), RD_TRUNCATED, "list of objects", 14},
        {IN_PLACE(HEADER "\0\0\0\1\xF7\0\0\0\xFF"), RD_CORRUPT, "no object F7", 14},
        {IN_PLACE(HEADER "\0\0\0\1\xFF\1\2"), RD_TRUNCATED, "list of exits", 15},
        {IN_PLACE(HEADER "\0\0\0\1\xFF\xFF\1"), RD_CORRUPT, "goes on after", 16},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        const harness_result *result =
            decode((decode_case){.name = "a-obj.bin", .bytes = cases[i].file});
        expect_error(result, STATUS_PARTIAL, cases[i].kind, cases[i].words);
        assert_int_equal(result->fault.offset, cases[i].offset);
        expect_facts(result, "level.json", "{'object_count': 1, 'exit_count': 0}");
    }
    expect_error(decode_level(IN_PLACE("\0\0\0")), STATUS_FAILED, RD_TRUNCATED, "header");
}

TEST(without_its_name_a_level_must_also_be_likely) {
    const buffer strangers[] = {
        IN_PLACE(HEADER "\x02\x70\xF1\x01\xFF\xFF"),     /* an object that reaches below the room */
        IN_PLACE(HEADER "\x0D\0\x01\xFE\xFF\xFF"),       /* and one that leaves it on the left */
        IN_PLACE(HEADER "\0\0\0\1\0\0\0\2\xFF\xFF"),     /* two in the corner */
        IN_PLACE(HEADER "\0\0\0\1\xFF\0\1\2\3\x10\xFF"), /* no such entrance */
        IN_PLACE(HEADER "\0\0\0\1\xFF\0\xEE\2\3\4\xFF"), /* no such mini-game */
    };
    for (size_t i = 0; i < RD_COUNT(strangers); i++) {
        expect_unknown(decode((decode_case){.name = "GLYPH", .bytes = strangers[i]}));
        expect_ok(decode((decode_case){.name = "a-obj.bin", .bytes = strangers[i]}), "yoshi-level");
    }
    expect_ok(
        decode_named("ROOM", BYTES(HEADER "\x02\x70\xE1\x01\x0D\0\x02\xFE\xFF\0\1\2\3\x0A\xFF")),
        "yoshi-level");
}
