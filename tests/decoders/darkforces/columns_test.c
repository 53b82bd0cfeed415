#include "support/kit.h"

enum { WIDTH = 12, HEIGHT = 10, RAW = 0, COLOR_RUNS = 1, CLEAR_RUNS = 2 };

static buffer sprite(unsigned variant) {
    return art_sprite_bytes(WIDTH, HEIGHT, variant, 0);
}

/* Appends the columns, and their offsets in `out` to the table. */
static void put_columns(buffer *out, buffer *table, unsigned packing, unsigned variant) {
    buffer pixels = sprite(variant);
    for (size_t x = 0; x < WIDTH; x++) {
        put_le32(table, out->size);
        for (size_t y = HEIGHT; y-- > 0;) {
            uint8_t pixel = pixels.data[y * WIDTH + x];
            if (packing != RAW) {
                put_u8(out, pixel == 0 ? 0x81 : 1);
            }
            put_fill(out, pixel, pixel != 0 || packing != CLEAR_RUNS);
        }
    }
    buffer_free(&pixels);
}

static buffer bm_header(unsigned width, unsigned packing, size_t size) {
    buffer out = followed_by(BYTES("BM \x1E"), 0, 28);
    set_le16(&out, 4, width);
    set_le16(&out, 6, HEIGHT);
    set_le16(&out, 12, packing == COLOR_RUNS ? 0x36 : 0x3E);
    set_le16(&out, 14, packing);
    set_le32(&out, 16, size);
    return out;
}

static buffer bm(unsigned packing) {
    buffer data = {0};
    buffer table = {0};
    put_columns(&data, &table, packing, 0);
    buffer out = joined(bm_header(WIDTH, packing, data.size), data);
    return joined(out, cut_to(table, packing == RAW ? 0 : table.size));
}

static buffer bm_list(void) {
    buffer out = with_le16(with_le16(bm_header(1, RAW, 0), 8, 0xFFFE), 10, 2);
    put_le16(&out, 0x0200);
    put_le32(&out, 8);
    put_le32(&out, 8 + 28 + WIDTH * HEIGHT);
    buffer table = {0};
    for (unsigned i = 0; i < 2; i++) {
        put_le16(&out, WIDTH);
        put_le16(&out, HEIGHT);
        put_fill(&out, 0, 24);
        put_columns(&out, &table, RAW, i);
    }
    buffer_free(&table);
    return out;
}

static buffer cell(unsigned packing, unsigned variant) {
    buffer out = filled(0, packing == RAW ? 24 : 24 + 4 * WIDTH);
    set_le32(&out, 0, WIDTH);
    set_le32(&out, 4, HEIGHT);
    set_le32(&out, 8, packing != RAW);
    buffer table = {0};
    put_columns(&out, &table, packing, variant);
    if (packing != RAW) {
        memcpy(out.data + 24, table.data, table.size);
    }
    buffer_free(&table);
    return out;
}

static buffer frame(size_t cell_at) {
    buffer out = filled(0, 32);
    set_le32(&out, 0, (uint32_t)-6);
    set_le32(&out, 4, (uint32_t)-9);
    set_le32(&out, 12, cell_at);
    return out;
}

static buffer fme(void) {
    return joined(frame(32), cell(CLEAR_RUNS, 0));
}

enum { STATE = 160, VIEW = STATE + 156, FRAMES = VIEW + 144, CELLS = FRAMES + 64 };

static buffer wax(void) {
    buffer out = filled(0, FRAMES);
    set_le32(&out, 0, 0x11000);
    set_le32(&out, 32, STATE);
    set_le32(&out, STATE + 8, 6);
    for (size_t i = 0; i < 32; i++) {
        set_le32(&out, STATE + 28 + 4 * i, VIEW);
    }
    for (size_t i = 0; i < 3; i++) {
        set_le32(&out, VIEW + 16 + 4 * i, FRAMES + 32 * (i % 2));
    }
    buffer first = cell(RAW, 0);
    out = joined(joined(out, frame(CELLS)), frame(CELLS + first.size));
    return joined(joined(out, first), cell(CLEAR_RUNS, 1));
}

static const artifact *expect_sprite(const harness_result *result, const char *name,
                                     unsigned variant) {
    buffer pixels = sprite(variant);
    const artifact *picture = expect_picture(result, name, WIDTH, HEIGHT, pixels.data);
    buffer_free(&pixels);
    return picture;
}

TEST(textures_stand_upright_in_every_packing) {
    for (unsigned packing = RAW; packing <= CLEAR_RUNS; packing++) {
        const harness_result *result = decode_named("A.BM", bm(packing));
        expect_ok(result, "darkforces-bm");
        expect_missing(result, "SECBASE.PAL");
        assert_int_equal(expect_sprite(result, "image.png", 0)->palette.colors[0].alpha,
                         packing == COLOR_RUNS ? 255 : 0);
    }
    expect_sprite(decode_named("A.BM", bm_list()), "textures/001.png", 1);
}

TEST(the_first_levels_palette_is_a_guess) {
    decode_case input = {
        .name = "A.BM", .bytes = bm(RAW), .companions = {{"SECBASE.PAL", art_palette_bytes()}}};
    expect_missing(decode(input), "A.PAL");
    input.name = "SECBASE.BM";
    assert_int_equal(decode_and_free(input)->missing.size, 0);
}

TEST(a_frame_has_an_origin) {
    const artifact *picture = expect_sprite(decode_named("A.FME", fme()), "image.png", 0);
    assert_int_equal(picture->origin.x, 6);
    assert_int_equal(picture->origin.y, 9);
}

TEST(a_shared_cell_is_written_once) {
    const harness_result *result = decode_named("A.WAX", wax());
    expect_ok(result, "darkforces-wax");
    expect_sprite(result, "sprites/001.png", 1);
    expect_no_artifact(result, "sprites/002.png");
    expect_facts(result, "info.json",
                 "{'states': [{'frames_per_second': 6, 'views': [{'sprites': [0, 1, 0]}]}]}");
}

TEST(damage_is_named) {
    expect_error(decode_named("A.BM", with_byte(bm(COLOR_RUNS), 32, 0xFF)), STATUS_FAILED,
                 RD_CORRUPT, "does not fit");
    expect_error(decode_named("A.BM", with_byte(bm(COLOR_RUNS), 14, 3)), STATUS_FAILED,
                 RD_UNSUPPORTED, "method 3");
    expect_error(decode_named("A.WAX", with_byte(wax(), CELLS, 0)), STATUS_PARTIAL, RD_CORRUPT,
                 "0 by 10");
}

TEST(a_damaged_frame_is_charged_for_its_area) {
    enum { FIRST_FRAME_AT = 42 };
    buffer file = with_le16(with_le16(bm_list(), FIRST_FRAME_AT, 2048), FIRST_FRAME_AT + 2, 2048);
    decode_case input = {.name = "A.BM", .bytes = file};
    expect_sprite(decode(input), "textures/001.png", 1);
    input.limit = "read=1000000";
    expect_error(decode_and_free(input), STATUS_FAILED, RD_LIMIT, "bytes read");
}

TEST(the_ends_of_columns_are_known) {
    expect_ends_checked((decode_case){.name = "A.BM", .bytes = bm(CLEAR_RUNS)});
    expect_ends_checked((decode_case){.name = "A.BM", .bytes = bm_list()});
    expect_ends_checked((decode_case){.name = "A.FME", .bytes = fme()});
    expect_ends_checked((decode_case){.name = "A.WAX", .bytes = wax()});
}

CORPUS(columns) {
    add_file(out, NULL, "SECBASE.PAL", art_palette_bytes());
    add_file(out, "darkforces-bm", "RAW.BM", bm(RAW));
    add_file(out, "darkforces-bm", "RUNS.BM", bm(COLOR_RUNS));
    add_file(out, "darkforces-bm", "SWITCH.BM", bm_list());
    add_file(out, "darkforces-fme", "ART.FME", fme());
    add_file(out, "darkforces-wax", "ART.WAX", wax());
    add_seed(out, "darkforces-bm", "seeds/RUN.BM", NULL, with_byte(bm(COLOR_RUNS), 32, 0xFF));
    add_seed(out, "darkforces-bm", "seeds/METHOD.BM", NULL, with_byte(bm(COLOR_RUNS), 14, 3));
    add_seed(out, "darkforces-bm", "seeds/CUT.BM", NULL, cut_to(bm_list(), 39));
    add_seed(out, "darkforces-bm", "seeds/WIDE.BM", NULL, with_byte(bm(RAW), 5, 99));
    add_seed(out, "darkforces-wax", "seeds/FLAT.WAX", NULL, with_byte(wax(), CELLS, 0));
    add_seed(out, "darkforces-wax", "seeds/CUT.WAX", NULL, cut_to(wax(), FRAMES));
    add_seed(out, "darkforces-wax", "seeds/BARE.WAX", NULL, with_le16(wax(), VIEW + 16, 0));
}
