#include "stills.h"
#include "support/chunks.h"

enum { AT_PLANES = 28, AT_COMPRESSION = 30, AT_FLAGS = 31 };

typedef struct shape {
    const char *type;
    unsigned width, height, planes, masking;
    bool is_packed;
} shape;

/* Its transparent index is 1, and its pixels are 10 by 11. */
static buffer form(shape is, buffer chunks, buffer body) {
    buffer header = {0};
    put_be16(&header, is.width);
    put_be16(&header, is.height);
    put_be32(&header, 0);
    put_u8(&header, is.planes);
    put_u8(&header, is.masking);
    put_u8(&header, is.is_packed);
    put_bytes(&header, RD_LITERAL("\0\0\1\12\13\0\0\0\0"));
    buffer all = joined(joined(copy_of(is.type, 4), iff_chunk("BMHD", header)), chunks);
    body = is.is_packed ? packbits_pack(PACKBITS_PLAIN, body) : body;
    return iff_chunk("FORM", joined(all, iff_chunk(is.type[0] == 'A' ? "ABIT" : "BODY", body)));
}

static void put_line(buffer *out, shape is, const uint8_t *pixels, unsigned y, unsigned plane) {
    const size_t pixel_size = rd_groups(is.planes, 8);
    bit_writer bits = {.out = out};
    for (size_t x = 0; x < 16 * rd_groups(is.width, 16); x++) {
        size_t at = ((size_t)y * is.width + x) * pixel_size + plane / 8;
        put_bits(&bits, x < is.width ? pixels[at] >> plane % 8 & 1 : 0, 1);
    }
}

/* A mask plane is the bit above a pixel's others. */
static buffer picture(shape is, buffer chunks, buffer pixels) {
    const unsigned planes = is.planes + (is.masking == 1);
    buffer body = {0};
    for (unsigned y = 0; is.type[0] == 'P' && y < is.height; y++) {
        put_bytes(&body, pixels.data + (size_t)y * is.width, is.width);
        put_fill(&body, 0, is.width % 2);
    }
    for (unsigned i = 0; is.type[0] == 'I' && i < planes * is.height; i++) {
        put_line(&body, is, pixels.data, i / planes, i % planes);
    }
    for (unsigned i = 0; is.type[0] == 'A' && i < planes * is.height; i++) {
        put_line(&body, is, pixels.data, i % is.height, i / is.height);
    }
    buffer_free(&pixels);
    return form(is, chunks, body);
}

static buffer hills(const char *type, bool is_packed) {
    buffer chunks =
        joined(iff_chunk("CMAP", art_palette_rgb()), iff_chunk("CRNG", BYTES("\0\0\1\0\0\1\2\7")));
    return picture((shape){type, 47, 30, 8, 0, is_packed}, chunks, art_scene_bytes(47, 30, 0));
}

static buffer row(unsigned planes, unsigned masking, buffer chunks, buffer pixels) {
    return picture((shape){"ILBM", (unsigned)pixels.size, 1, planes, masking, false}, chunks,
                   pixels);
}

static buffer with_view(unsigned view) {
    buffer flags = {0};
    put_be32(&flags, view);
    return joined(iff_chunk("CMAP", BYTES("\1\2\3\x41\x51\x61")), iff_chunk("CAMG", flags));
}

static buffer noise(shape is) {
    return streaky_bytes((size_t)is.width * is.height * (is.planes / 8));
}

static const harness_result *run(buffer file) {
    return decode_named("ANY", file);
}

TEST(every_layout_keeps_its_pixels_across_bands) {
    const shape shapes[] = {{"ILBM", 401, 330, 8, 0, true},
                            {"PBM ", 401, 330, 8, 0, true},
                            {"ACBM", 401, 330, 8, 0, false},
                            {"ILBM", 45, 9, 24, 0, true},
                            {"ILBM", 45, 9, 32, 0, false}};
    for (size_t i = 0; i < RD_COUNT(shapes); i++) {
        const harness_result *result = run(picture(shapes[i], (buffer){0}, noise(shapes[i])));
        expect_ok(result, "ilbm");
        assert_int_equal(expect_image(result, noise(shapes[i]))->shape.aspect.height, 11);
    }
}

TEST(facts_list_the_cycles) {
    expect_facts(run(hills("PBM ", true)), "info.json",
                 "{'form': 'PBM', 'mode': 'indexed', 'transparent_index': null,"
                 " 'cycles': [{'low': 2, 'high': 7, 'rate': 256, 'flags': 1}]}");
}

TEST(control_128_does_nothing) {
    buffer file =
        form((shape){"PBM ", 4, 1, 8, 0, false}, (buffer){0}, BYTES("\x80\xFE\7\x80\0\5"));
    expect_image(run(with_byte(file, AT_COMPRESSION, 1)), BYTES("\7\7\7\5"));
}

TEST(ham_changes_one_level_at_a_time) {
    expect_image(run(row(6, 0, with_view(0x800), BYTES("\x1F\x01\x28\x30"))),
                 BYTES("\1\2\xFF\x41\x51\x61\x88\x51\x61\x88\0\x61"));
    expect_image(run(row(8, 0, with_view(0x800), BYTES("\xA0"))), BYTES("\x82\2\3"));
}

TEST(ehb_halves_the_first_colours) {
    const harness_result *result = run(row(6, 0, with_view(0x80), BYTES("\41")));
    expect_entry(expect_image(result, BYTES("\41")), 33, "\x20\x28\x30\xFF");
}

TEST(without_camg_the_palette_tells_the_mode) {
    expect_facts(run(row(6, 0, iff_chunk("CMAP", filled(1, 48)), BYTES("\1"))), "info.json",
                 "{'mode': 'ham'}");
    expect_facts(run(row(6, 0, iff_chunk("CMAP", filled(1, 96)), BYTES("\1"))), "info.json",
                 "{'mode': 'ehb'}");
}

static buffer old_palette(void) {
    return row(1, 0, iff_chunk("CMAP", BYTES("\xF0\x80\0")), BYTES("\0"));
}

TEST(old_palettes_are_widened_unless_flagged) {
    expect_entry(expect_artifact(run(old_palette()), "image.png"), 0, "\xFF\x88\0\xFF");
    expect_entry(expect_artifact(run(with_byte(old_palette(), AT_FLAGS, 0x80)), "image.png"), 0,
                 "\xF0\x80\0\xFF");
}

TEST(without_a_palette_it_is_grey_or_takes_the_users) {
    expect_entry(expect_artifact(run(row(2, 0, (buffer){0}, BYTES("\1"))), "image.png"), 1,
                 "\x55\x55\x55\xFF");
    decode_case input = {.name = "A",
                         .bytes = row(2, 0, (buffer){0}, BYTES("\1")),
                         .options = "palette=A.PAL",
                         .companions = {{"A.PAL", filled(200, 768)}}};
    expect_entry(expect_artifact(decode_and_free(input), "image.png"), 1, "\xC8\xC8\xC8\xFF");
}

static buffer brush(void) {
    return row(1, 2, iff_chunk("GRAB", filled(0, 4)), BYTES("\1"));
}

TEST(only_a_brush_has_holes) {
    expect_entry(expect_artifact(run(brush()), "image.png"), 1, "\xFF\xFF\xFF\0");
    expect_entry(expect_artifact(run(row(1, 2, (buffer){0}, BYTES("\1"))), "image.png"), 1,
                 "\xFF\xFF\xFF\xFF");
}

TEST(a_mask_plane_is_a_picture_of_its_own) {
    const harness_result *result = run(row(2, 1, (buffer){0}, BYTES("\5\2\7")));
    expect_image(result, BYTES("\1\2\3"));
    expect_bytes(result, "mask.png", RD_LITERAL("\1\0\1"));
}

TEST(palettes_by_the_line_are_partial) {
    expect_error(run(row(1, 0, iff_chunk("PCHG", filled(0, 3)), BYTES("\1"))), STATUS_PARTIAL,
                 RD_UNSUPPORTED, "PCHG");
}

TEST(a_cut_keeps_the_good_pixels) {
    const harness_result *result =
        run(cut_by(form((shape){"PBM ", 2, 2, 8, 0, false}, (buffer){0}, BYTES("\1\2\3\4")), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_image(result, BYTES("\1\2\3\0"));
}

TEST(a_tiny_file_cannot_claim_a_huge_picture) {
    buffer file = form((shape){"ILBM", 65535, 65535, 32, 0, true}, (buffer){0}, filled(1, 9));
    const harness_result *result = run(file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    assert_in_range(expect_artifact(result, "image.png")->shape.height, 1, 20);
}

TEST(what_cannot_be_drawn_is_named) {
    expect_refused("ilbm", with_byte(brush(), AT_PLANES, 0), RD_CORRUPT, "no pixels");
    expect_refused("ilbm", with_byte(brush(), AT_PLANES, 12), RD_UNSUPPORTED, "12 planes");
    expect_refused("ilbm", with_byte(brush(), AT_COMPRESSION, 2), RD_UNSUPPORTED, "compression 2");
    expect_refused("ilbm", with_byte(brush(), 12, 'X'), RD_CORRUPT, "BMHD");
    expect_refused("ilbm", with_byte(brush(), 8, 'X'), RD_CORRUPT, "no FORM");
}

TEST(an_ilbm_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A", .bytes = hills("ILBM", true)});
}

TEST(only_a_whole_form_is_carved) {
    buffer file = hills("PBM ", true);
    expect_carved(file, "lbm", file.size);
    expect_carved(form((shape){"PBM ", 8, 8, 8, 0, true}, (buffer){0}, filled(1, 63)), "lbm", 0);
    expect_carved(form((shape){"PBM ", 8, 8, 8, 0, false}, (buffer){0}, filled(1, 62)), "lbm", 0);
    expect_carved_behind(hills("ACBM", false), "ilbm", "lbm");
}

CORPUS(ilbm) {
    add_file(out, "ilbm", "HILLS.IFF", hills("ILBM", true));
    add_file(out, "ilbm", "HILLS.LBM", hills("PBM ", true));
    const shape deep = {"ILBM", 45, 9, 32, 0, true};
    add_variant(out, "ilbm", "acbm", hills("ACBM", false));
    add_variant(out, "ilbm", "deep", picture(deep, (buffer){0}, noise(deep)));
    add_variant(out, "ilbm", "ham", row(8, 0, with_view(0x800), streaky_bytes(20)));
    add_variant(out, "ilbm", "ehb", row(6, 0, with_view(0x80), streaky_bytes(20)));
    add_variant(out, "ilbm", "guessed", row(6, 0, iff_chunk("CMAP", filled(16, 48)), BYTES("\1")));
    add_variant(out, "ilbm", "masked", row(2, 1, iff_chunk("SHAM", filled(0, 3)), BYTES("\5\2")));
    add_variant(out, "ilbm", "brush", brush());
    add_variant(out, "ilbm", "cut", cut_by(hills("ILBM", true), 99));
}
