#include "encoders/jill/encode.h"
#include "jill/colors.h"
#include "support/decode.h"

TEST(a_palette_is_found_wherever_it_lies) {
    rng random = {1};
    uint8_t levels[PALETTE_BYTES];
    jill_builtin_levels(levels);
    for (unsigned round = 0; round < 20; round++) {
        rng_fill_compressible(&random, levels + 72, PALETTE_BYTES - 72, VGA_LEVEL_MAX + 1);
        unsigned offset = rng_between(&random, 2, 9000);
        buffer file = program_encode(levels, offset);
        const harness_result *result = decode((decode_case){.name = "A.EXE", .bytes = file});
        expect_ok(result, "jill-palette");
        expect_facts(result, "info.json", "{'offset': %u}", offset);
        rd_palette palette;
        palette_from_vga(&palette, levels, PALETTE_COLORS);
        const artifact *swatch = expect_picture(result, "palette.png", 16, 16, NULL);
        assert_memory_equal(swatch->palette.colors, palette.colors, sizeof palette.colors);
        buffer_free(&file);
    }
}

TEST(the_fixed_colours_without_a_palette_behind_them_are_passed_over) {
    uint8_t levels[PALETTE_BYTES];
    jill_builtin_levels(levels);
    decode_case input = {.name = "JILL.EXE", .bytes = program_encode(levels, 10)};
    input.bytes.data[input.bytes.size - 1] = VGA_LEVEL_MAX + 1;
    expect_unknown(decode(input));
    input.format = "jill-palette";
    expect_error(decode(input), STATUS_FAILED, RD_UNSUPPORTED, "Jill's palette");
    put_bytes(&input.bytes, levels, sizeof levels);
    expect_facts(decode(input), "info.json", "{'offset': 778}");
    buffer_free(&input.bytes);
}
