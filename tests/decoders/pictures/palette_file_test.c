/* Palette files as input, and all that the option `palette` takes. */
#include "support/kit.h"

#define COLORS "\x01\x02\x03\xFF\x80\x40"

typedef struct sample {
    const char *name;
    const char *kind; /* as a `palette-file`; NULL for what only the option takes */
    const char *bytes;
    size_t size;
    size_t padded_size;
} sample;

/* Each starts with the two COLORS. */
static const sample samples[] = {
    {"JASC.PAL", "jasc", RD_LITERAL("JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n255 128 64\r\n\x1A"), 0},
    {"GIMP.GPL", "gimp",
     RD_LITERAL("GIMP Palette\nName: Two\nColumns: 2\n#\n\n  1   2   3\tDark\n255 128 64"), 0},
    {"MARKED.GPL", "gimp", RD_LITERAL("\xEF\xBB\xBFGIMP Palette\r1 2 3\r255 128 64\r"), 0},
    {"RIFF.PAL", "riff",
     RD_LITERAL("RIFF\x22\0\0\0PAL JUNK\1\0\0\0x\0data\x0C\0\0\0\0\3\2\0\1\2\3\0\xFF\x80\x40\0"),
     0},
    {"PRO.COL", "animator", RD_LITERAL("\x08\x03\0\0\x23\xB1\0\0" COLORS), 776},
    {"PALETTE.PAL", "rgb", RD_LITERAL(COLORS "\0\0\0BrighterThanAnyVGALevel"), 768},
    {"TWO.BIN", NULL, RD_LITERAL(COLORS), 0},
    {"HEAD.PNG", NULL, RD_LITERAL("\x89PNG\r\n\x1A\n\0\0\0\0IHDRsums\0\0\0\6PLTE" COLORS), 0},
    {"HEAD.LBM", NULL, RD_LITERAL("FORM\0\0\0\0ILBMANNO\0\0\0\1x\0CMAP\0\0\0\6" COLORS), 0},
    {"HEAD.GIF", NULL, RD_LITERAL("GIF89a\1\0\1\0\x80\0\0" COLORS), 0},
    {"HEAD.BMP", NULL,
     RD_LITERAL("BM\0\0\0\0\0\0\0\0\x20\0\0\0\x0C\0\0\0\1\0\1\0\1\0\1\0\3\2\1\x40\x80\xFF"), 0},
    {"HEAD.PCX", NULL, RD_LITERAL("\x0A\5\1\4\0\0\0\0\0\0\0\0\0\0\0\0" COLORS), 130},
};

static buffer bytes_of(const sample *file) {
    enum { PCX_PLANES_AT = 65, PCX_LINE_SIZE_AT = 66 };
    buffer bytes = copy_of(file->bytes, file->size);
    put_until(&bytes, 0, rd_max(file->size, file->padded_size));
    bool is_pcx = rd_name_matches(file->name, "*.PCX");
    return is_pcx ? with_le16(with_byte(bytes, PCX_PLANES_AT, 1), PCX_LINE_SIZE_AT, 2) : bytes;
}

static void expect_two_colors(const harness_result *result, const char *name) {
    assert_memory_equal(expect_artifact(result, name)->palette.colors,
                        "\1\2\3\xFF\xFF\x80\x40\xFF\0\0\0\xFF", 12);
}

static buffer colorless_pcx(void) {
    return cut_by(art_pcx(16, 8, 0), 769);
}

static const harness_result *lend(buffer palette) {
    return decode_and_free((decode_case){"A.PCX", colorless_pcx(), .options = "palette=P",
                                         .companions = {{"P", palette}}});
}

TEST(every_kind_gives_the_same_colours) {
    for (const sample *file = samples; file->kind != NULL; file++) {
        const harness_result *result = decode_named(file->name, bytes_of(file));
        expect_ok(result, "palette-file");
        expect_unread(result, 0, 0);
        expect_two_colors(result, "palette.png");
        expect_facts(result, "info.json", "{'kind': '%s', 'count': %d}", file->kind,
                     file->padded_size > 0 ? 256 : 2);
    }
}

TEST(our_own_gimp_palette_reads_back) {
    const artifact *written =
        expect_artifact(decode_named("A.PAL", bytes_of(&samples[0])), "palette.gpl");
    expect_two_colors(decode_named("B", copy_of(written->bytes.data, written->bytes.size)),
                      "palette.png");
}

TEST(one_high_level_does_not_make_eight_bits) {
    expect_unknown(decode_named("PALETTE.PAL", with_byte(art_palette_bytes(), 9, 64)));
}

TEST(damage_ends_the_list) {
    const harness_result *result = decode_named("A", BYTES("GIMP Palette\n1 2 3\n256 0 0\n4 5 6"));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "colour 1 is not");
    expect_facts(result, "info.json", "{'count': 1}");
    expect_error(decode_named("A", BYTES("JASC-PAL\n0100\n2\n1 2 3\n")), STATUS_PARTIAL,
                 RD_TRUNCATED, "1 of 2");
    expect_error(decode_named("A", BYTES("JASC-PAL\n0100\nx\n")), STATUS_FAILED, RD_CORRUPT,
                 "third line");
}

TEST(the_option_takes_every_kind) {
    for (size_t i = 0; i < RD_COUNT(samples); i++) {
        const harness_result *result = lend(bytes_of(&samples[i]));
        expect_ok(result, "pcx");
        expect_two_colors(result, "image.png");
        expect_facts(result, "info.json", "{'palette': 'option'}");
    }
}

TEST(levels_triples_and_a_trailer_agree) {
    rd_palette wanted = expect_artifact(lend(art_palette_rgb()), "image.png")->palette;
    assert_memory_equal(&expect_artifact(lend(art_palette_bytes()), "image.png")->palette, &wanted,
                        sizeof wanted);
    assert_memory_equal(&expect_artifact(lend(art_pcx(8, 8, 0)), "image.png")->palette, &wanted,
                        sizeof wanted);
}

TEST(a_bad_palette_is_a_bad_option) {
    expect_error(lend(art_story()), STATUS_FAILED, RD_BAD_OPTION, "neither");
    expect_error(lend(BYTES("1 2 3\n4 5 6\n")), STATUS_FAILED, RD_BAD_OPTION, "neither");
    expect_error(lend(colorless_pcx()), STATUS_FAILED, RD_BAD_OPTION, "neither");
    expect_error(lend(BYTES("GIMP Palette\nred")), STATUS_FAILED, RD_BAD_OPTION, "colour 0");
    expect_error(decode_and_free((decode_case){"A.PCX", colorless_pcx(), .options = "palette=P"}),
                 STATUS_FAILED, RD_BAD_OPTION, "no file");
}

TEST(a_picture_keeps_its_own_palette) {
    expect_facts(decode_and_free((decode_case){"A.PCX", art_pcx(8, 8, 0), .options = "palette=P"}),
                 "info.json", "{'palette': 'trailer'}");
}

/* The file is its own palette, so that what a fuzzer does to it reaches the option's reader. */
static void add_lender(corpus *out, const char *name, buffer bytes) {
    add_seed(out, "raw-picture", rd_print("seeds/lenders/%s", name).chars,
             rd_print("width=2 palette=%s", name).chars, bytes);
}

CORPUS(palette_file) {
    for (size_t i = 0; i < RD_COUNT(samples); i++) {
        if (samples[i].kind != NULL) {
            add_file(out, "palette-file", samples[i].name, bytes_of(&samples[i]));
        }
        add_lender(out, samples[i].name, bytes_of(&samples[i]));
    }
    add_lender(out, "HILLS.PCX", art_pcx(8, 8, 0));
    add_lender(out, "GREY.PCX", colorless_pcx());
    add_lender(out, "LEVELS.DAT", followed_by(art_palette_bytes(), 1, 9));
    add_seed(out, "palette-file", "seeds/BAD.GPL", NULL, BYTES("GIMP Palette\n1 2 256\n"));
    add_seed(out, "palette-file", "seeds/CUT.PAL", NULL, BYTES("JASC-PAL\n0100\n2\n1 2 3\n"));
    add_seed(out, "palette-file", "seeds/BAD.PAL", NULL, BYTES("JASC-PAL\n0100\nx\n"));
}
