#include "support/kit.h"

enum { GLYPHS = 17, GLYPH_HEIGHT = 6, SIDE = 64, PAGE_SIDE = 256, SPRITE_SIDE = 8, SPRITE_X = 16 };

static unsigned glyph_width(unsigned number) {
    return 4 + number % 3;
}

static buffer font(void) {
    buffer out = {0};
    put_u8(&out, GLYPHS);
    put_u8(&out, GLYPH_HEIGHT);
    for (unsigned i = 0; i < GLYPHS; i++) {
        put_u8(&out, glyph_width(i));
        put_and_free(&out, art_sprite_bytes(glyph_width(i), GLYPH_HEIGHT, i, 0));
    }
    return joined(out, art_palette_rgb());
}

/* Rows of a page, which are empty but for a square picture. */
static void put_paged(buffer *out, buffer pixels, size_t side, size_t x) {
    for (size_t y = 0; y < side; y++) {
        put_fill(out, 0, x);
        put_bytes(out, pixels.data + y * side, side);
        put_fill(out, 0, PAGE_SIDE - x - side);
    }
    buffer_free(&pixels);
}

/* The first palette is black, and the second is ours. */
static void put_palettes(buffer *out) {
    buffer triples = art_palette_rgb();
    for (size_t at = 0; at < triples.size; at += 3) {
        put_le32(out, 0);
        put_le32(out, rd_be16(triples.data + at) * 256U + triples.data[at + 2]);
        put_fill(out, 0, PAGE_SIDE - 8);
    }
    buffer_free(&triples);
}

/* A side, a lid, an empty sprite and one with a delta. */
static buffer style(void) {
    static const uint32_t header[] = {336, 4096, 4096, 0, 0, 2048, 8192, 1024,
                                      0,   0,    18,   0, 0, 30,   2048, 0};
    buffer out = {0};
    for (size_t i = 0; i < RD_COUNT(header); i++) {
        put_le32(&out, header[i]);
    }
    put_paged(&out, art_tiles_bytes(SIDE, SIDE, 1), SIDE, SIDE);
    put_palettes(&out);
    put_and_free(&out, with_le16(with_le16(filled(0, 18), 8, 1), 16, 1));
    put_fill(&out, 0, 12);
    put_bytes(&out, RD_LITERAL("\x08\x08\1\0\x40\0\0\0\x10\0\0\0------"));
    put_paged(&out, art_sprite_bytes(SPRITE_SIDE, SPRITE_SIDE, 0, 0), SPRITE_SIDE, SPRITE_X);
    return out;
}

static buffer sound_table(unsigned rate) {
    buffer out = {0};
    for (size_t i = 0; i < 4; i++) {
        put_le32(&out, 10 * i);
        put_le32(&out, 10);
        put_le32(&out, rate);
    }
    return out;
}

static const harness_result *decode_sounds(const char *name, const char *table, unsigned rate) {
    return decode_and_free((decode_case){
        .name = name, .bytes = art_tune_bytes(40, 0), .companions = {{table, sound_table(rate)}}});
}

TEST(glyphs_make_a_sheet) {
    buffer last = art_sprite_bytes(glyph_width(16), GLYPH_HEIGHT, 16, 0);
    const harness_result *result = decode_named("BIG.FON", font());
    expect_ok(result, "gta-font");
    expect_region(expect_picture(result, "font.png", 16 * 6, 2 * GLYPH_HEIGHT, NULL), 0,
                  GLYPH_HEIGHT, glyph_width(16), GLYPH_HEIGHT, last.data);
    expect_facts(result, "info.json",
                 "{'height': 6, 'widths': [4,5,6,4,5,6,4,5,6,4,5,6,4,5,6,4,5]}");
    buffer_free(&last);
    expect_unknown(decode_named("BIG.FON", followed_by(font(), 0, 9)));
}

TEST(tiles_and_sprites_find_their_palettes) {
    buffer tile = art_tiles_bytes(SIDE, SIDE, 1);
    buffer sprite = art_sprite_bytes(SPRITE_SIDE, SPRITE_SIDE, 0, 0);
    buffer colors = art_palette_rgb();
    const harness_result *result = decode_named("STYLE001.G24", style());
    expect_ok(result, "gta-style");
    const artifact *pictures[] = {
        expect_picture(result, "lids/000.png", SIDE, SIDE, tile.data),
        expect_picture(result, "sprites/0001.png", SPRITE_SIDE, SPRITE_SIDE, sprite.data)};
    for (size_t i = 0; i < RD_COUNT(pictures); i++) {
        assert_memory_equal(&pictures[i]->palette.colors[40], colors.data + 120, 3);
    }
    expect_no_artifact(result, "sprites/0000.png");
    buffer_free(&tile);
    buffer_free(&sprite);
    buffer_free(&colors);
}

TEST(the_table_cuts_the_sounds) {
    uint8_t tune[40];
    art_tune(tune, sizeof tune, 0);
    const harness_result *result = decode_sounds("LEVEL001.RAW", "LEVEL001.SDT", 11025);
    expect_ok(result, "gta-sounds");
    expect_bytes(result, "sounds/001.wav", tune + 10, 10);
    result = decode_sounds("LEVEL000.RAW", "LEVEL000.SDT", 11025);
    expect_bytes(result, "sounds/002.wav", tune + 20, 8); /* whole frames of 16-bit stereo */
    expect_bytes(result, "sounds/003.wav", tune + 30, 10);
    expect_unknown(decode_sounds("LEVEL001.RAW", "LEVEL001.SDT", 5));
}

TEST(sounds_need_their_table) {
    decode_case input = {.name = "A.RAW", .bytes = art_tune_bytes(40, 0), .format = "gta-sounds"};
    expect_error(decode_and_free(input), STATUS_FAILED, RD_MISSING_COMPANION, "SDT");
}

CORPUS(gta) {
    add_file(out, "gta-font", "BIG.FON", font());
    add_file(out, "gta-style", "STYLE001.G24", style());
    add_file(out, "gta-sounds", "LEVEL001.RAW", art_tune_bytes(40, 0));
    add_file(out, NULL, "LEVEL001.SDT", sound_table(11025));
    add_seed(out, "gta-sounds", "seeds/LEVEL000.RAW", NULL, art_tune_bytes(40, 0));
    add_seed(out, NULL, "seeds/LEVEL000.SDT", NULL, sound_table(11025));
    add_seed(out, "gta-font", "seeds/PADDED.FON", NULL, followed_by(font(), 0x1A, 3));
    add_seed(out, "gta-font", "seeds/EMPTY.FON", NULL, filled(0, 800));
    add_seed(out, "gta-style", "seeds/OLD.G24", NULL, filled(1, 64));
}
