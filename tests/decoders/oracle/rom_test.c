#include "encoders/oracle/cartridge.h"
#include "support/decode.h"

static const oracle_plan seasons = {.game = ORACLE_SEASONS, .region = 'E', .seed = 1};
static const oracle_plan ages = {.game = ORACLE_AGES, .region = 'J', .seed = 2};

static oracle_world world;

static oracle_image random_image(oracle_plan plan) {
    rng random = {plan.seed};
    oracle_random_world(&world, &random);
    return oracle_build(&world, plan);
}

/* Leaves out the pictures of maps, and frees the image. */
static const harness_result *decode_rom(oracle_image image, const char *options) {
    return decode_and_free((decode_case){
        .name = "a.bin", .bytes = image.bytes, .options = options, .no_render = true});
}

static uint8_t *table_of(const oracle_image *image, oracle_table table) {
    return image->bytes.data + image->tables[table];
}

static uint8_t *list_of(const oracle_image *image, oracle_table table, unsigned index) {
    return image->bytes.data + oracle_list_offset(image, table, index);
}

static void set_pointer(oracle_image *image, oracle_table table, unsigned index, uint32_t offset) {
    set_le16(&image->bytes, image->tables[table] + 2 * index, oracle_address(offset));
}

/* Moves one of a table's lists to the last bytes of its bank. */
static void end_bank_with(oracle_image *image, oracle_table table, unsigned index,
                          const char *bytes, size_t size) {
    uint32_t start = (image->tables[table] | (ORACLE_BANK_SIZE - 1)) + 1 - (uint32_t)size;
    memcpy(image->bytes.data + start, bytes, size);
    set_pointer(image, table, index, start);
}

static rd_color true_color(unsigned season, unsigned index) {
    uint8_t levels[3];
    for (unsigned i = 0; i < 3; i++) {
        levels[i] = (uint8_t)((world.colors[season][index] >> (5 * i) & 31) * 33 / 4);
    }
    return (rd_color){levels[0], levels[1], levels[2], 255};
}

static void expect_metatile(const artifact *picture, unsigned column, unsigned row,
                            unsigned number) {
    uint8_t pixels[ORACLE_METATILE_PIXELS];
    for (unsigned i = 0; i < sizeof pixels; i++) {
        pixels[i] = oracle_reference_pixel(&world, number, i % 16, i / 16);
    }
    expect_region(picture, 16 * column, 16 * row, 16, 16, pixels);
}

static void expect_sheet(const harness_result *result, const char *name, unsigned season) {
    const artifact *sheet = expect_picture(result, name, 256, 256, NULL);
    for (unsigned number = 0; number < ORACLE_METATILES; number++) {
        expect_metatile(sheet, number % 16, number / 16, number);
    }
    assert_int_equal(sheet->palette.count, ORACLE_COLORS);
    for (unsigned index = 0; index < ORACLE_COLORS; index++) {
        rd_color color = true_color(season, index);
        assert_memory_equal(&sheet->palette.colors[index], &color, sizeof color);
    }
}

static void expect_fields(const harness_result *result, const char *name) {
    const json_t *map = expect_json(result, name);
    for (unsigned y = 0; y < 128; y++) {
        for (unsigned x = 0; x < 160; x++) {
            assert_int_equal(map_cell(map, "tiles", x, y),
                             world.fields[y / 8 * 16 + x / 10][y % 8 * 10 + x % 10] + 1);
        }
    }
}

static void expect_tables(const harness_result *result, const oracle_image *image,
                          const char *way) {
    for (oracle_table table = 0; table < ORACLE_TABLE_COUNT; table++) {
        expect_facts(result, "info.json", "{'tables': {'%s': {'offset': %u, 'found_by': '%s'}}}",
                     oracle_table_name(table), image->tables[table], way);
    }
}

TEST(worlds_come_back_wherever_their_tables_have_moved) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        bool is_ages = seed % 2;
        oracle_image image = random_image((oracle_plan){.game = (oracle_game)is_ages,
                                                        .region = "EJPX"[seed / 2],
                                                        .seed = seed,
                                                        .has_narrow_copies = seed % 3 == 0});
        const harness_result *result = decode_rom(image, NULL);
        expect_ok(result, "oracle-rom");
        expect_tables(result, &image, "code");
        expect_facts(result, "info.json",
                     "{'game': '%s', 'region': '%s', 'groups': [0, 4],"
                     " 'dungeons': [{'group': 4, 'floors': 2, 'base_floor': 2}]}",
                     is_ages ? "ages" : "seasons",
                     (const char *[]){"us", "jp", "eu", "unknown"}[seed / 2]);
        expect_fields(result, is_ages ? "maps/group0.tmj" : "maps/group0-winter.tmj");
        expect_sheet(result, "tilesets/02.png", ORACLE_SPRING);
        expect_sheet(result, is_ages ? "tilesets/00.png" : "tilesets/00-autumn.png",
                     is_ages ? ORACLE_SPRING : ORACLE_AUTUMN);
        expect_no_artifact(result, "maps/group4.png");
    }
}

TEST(an_image_without_code_has_its_tables_at_the_retail_offsets) {
    static const uint32_t japanese_ages[ORACLE_TABLE_COUNT] = {
        0x10F6C, 0x10F9C, 0x112D4, 0x069DC, 0x11B28, 0x06334, 0x5C000, 0x07868, 0x0785A,
        0x60004, 0x11B52, 0x11BE9, 0x1359E, 0x12F5B, 0x58E6C, 0x59096, 0x04D2A, 0x04FCE};
    oracle_plan plan = {.game = ORACLE_AGES, .region = 'J', .retail = japanese_ages};
    oracle_image image = random_image(plan);
    const harness_result *result = decode_rom(image, NULL);
    expect_ok(result, "oracle-rom");
    expect_tables(result, &image, "retail-offset");
    expect_sheet(result, "tilesets/00.png", ORACLE_SPRING);
    plan.region = 'P';
    expect_error(decode_rom(random_image(plan), NULL), STATUS_FAILED, RD_UNSUPPORTED,
                 "no code names the table room_tilesets");
}

static void put_loader_at(oracle_image *image, size_t offset, oracle_table table, uint32_t target) {
    buffer code = oracle_loader(table, target);
    memcpy(image->bytes.data + offset, code.data, code.size);
    buffer_free(&code);
}

TEST(the_last_match_that_names_a_place_counts) {
    oracle_image image = random_image(ages);
    put_loader_at(&image, 0x200, ORACLE_GFX_HEADERS, 0x5000);
    put_loader_at(&image, image.bytes.size - 0x100, ORACLE_GFX_HEADERS, 0x1000); /* bank 0 */
    image.bytes.data[image.bytes.size - 1] = 0x3E; /* a match that the file's end cuts short */
    expect_tables(decode_rom(image, NULL), &image, "code");
}

TEST(a_table_that_nothing_names_costs_only_its_artifact) {
    oracle_image image = random_image((oracle_plan){.game = ORACLE_AGES, .region = 'P'});
    image.bytes.data[image.code[ORACLE_CHESTS]] = 0;
    const harness_result *result = decode_rom(image, NULL);
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "the table chests");
    expect_no_artifact(result, "chests.json");
    expect_fields(result, "maps/group0.tmj");
}

TEST(a_room_of_the_other_size_keeps_to_the_top_left_of_its_place) {
    enum { X = SMALL_ROOM_AMONG_HALLS % 16 * 15, Y = SMALL_ROOM_AMONG_HALLS / 16 * 11 };
    oracle_image image = random_image(seasons);
    list_of(&image, ORACLE_ROOM_TILESETS, 0)[0] = HALL_TILESET;
    const harness_result *result = decode_rom(image, NULL);
    expect_facts(result, "maps/group4.tmj",
                 "{'tilesets': [{'firstgid': 1, 'image': '../tilesets/00-spring.png'},"
                 " {'firstgid': 257, 'name': 'numbers', 'tilecount': 256},"
                 " {'firstgid': 513, 'image': '../tilesets/02.png'}]}");
    const json_t *map = expect_json(result, "maps/group4.tmj");
    assert_int_equal(map_cell(map, "tiles", X + 9, Y + 7),
                     world.fields[SMALL_ROOM_AMONG_HALLS][79] + 1);
    assert_int_equal(map_cell(map, "tiles", X + 10, Y), 0);
    assert_int_equal(map_cell(map, "tiles", X, Y + 8), 0);
    map = expect_json(result, "maps/group0-summer.tmj");
    assert_int_equal(map_cell(map, "tiles", 9, 7), 513 + world.halls[0][7 * 16 + 9]);
    assert_int_equal(map_cell(map, "tiles", 10, 0), 1 + world.fields[1][0]);
}

TEST(a_floor_is_drawn_in_its_tilesets_colours_and_is_clear_between_its_rooms) {
    enum { WIDTH = 8 * 240, LEFT = 3 * 240, TOP = 7 * 176 };
    oracle_image image = random_image(ages);
    const harness_result *result = decode((decode_case){.bytes = image.bytes, .once = true});
    buffer_free(&image.bytes);
    const artifact *floor = expect_picture(result, "dungeons/00-0.png", WIDTH, 8 * 176, NULL);
    const rd_color *pixels = (const rd_color *)floor->bytes.data;
    for (unsigned y = 0; y < 176; y++) {
        for (unsigned x = 0; x < 240; x++) {
            unsigned metatile = world.halls[DUNGEON_ENTRANCE % WORLD_HALLS][y / 16 * 16 + x / 16];
            rd_color color =
                true_color(0, oracle_reference_pixel(&world, metatile, x % 16, y % 16));
            assert_memory_equal(&pixels[(TOP + y) * WIDTH + LEFT + x], &color, sizeof color);
        }
    }
    assert_memory_equal(&pixels[TOP * WIDTH + LEFT - 1], &(rd_color){0}, sizeof(rd_color));
}

TEST(a_floor_without_rooms_is_an_empty_map) {
    oracle_image image = random_image(ages);
    list_of(&image, ORACLE_DUNGEONS, 0)[2] = 0;
    const harness_result *result = decode_rom(image, NULL);
    expect_ok(result, "oracle-rom");
    expect_facts(result, "dungeons/00-0.tmj", "{'width': 120, 'tilesets': []}");
}

TEST(one_room_is_written_alone_in_its_season) {
    const harness_result *result = decode_rom(random_image(seasons), "room=0x203 season=winter");
    expect_ok(result, "oracle-rom");
    assert_int_equal(result->artifact_count, 5);
    expect_facts(result, "info.json", "{'game': 'seasons', 'tileset': 0, 'layout_group': 0}");
    expect_facts(result, "room.tmj", "{'tilesets': [{'firstgid': 1, 'image': 'tileset.png'}]}");
    expect_bytes(result, "room.bin", world.fields[3], ORACLE_SMALL_BYTES);
    expect_sheet(result, "tileset.png", ORACLE_WINTER);
    expect_metatile(expect_picture(result, "room.png", 160, 128, NULL), 9, 7, world.fields[3][79]);
    result = decode_rom(random_image(seasons), "room=0x7FF");
    expect_bytes(result, "room.bin", world.halls[3], ORACLE_LARGE_BYTES);
}

/* The palette of a metatile that is stored with palette 6. */
static unsigned cliff_palette(oracle_plan plan, uint8_t tileset, const char *first_bytes,
                              unsigned metatile) {
    memset(world.metatiles[metatile].attributes, 6, 4);
    oracle_image image = oracle_build(&world, plan);
    uint8_t *recipes = table_of(&image, ORACLE_TILESETS);
    memmove(recipes + 8 * tileset, recipes + 8 * HALL_TILESET, 8);
    memcpy(recipes + 8 * tileset, first_bytes, 2);
    list_of(&image, ORACLE_ROOM_TILESETS, 4)[0] = tileset;
    const artifact *sheet = expect_artifact(decode_rom(image, "room=0x400"), "tileset.png");
    return sheet->bytes.data[metatile / 16 * 16 * 256 + metatile % 16 * 16] / 4;
}

TEST(cliffs_turn_red_only_outdoors_in_the_past) {
    oracle_draw_world(&world);
    assert_int_equal(cliff_palette(ages, 2, "\x0F\x80", 0x40), 0);
    assert_int_equal(cliff_palette(ages, 2, "\x0F\x80", 0x7F), 0);
    assert_int_equal(cliff_palette(ages, 2, "\x0F\x80", 0x3F), 6);
    assert_int_equal(cliff_palette(ages, 2, "\x0F\x80", 0x80), 6);
    assert_int_equal(cliff_palette(ages, 2, "\x1F\x80", 0x40), 6);
    assert_int_equal(cliff_palette(ages, 2, "\x0F\x7F", 0x40), 6);
    assert_int_equal(cliff_palette(ages, 0x26, "\x0F\x80", 0x40), 6);
    assert_int_equal(cliff_palette(seasons, 2, "\x0F\x80", 0x40), 6);
}

/* Aims an entry of 128 tiles at tile 127, the last in memory, which metatile 0 shows. */
static const harness_result *with_last_tile(oracle_method method, const char *stream, size_t size) {
    enum { SPARE = 0x1F000 };
    oracle_draw_world(&world);
    world.metatiles[0] = (oracle_metatile){.tiles = {127}, .attributes = {8}};
    oracle_image image = oracle_build(&world, ages);
    const uint8_t entry[] = {(uint8_t)(method << 6 | 7), 0x70, 0x00, 0x97, 0xF1, 0x7F};
    memcpy(list_of(&image, ORACLE_UNIQUE_GFX, 1), entry, sizeof entry);
    memcpy(image.bytes.data + SPARE, stream, size);
    return decode_rom(image, "room=0");
}

TEST(a_copy_reads_zeros_before_its_start_and_is_cut_at_the_end_of_tile_memory) {
    /* The literal 0xFF, then 256 bytes from 4 back: the low bits of every other row are set. */
    const harness_result *result = with_last_tile(ORACLE_SHORT_LZ, RD_LITERAL("\x40\xFF\x03\x00"));
    expect_ok(result, "oracle-rom");
    expect_region(expect_artifact(result, "tileset.png"), 0, 0, 1, 8,
                  (const uint8_t[]){1, 0, 1, 0, 1, 0, 1, 0});
}

TEST(warps_follow_sublists_and_stop_where_another_list_starts) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        expect_facts(
            decode_rom(random_image((oracle_plan){.region = 'E', .seed = seed}), NULL),
            "warps.json",
            "{'sources_0': [{'room': 119, 'position': 52, 'dest_group': 4, 'transition': 4},"
            " {'room': 120, 'position': 69}, {'room': 120, 'position': 70, 'dest_index': 1}],"
            " 'sources_1': [], 'sources_7': [{'room': 4, 'position': null, 'edges': 4}],"
            " 'destinations_0': [{'room': 119}, {'room': 120}],"
            " 'destinations_7': [{'room': 4, 'position': 255, 'parameter': 9, 'transition': 3}]}");
    }
}

TEST(chests_have_their_parameters_and_rings_their_names) {
    const harness_result *result = decode_rom(random_image(seasons), NULL);
    expect_facts(result, "chests.json",
                 "{'group_0': [{'room': 119, 'position': 17, 'treasure': 5, 'parameter': 2},"
                 " {'subid': 0, 'parameter': 255}, {'subid': 1, 'parameter': 21}], 'group_7': []}");
    const json_t *chests = json_object_get(expect_json(result, "chests.json"), "group_0");
    assert_null(json_object_get(json_array_get(chests, 0), "ring"));
    assert_null(json_object_get(json_array_get(chests, 1), "ring"));
    assert_string_equal(json_string_value(json_object_get(json_array_get(chests, 2), "ring")),
                        "Swimmer's");
}

TEST(a_copier_header_and_padding_change_nothing) {
    oracle_image image = random_image(ages);
    buffer file = {0};
    put_fill(&file, 0, 512);
    put_and_free(&file, image.bytes);
    put_fill(&file, 0x1A, ORACLE_IMAGE_MAX);
    image.bytes = file;
    const harness_result *result = decode_rom(image, NULL);
    expect_ok(result, "oracle-rom");
    expect_tables(result, &image, "code");
    expect_fields(result, "maps/group0.tmj");
    expect_sheet(result, "tilesets/02.png", ORACLE_SPRING);
    expect_facts(result, "warps.json", "{'destinations_7': [{'room': 4}]}");
}

TEST(a_cut_image_keeps_what_it_can_and_blames_the_cut) {
    static const struct {
        size_t size;
        file_status status;
    } cuts[] = {{0x143, STATUS_FAILED},   {0x150, STATUS_FAILED},    {0x6100, STATUS_FAILED},
                {0xC400, STATUS_PARTIAL}, {0x10000, STATUS_PARTIAL}, {0x1FFFF, STATUS_PARTIAL}};
    for (size_t i = 0; i < RD_COUNT(cuts); i++) {
        oracle_image image = random_image(seasons);
        image.bytes.size = cuts[i].size;
        expect_error(decode_rom(image, NULL), cuts[i].status, RD_TRUNCATED,
                     i == 0 ? "the file ends" : "declares 131072 bytes");
    }
}

TEST(other_cartridges_are_refused) {
    oracle_image image = random_image(seasons);
    image.bytes.data[0x13E] = 'O';
    expect_error(decode((decode_case){.bytes = image.bytes, .format = "oracle-rom"}), STATUS_FAILED,
                 RD_CORRUPT, "title is neither");
    expect_unknown(decode_rom(image, NULL));
}

TEST(a_bad_tileset_costs_its_sheet_and_leaves_the_maps) {
    oracle_image image = random_image(ages);
    table_of(&image, ORACLE_TILESETS)[8 * HALL_TILESET + 3] = 9;
    uint32_t pointer = image.tables[ORACLE_GFX_HEADERS] + 2 * 9;
    const harness_result *result = decode((decode_case){.bytes = image.bytes, .once = true});
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "tileset 02: the pointer 0000 leads out");
    assert_int_equal(result->fault.offset, pointer);
    expect_no_artifact(result, "tilesets/02.png");
    expect_no_artifact(result, "dungeons/00-0.png");
    expect_artifact(result, "dungeons/00-0.tmj");
    expect_artifact(result, "maps/group0.png");
    result = decode_rom(image, "room=0x400");
    expect_bytes(result, "room.bin", world.halls[0], ORACLE_LARGE_BYTES);
    expect_no_artifact(result, "room.png");
}

TEST(each_bad_field_is_named) {
    enum { ITSELF = -1 };
    static const struct {
        oracle_table table;
        int list;
        uint8_t offset, value;
        const char *words;
    } faults[] = {
        {ORACLE_LAYOUT_GROUPS, ITSELF, 0, 2, "room 000: layout group 0 is of the unknown kind 2"},
        {ORACLE_LAYOUT_GROUPS, ITSELF, 9, 0, "room 400: the pointer 00:"},
        {ORACLE_LAYOUT_GROUPS, ITSELF, 12, 8, "room 400: the pointer 08:"},
        {ORACLE_GFX_HEADERS, 1, 1, 0x80, "tileset 00: the pointer"},
        {ORACLE_DUNGEONS, ITSELF, 1, 0x40, "the first does not follow"},
        {ORACLE_DUNGEONS, 0, 0, 0xCB, "dungeon 0: it lies in neither"},
        {ORACLE_DUNGEONS, 0, 3, 17, "claims 17 floors"},
        {ORACLE_DUNGEONS, 0, 2, 255, "floor 0 of dungeon 0"},
        {ORACLE_WARP_SOURCES, 0, 3, 0, "the warp sources of group 0: the pointer"},
        {ORACLE_WARP_DESTINATIONS, ITSELF, 3, 0, "the warp destinations of group 1"},
        {ORACLE_TREASURES, ITSELF, 4 * 0x2D + 2, 0, "the chests of group 0"},
    };
    for (size_t i = 0; i < RD_COUNT(faults); i++) {
        oracle_image image = random_image(ages);
        uint8_t *start = faults[i].list == ITSELF
                             ? table_of(&image, faults[i].table)
                             : list_of(&image, faults[i].table, (unsigned)faults[i].list);
        start[faults[i].offset] = faults[i].value;
        expect_error(decode_rom(image, NULL), STATUS_PARTIAL, RD_CORRUPT, faults[i].words);
    }
}

TEST(no_list_runs_past_its_bank) {
    static const struct {
        oracle_table table;
        unsigned index;
        const char *entry;
        size_t size;
    } endless[] = {
        {ORACLE_PALETTE_HEADERS, 0, RD_LITERAL("\xC0\0\0")},
        {ORACLE_GFX_HEADERS, 1, RD_LITERAL("\1\0\0\0\0\x80")},
        {ORACLE_UNIQUE_GFX, 1, RD_LITERAL("\1\0\0\0\0\x80")},
        {ORACLE_WARP_SOURCES, 1, RD_LITERAL("\0\0\0\0")},
        {ORACLE_CHESTS, 1, RD_LITERAL("\0\0\0\0")},
    };
    for (size_t i = 0; i < RD_COUNT(endless); i++) {
        oracle_image image = oracle_build_island(ages);
        end_bank_with(&image, endless[i].table, endless[i].index, endless[i].entry,
                      endless[i].size);
        expect_error(decode_rom(image, NULL), STATUS_PARTIAL, RD_CORRUPT, "a block ends");
    }
}

TEST(an_animation_cannot_jump_for_ever) {
    oracle_image image = random_image(ages);
    uint32_t bank = image.tables[ORACLE_ANIMATION_GROUPS] / ORACLE_BANK_SIZE;
    const uint8_t *group = list_of(&image, ORACLE_ANIMATION_GROUPS, 1);
    set_le16(&image.bytes, oracle_offset(bank, rd_le16(group + 1)), 0xFFFF);
    expect_error(decode_rom(image, "room=0"), STATUS_PARTIAL, RD_CORRUPT, "leads to no frame");
}

/* Group 1 gets a list of pointers, all to one sub-list whose entries start with these flags. */
static const harness_result *with_shared_sublist(uint8_t flags, size_t count) {
    enum { LIST = 0x1C100, SUBLIST = 0x1D000 };
    oracle_image image = random_image(ages);
    put_loader_at(&image, LIST - 0x80, ORACLE_WARP_SOURCES, LIST - 0x20);
    for (size_t i = 0; i < count; i++) {
        set_le32(&image.bytes, LIST + 4 * i, oracle_address(SUBLIST) << 16 | 0x40);
        image.bytes.data[SUBLIST + 4 * i] = flags;
    }
    image.bytes.data[LIST + 4 * count] = 0xFF;
    image.bytes.data[SUBLIST + 4 * count] = 0xFF;
    for (size_t group = 0; group < ORACLE_GROUP_COUNT; group++) {
        uint32_t list = group == 1 ? LIST : LIST + 4 * (uint32_t)count;
        set_le16(&image.bytes, LIST - 0x20 + 2 * group, oracle_address(list));
    }
    return decode_rom(image, NULL);
}

TEST(sublists_neither_nest_nor_multiply_without_end) {
    expect_ok(with_shared_sublist(0, 64), "oracle-rom");
    expect_error(with_shared_sublist(0, 65), STATUS_PARTIAL, RD_CORRUPT, "more than 4096");
    expect_error(with_shared_sublist(0x40, 1), STATUS_PARTIAL, RD_CORRUPT, "points to another");
}

TEST(what_follows_the_declared_size_is_unread) {
    enum { SIZE = 1024 * 1024 };
    oracle_image image = random_image(seasons);
    image.bytes.data[IMAGE_SIZE_CODE] = 5;
    put_until(&image.bytes, 0x55, SIZE + 100);
    expect_unread(decode_rom(image, "room=0"), SIZE, 100);
}
