#include "support/codecs/dcl_pack.h"
#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

enum { WHITE = 15, STORED = 0, LZW = 1, HUFFMAN = 2, DCL = 18, TEXT = 3 };

static buffer picture(void) {
    return BYTES(
        "\x81\x00\xFE\x00\x01\x34\x50\x00\xFE\x03\x00\xFE\x04\xF2\x01\xF3\xFB\x01\xFC"
        "\xF0\x02\xF6\x00\x00\x04\x00\x04\x04\xF5\x00\x04\x04\x84\x00\x01\xFF" /* a corner */
        "\xF0\x01\xF8\x00\x00\x00"                                             /* dithered */
        "\xF0\x05\xF7\x10\x2C\x0A\x20\xF9\x01\xF4\x00\x14\x14\x40\xFD\x00\x28\x28\x05\x05"
        "\xF9\x32\xFA\x00\x00\x00\x64\xF1"
        "\xFE\x07\x10\x3E\x32\x0A\x00\x03\x00\x01\x00\x00\x00\x09\x00\x19\x26\xFF");
}

static buffer with_palettes(void) {
    buffer out = followed_by(BYTES("\x81\x00\xFE\x01\x00"), 0x66, 40);
    out = followed_by(joined(out, BYTES("\xFE\x01\x01")), 0x77, 40);
    return joined(out, BYTES("\xF0\x00\xF8\x00\x00\x00\xFF"));
}

/* Two loops, the second mirrored, that share one cel of 3x2. */
static buffer view(void) {
    return BYTES("\x80\x00\x02\x00\x02\x00\x00\x00\x00\x00\x0C\x00\x0C\x00"
                 "\x01\x00\x00\x00\x12\x00\x03\x00\x02\x00\x00\x00\x05\x11\x42\x15");
}

/* All of them give "aab". */
static buffer packed_text(unsigned method) {
    static const lzw_style style = {
        .literal_width = 8, .most_width = 12, .controls = LZW_CLEAR_AND_END};
    switch (method) {
    case LZW:
        return lzw_pack((rd_span){(const uint8_t *)"aab", 3}, &style, 0);
    case HUFFMAN:
        return BYTES("\x02\x00\x00\x10\x61\x00\x2C\x50\x00");
    case DCL:
        return dcl_pack((rd_span){(const uint8_t *)"aab", 3}, DCL_BINARY, DCL_LOW_BITS_MIN);
    default:
        return BYTES("aab");
    }
}

typedef struct game {
    buffer volume, map;
} game;

static game old_game(unsigned type, unsigned last_method) {
    game out = {.map = BYTES("\0\0\0\0\0\x08")}; /* a resource of another volume */
    for (unsigned method = STORED; method <= last_method; method++) {
        buffer data = packed_text(method);
        put_le16(&out.map, type << 11 | method);
        put_le32(&out.map, 1 << 26 | out.volume.size);
        put_le16(&out.volume, type << 11 | method);
        put_le16(&out.volume, data.size + 4);
        put_le32(&out.volume, 3 | method << 16);
        put_and_free(&out.volume, data);
    }
    put_fill(&out.map, 0xFF, 6);
    return out;
}

static game new_game(void) {
    return (game){joined(BYTES("\x83\x07\x00\x08\x00\x03\x00\x12\x00"), packed_text(DCL)),
                  BYTES("\x80\x09\x00\x83\x09\x00\xFF\x0E\x00\x07\x00\x00\x00\x00")};
}

static const harness_result *decode_game(const char *name, game files) {
    return decode_and_free((decode_case){
        .name = name, .bytes = files.volume, .companions = {{"RESOURCE.MAP", files.map}}});
}

TEST(resources_come_out_as_patches) {
    const harness_result *result = decode_game("resource.001", old_game(TEXT, HUFFMAN));
    expect_ok(result, "sci-volume");
    for (unsigned i = STORED; i <= HUFFMAN; i++) {
        expect_bytes(result, rd_print("files/TEXT.%03u", i).chars, RD_LITERAL("\x83\0aab"));
    }
    result = decode_game("RESOURCE.000", new_game());
    expect_bytes(result, "files/7.TEX", RD_LITERAL("\x83\0aab"));
}

TEST(an_unknown_method_costs_only_its_resource) {
    const harness_result *result = decode_game("RESOURCE.001", old_game(TEXT, 3));
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "method 3");
    expect_artifact(result, "files/TEXT.002");
}

TEST(a_huffman_stream_must_end_with_its_last_byte) {
    game files = old_game(TEXT, HUFFMAN);
    files.volume.data[files.volume.size - 1] = 0x10;
    expect_error(decode_game("RESOURCE.001", files), STATUS_PARTIAL, RD_UNSUPPORTED, "SCI01");
}

TEST(a_volume_that_the_map_does_not_describe_is_unknown) {
    expect_unknown(decode_game("RESOURCE.002", old_game(TEXT, LZW)));
}

TEST(loops_are_mirrored) {
    const harness_result *result = decode_named("VIEW.001", view());
    expect_picture(result, "loop00/000.png", 3, 2, (const uint8_t[]){1, 2, 2, 2, 2, 5});
    expect_picture(result, "loop01/000.png", 3, 2, (const uint8_t[]){2, 2, 1, 5, 2, 2});
}

TEST(commands_draw_a_picture) {
    const harness_result *result = decode_named("PIC.001", picture());
    const artifact *image = expect_picture(result, "image.png", 320, 190, NULL);
    expect_region(image, 2, 2, 4, 1, (const uint8_t[]){4, 3, 2, WHITE});
    expect_region(image, 300, 10, 4, 1, (const uint8_t[]){5, 5, 5, WHITE});
    expect_region(image, 19, 19, 3, 2, (const uint8_t[]){WHITE, 5, WHITE, 5, 5, 5});
    expect_region(image, 318, 50, 2, 1, (const uint8_t[]){WHITE, 6});
    image = expect_artifact(decode_named("PIC.002", with_palettes()), "image.png");
    expect_region(image, 319, 189, 1, 1, (const uint8_t[]){6});
}

TEST(resources_of_256_colours_are_refused) {
    expect_error(decode_named("VIEW.001", with_byte(view(), 3, 0x80)), STATUS_FAILED,
                 RD_UNSUPPORTED, "256");
    expect_error(decode_named("PIC.001", BYTES("\x81\0\xFE\2\0\1\2\3\4")), STATUS_FAILED,
                 RD_UNSUPPORTED, "256");
}

TEST(cuts_are_noticed) {
    expect_ends_checked((decode_case){.name = "PIC.001", .bytes = picture()});
    expect_cuts_noticed((decode_case){.name = "VIEW.001", .bytes = view()});
}

static void add_game(corpus *out, const char *folder, unsigned volume, game files, bool is_seed) {
    rd_text map = rd_print("%s/RESOURCE.MAP", folder);
    rd_text name = rd_print("%s/RESOURCE.%03u", folder, volume);
    corpus_add(out, (corpus_file){map.chars, NULL, NULL, is_seed}, files.map);
    corpus_add(out, (corpus_file){name.chars, "sci-volume", NULL, is_seed}, files.volume);
}

CORPUS(sci) {
    add_game(out, "sci0", 1, old_game(TEXT, HUFFMAN), false);
    add_game(out, "sci11", 0, new_game(), false);
    add_file(out, "sci-view", "sci0/VIEW.001", view());
    add_file(out, "sci-picture", "sci0/PIC.001", picture());

    game odd = old_game(20, 3);
    odd.volume.data[11] ^= 1;
    odd.volume.data[odd.volume.size - 17] = 0x50; /* the tree's root */
    add_game(out, "odd", 1, odd, true);
    game later = new_game();
    later.map.data[7] = 0x0D;
    add_game(out, "later", 0, later, true);
    add_seed(out, "sci-volume", "lone/RESOURCE.001", NULL, view());
    add_seed(out, "sci-view", "lone/VIEW.010", NULL, with_byte(view(), 3, 0x80));
    add_seed(out, "sci-view", "lone/VIEW.011", NULL, with_byte(view(), 21, 0xFF));
    add_seed(out, "sci-picture", "lone/PIC.010", NULL, with_palettes());
    add_seed(out, "sci-picture", "lone/PIC.011", NULL, BYTES("\x81\0\xFE\2\0\1\2\3\4"));
    add_seed(out, "sci-picture", "lone/PIC.012", NULL, BYTES("\x81\0\xFE\x09"));
    add_seed(out, "sci-picture", "lone/PIC.013", NULL, BYTES("\x81\0\xF1\x09"));
    add_seed(out, "sci-picture", "lone/PIC.014", NULL, cut_by(picture(), 3));
}
