#include "support/kit.h"

enum { WIDTH = 12, HEIGHT = 14, SIZE = WIDTH * HEIGHT, COLUMNS = 19, COUNT = COLUMNS + 1 };

static void put_creature(buffer *out, unsigned variant) {
    uint8_t pixels[SIZE];
    art_sprite(pixels, WIDTH, HEIGHT, variant, 0);
    for (size_t at = 0; at < SIZE;) {
        size_t skip = 0;
        size_t count = 0;
        for (; at < SIZE && skip < 14 && pixels[at] == 0; at++) {
            skip++;
        }
        for (; at < SIZE && count < 15 && pixels[at] != 0; at++) {
            count++;
        }
        put_u8(out, count << 4 | skip);
        put_bytes(out, pixels + at - count, count);
    }
    put_u8(out, 0x0F);
}

/* A row of creatures, and below it one cell of these commands. */
static buffer shp(buffer last_cell) {
    buffer out = filled(0, sizeof(uint16_t) * COUNT);
    for (unsigned i = 0; i < COUNT; i++) {
        set_le16(&out, sizeof(uint16_t) * i, out.size);
        if (i < COLUMNS) {
            put_creature(&out, i);
        }
    }
    return joined(out, last_cell);
}

static buffer palettes(void) {
    return joined(filled(63, (size_t)5 * 768), art_palette_bytes());
}

TEST(cells_fill_a_sheet_in_the_sixth_palette) {
    const harness_result *result =
        decode_and_free((decode_case){.name = "NEWSH1.SHP",
                                      .bytes = shp(BYTES("\x21\x0F\7\x0F")),
                                      .companions = {{"PALETTE.DAT", palettes()}}});
    expect_ok(result, "tyrian-sprites");
    const artifact *sheet =
        expect_picture(result, "sprites.png", COLUMNS * WIDTH, 2 * HEIGHT, NULL);
    for (unsigned i = 0; i < COLUMNS; i++) {
        uint8_t pixels[SIZE];
        art_sprite(pixels, WIDTH, HEIGHT, i, 0);
        expect_region(sheet, i * WIDTH, 0, WIDTH, HEIGHT, pixels);
    }
    expect_region(sheet, 0, HEIGHT, WIDTH, HEIGHT, (uint8_t[SIZE]){0, 0x0F, 7});
    assert_memory_equal(&sheet->palette.colors[0], "\0\0\0\0", 4);
    expect_facts(result, "info.json", "{'sprite_count':20}");
}

TEST(what_passes_the_end_of_a_cell_is_clipped) {
    const harness_result *result =
        decode_named("A.SHP", shp(joined(filled(0x0E, 11), BYTES("\x3D\1\2\3\x11\4\x0F"))));
    expect_ok(result, "tyrian-sprites");
    expect_missing(result, "PALETTE.DAT");
    expect_region(expect_artifact(result, "sprites.png"), 0, HEIGHT, WIDTH, HEIGHT,
                  (uint8_t[SIZE]){[SIZE - 1] = 1});
}

TEST(its_end_is_known) {
    expect_error(decode_named("A.SHP", shp(BYTES("\x10\1"))), STATUS_PARTIAL, RD_TRUNCATED,
                 "cell 19");
    expect_ends_checked((decode_case){.name = "A.SHP", .bytes = shp(BYTES("\x0F"))});
}

TEST(it_needs_its_name_and_the_end_marks) {
    expect_unknown(decode_named("A.DAT", shp(BYTES("\x0F"))));
    expect_unknown(decode_named("A.SHP", with_le16(shp(BYTES("\x0F")), 2, 2 * COUNT + 1)));
}

CORPUS(tyrian_sprites) {
    add_file(out, NULL, "tyrian/PALETTE.DAT", palettes());
    add_file(out, "tyrian-sprites", "tyrian/NEWSH1.SHP", shp(BYTES("\x0F")));
}
