#include "encoders/atari7800/cartridge.h"
#include "encoders/atari7800/graphics.h"
#include "support/decode.h"
#include "support/variants.h"

enum { BANK = 0x4000, TYPE_BANKSET = 1 << 13 };

/* Frees the file. */
static const harness_result *decode_as(const char *format, buffer file) {
    return decode_and_free((decode_case){.name = "game.rom", .bytes = file, .format = format});
}

static const harness_result *decode_header(a78_fields fields) {
    return decode_as(NULL, a78_with_header(fields, a78_blank_rom(2 * MARIA_PAGE)));
}

static const harness_result *decode_declaring(size_t declared, size_t present) {
    buffer file = a78_with_header((a78_fields){.version = 1}, a78_blank_rom(BANK));
    set_be32(&file, A78_SIZE_FIELD, declared);
    file.size -= BANK - present;
    return decode_as(NULL, file);
}

static void expect_bank(const harness_result *result, unsigned number, const uint8_t *bytes,
                        size_t size) {
    uint8_t top_row[4 * MARIA_PAGE];
    maria_reference_unpack(MARIA_160A, 0, bytes + size - MARIA_PAGE, MARIA_PAGE, top_row);
    rd_text data = rd_print("banks/%03u.bin", number);
    rd_text sheet = rd_print("banks/%03u.png", number);
    assert_int_equal(expect_bytes(result, data.chars, bytes, size)->shape.kind, RD_DATA);
    expect_region(
        expect_picture(result, sheet.chars, sizeof top_row, (uint32_t)size / MARIA_PAGE, NULL), 0,
        0, sizeof top_row, 1, top_row);
}

TEST(banks_count_back_from_the_end_of_each_part) {
    static uint8_t bytes[6 * BANK];
    rng random = {1};
    for (unsigned round = 0; round < 8; round++) {
        size_t parts = 1 + round % 2;
        size_t first_size = round < 2 ? BANK : MARIA_PAGE * rng_between(&random, 1, 63);
        unsigned banks = rng_between(&random, 1, 3);
        buffer rom = {0};
        rng_fill(&random, bytes, sizeof bytes);
        put_bytes(&rom, bytes, parts * (first_size + (banks - 1) * BANK));
        a78_fields fields = {.version = 3, .cart_type = parts == 2 ? TYPE_BANKSET : 0};
        unsigned vector = rd_le16(bytes + rom.size / parts - 4);
        const harness_result *result = decode_as(NULL, a78_with_header(fields, rom));
        expect_ok(result, "a78");
        expect_facts(result, "info.json", "{'bank_count': %u, 'reset_vector': %u}",
                     (unsigned)parts * banks, vector);
        const uint8_t *next = bytes;
        for (unsigned bank = 0; bank < parts * banks; bank++) {
            size_t size = bank % banks == 0 ? first_size : BANK;
            expect_bank(result, bank, next, size);
            next += size;
        }
    }
}

TEST(early_headers_ignore_later_fields_and_filler) {
    a78_fields fields = {.version = 1,
                         .title = "Caf\xE9",
                         .cart_type = 0x0047,
                         .controllers = {2, 99},
                         .tv = 7,
                         .save_devices = 3,
                         .interrupts = 4,
                         .v4_mapper = 4};
    expect_facts(decode_header(fields), "info.json",
                 "{'title': 'Caf\xC3\xA9', 'mapper': 'supergame', 'tv': 'pal', 'composite': false,"
                 " 'features': ['pokey@4000', 'pokey@450', 'ram@4000'], 'interrupts': [],"
                 " 'controllers': ['lightgun', 'unknown'], 'save_devices': ['hsc', 'savekey']}");
    fields.version = 3;
    expect_facts(decode_header(fields), "info.json",
                 "{'interrupts': ['pokey2'], 'composite': true}");
    fields.interrupts = 0xFF;
    expect_facts(decode_header(fields), "info.json", "{'interrupts': []}");
}

TEST(version_4_fields_replace_the_type_unless_they_are_filler) {
    a78_fields fields = {.version = 4,
                         .cart_type = 0x0200,
                         .v4_mapper = 4,
                         .v4_memory = 0x83,
                         .v4_audio = 0x33,
                         .v4_interrupts = 5};
    expect_facts(
        decode_header(fields), "info.json",
        "{'mapper': 'souper', 'interrupts': ['pokey1', 'ym2151'], 'features': ['adpcm@420',"
        " 'bankset', 'covox@430', 'hram@4000', 'pokey@440', 'pokey@450']}");
    fields.v4_mapper = 0xFF;
    expect_facts(decode_header(fields), "info.json", "{'mapper': 'absolute', 'features': []}");
}

TEST(an_activision_board_has_no_reset_vector_at_its_end) {
    const json_t *info = expect_json(decode_header((a78_fields){.cart_type = 0x0102}), "info.json");
    assert_string_equal(json_string_value(json_object_get(info, "mapper")), "activision");
    assert_null(json_object_get(info, "reset_vector"));
}

TEST(the_declared_size_cuts_off_padding_and_zero_takes_everything) {
    expect_facts(decode_declaring(512, 700), "info.json", "{'rom_size': 512, 'bank_count': 1}");
    expect_facts(decode_declaring(0, 768), "info.json", "{'rom_size': 768, 'bank_count': 1}");
}

TEST(a_rom_of_the_wrong_size_keeps_only_its_header) {
    const harness_result *result = decode_declaring(BANK, 512);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "declares 16384 bytes");
    assert_int_equal(result->artifact_count, 1);
    expect_error(decode_declaring(700, 700), STATUS_PARTIAL, RD_CORRUPT, "whole pages");
    expect_error(decode_declaring(0, 0), STATUS_PARTIAL, RD_TRUNCATED, "no ROM");
    buffer cut = a78_with_header((a78_fields){0}, (buffer){0});
    cut.size--;
    expect_error(decode_as(NULL, cut), STATUS_FAILED, RD_TRUNCATED, "1 byte early");
}

TEST(a_bare_rom_is_known_by_its_trailer) {
    static const struct {
        size_t from_end;
        uint8_t value;
    } spoilers[] = {{8, 0xFE}, {7, 0xFF}, {7, 0x37}, {7, 0xB7}, {3, 0xEF}};
    expect_facts(decode_as(NULL, a78_blank_rom(BANK)), "info.json",
                 "{'has_header': false, 'mapper': 'linear', 'reset_vector': %d}", A78_RESET_VECTOR);
    expect_facts(decode_as(NULL, a78_blank_rom(4 * BANK)), "info.json", "{'mapper': 'supergame'}");
    for (size_t i = 0; i < RD_COUNT(spoilers); i++) {
        buffer rom = a78_blank_rom(BANK);
        rom.data[BANK - spoilers[i].from_end] = spoilers[i].value;
        expect_unknown(decode_as(NULL, rom));
    }
    expect_unknown(decode_as(NULL, a78_blank_rom(0x1000)));
    expect_ok(decode_as("a78", a78_blank_rom(0x1000)), "a78");
    expect_error(decode_as("a78", a78_blank_rom(0x1100)), STATUS_FAILED, RD_CORRUPT, "4 KiB");
}

TEST(a_bare_rom_may_be_followed_by_padding_and_nothing_else) {
    const harness_result *result = decode_as(NULL, followed_by(a78_blank_rom(BANK), 0x1A, 128));
    expect_ok(result, "a78");
    expect_facts(result, "info.json", "{'rom_size': %d, 'reset_vector': %d}", BANK,
                 A78_RESET_VECTOR);
    expect_ok(decode_as(NULL, followed_by(a78_blank_rom(BANK), 0, 4088)), "a78");
    expect_unknown(decode_as(NULL, followed_by(a78_blank_rom(BANK), 0, 4089)));
    expect_unknown(decode_as(NULL, followed_by(a78_blank_rom(BANK), 'x', 1)));
}

/* Makes these pages all alike. Each seed gives other bytes. */
static void put_alike(buffer *rom, size_t first_page, size_t count, uint64_t seed) {
    for (size_t page = first_page; page < first_page + count; page++) {
        rng random = {seed};
        rng_fill(&random, rom->data + page * MARIA_PAGE, MARIA_PAGE);
    }
}

TEST(graphics_are_told_from_code_and_filler) {
    buffer rom = a78_blank_rom(BANK);
    a78_put_noise(&rom, 0, 40);
    a78_put_zone(&rom, 16, 16);
    memset(rom.data + 40 * MARIA_PAGE, 0xFF, 8 * MARIA_PAGE);
    memset(rom.data + 48 * MARIA_PAGE, 0xEA, 8 * MARIA_PAGE);
    const harness_result *result = decode_as(NULL, rom);
    expect_facts(result, "regions.json",
                 "{'regions': [{'layout': 'paged', 'offset': 4096, 'size': 4096,"
                 " 'zone_height': 16, 'sheet': 'regions/000.png'}]}");
    const uint8_t *overview = expect_artifact(result, "banks/000.png")->bytes.data;
    expect_picture(result, "regions/000.png", 1024, 16, overview + 32 * 1024);
}

TEST(a_region_bridges_one_missing_link_but_not_between_zones) {
    buffer rom = a78_blank_rom(BANK);
    put_alike(&rom, 0, 3, 1);
    put_alike(&rom, 3, 5, 2);
    put_alike(&rom, 8, 4, 3);
    put_alike(&rom, 13, 3, 3); /* two links away, and too short by itself */
    expect_facts(decode_as(NULL, rom), "regions.json",
                 "{'regions': [{'offset': 0, 'size': 2048, 'zone_height': 8},"
                 " {'offset': 2048, 'size': 1024, 'zone_height': 16}]}");
}

TEST(a_narrow_block_keeps_rows_that_resemble_nothing) {
    enum { WIDTH = 24 };
    buffer rom = a78_blank_rom(BANK);
    for (size_t page = 7; page <= 14; page++) {
        bool is_alike = page >= 10 && page <= 13;
        rng random = {is_alike ? 1 : page};
        rng_fill(&random, rom.data + page * MARIA_PAGE, WIDTH);
    }
    expect_facts(decode_as(NULL, rom), "regions.json", /* page 7 is in another zone */
                 "{'regions': [{'offset': 2048, 'size': 1792}]}");
}

TEST(an_unusual_trailer_needs_the_name_of_a_rom) {
    expect_ok(decode_named("GAME", a78_blank_rom(BANK)), "a78");
    for (size_t place = BANK - 8; place <= BANK - 7; place++) {
        expect_unknown(decode_named("TILES", with_byte(a78_blank_rom(BANK), place, 0xF3)));
        expect_ok(decode_named("game.bin", with_byte(a78_blank_rom(BANK), place, 0xF3)), "a78");
    }
}
