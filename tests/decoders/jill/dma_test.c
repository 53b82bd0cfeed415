#include "encoders/jill/encode.h"
#include "support/decode.h"

static buffer table_of(unsigned count) {
    buffer table = {0};
    for (unsigned code = 0; code < count; code++) {
        dma_add_entry(&table, code, 3, code, 1, "WALL");
    }
    return table;
}

static const harness_result *decode_as(const char *name, buffer file) {
    return decode((decode_case){.name = name, .bytes = file});
}

TEST(entries_come_back_with_any_padding) {
    rng random = {1};
    for (unsigned round = 0; round < 20; round++) {
        unsigned code = rng_below(&random, 0x4000);
        unsigned set = rng_below(&random, 64);
        unsigned tile = rng_byte(&random);
        unsigned flags = rng_below(&random, 0x10000);
        const char *name = &"SIXTEEN LETTERS!"[round % 16];
        buffer file = {0};
        dma_add_entry(&file, code, set, tile, flags, name);
        put_fill(&file, round % 2 ? 0x1A : 0, round);
        const harness_result *result = decode_as("tiles.xr2", file);
        expect_ok(result, "jill-dma");
        expect_facts(
            result, "info.json",
            "{'entries': [{'code': %u, 'set': %u, 'tile': %u, 'flags': %u, 'name': '%s'}]}", code,
            set, tile, flags, name);
        buffer_free(&file);
    }
}

TEST(without_its_name_a_table_needs_16_entries) {
    buffer file = table_of(15);
    expect_unknown(decode_as("renamed", file));
    dma_add_entry(&file, 15, 3, 0, 0, "LAST");
    expect_ok(decode_as("renamed", file), "jill-dma");
    buffer_free(&file);
}

TEST(damage_keeps_the_entries_before_it) {
    enum { ENTRY_SIZE = 11 };
    buffer file = table_of(20);
    file.size--;
    expect_unknown(decode_as("renamed", file));
    expect_error(decode_as("JILL.DMA", file), STATUS_PARTIAL, RD_TRUNCATED, "ends");
    file.data[5 * ENTRY_SIZE + 7] = '\n';
    expect_error(decode_as("JILL.DMA", file), STATUS_PARTIAL, RD_CORRUPT, "code 5 is not text");
    file.data[2 * ENTRY_SIZE + 6] = 17;
    const harness_result *result = decode_as("JILL.DMA", file);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "impossible");
    assert_int_equal(result->fault.offset, 2 * ENTRY_SIZE);
    expect_facts(result, "info.json", "{'entry_count': 2}");
    buffer_free(&file);
}
