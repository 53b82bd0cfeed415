#include "encoders/scumm/pack.h"
#include "support/kit.h"

enum { WIDTH = 32, HEIGHT = 16, SIDE = 16, KEY = 5, MASK = 0x69 };

#define ROOM "rooms/007/"
#define EVENTS "\x90\x3C\x40\x60\x80\x3C\x40\0\xFF\x2F\0"
#define SONG "MThd\0\0\0\6\0\2\0\1\1\xE0MTrk\0\0\0\x0C\0" EVENTS
#define VOC_HEADER "Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11"
#define VOC_BLOCKS "\1\6\0\0\xA6\0\x80\x90\x80\x70\0"

static buffer block(const char *tag, buffer body) {
    return scumm_pack_block(tag, body);
}

/* Within a sound, whose sizes leave out the head. */
static buffer chunk(const char *tag, buffer body) {
    buffer out = copy_of(tag, 4);
    put_be32(&out, body.size);
    return joined(out, body);
}

static buffer scene(unsigned color_bits) {
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    for (size_t i = 0; i < pixels.size; i++) {
        pixels.data[i] &= (uint8_t)((1u << color_bits) - 1);
    }
    return pixels;
}

static buffer sprite(uint8_t key) {
    return art_sprite_bytes(SIDE, SIDE, 0, key);
}

static buffer masked(buffer file) {
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= MASK;
    }
    return file;
}

/* Of room 7 alone. */
static buffer new_file(buffer bundle) {
    return block("LECF", joined(block("LOFF", BYTES("\1\7\x1E\0\0\0")), block("LFLF", bundle)));
}

static buffer old_file(buffer bundle) {
    buffer table = block("FO", BYTES("\1\7\x12\0\0\0"));
    return masked(block("LE", joined(table, block("LF", joined(BYTES("\7\0"), bundle)))));
}

static buffer strips(buffer pixels, unsigned width, unsigned codec) {
    return block("SMAP", scumm_pack_strips(pixels, width, codec, 8));
}

static buffer room_with(buffer header, buffer picture, buffer rest) {
    buffer blocks = joined(block("RMHD", header), block("TRNS", BYTES("\5\0")));
    put_and_free(&blocks, block("RMIM", block("IM00", picture)));
    return block("ROOM", joined(blocks, rest));
}

static buffer room_in(unsigned codec, buffer rest) {
    buffer picture = strips(scene(codec == 1 ? 8 : codec % 10), WIDTH, codec);
    return room_with(BYTES("\x20\0\x10\0\1\0"), picture, rest);
}

static buffer clut(void) {
    return block("CLUT", art_palette_rgb());
}

static buffer object(void) {
    buffer blocks = block("IMHD", BYTES("\x2A\0\2\0\0\0\0\0\x08\0\4\0\x10\0\x10\0"));
    put_and_free(&blocks, block("IM01", strips(sprite(KEY), SIDE, 88)));
    put_and_free(&blocks, block("IM02", scumm_pack_rows(sprite(255), SIDE)));
    return block("OBIM", blocks);
}

/* One limb, whose table has a cel of 2x3, a gap, that cel again, and a second: its twin, which
 * links to it if the style allows. */
static buffer costume(unsigned style, bool has_head) {
    bool has_links = style >= 0x60;
    buffer out = BYTES("\0\0\0\0CO\0");
    put_u8(&out, style);
    for (unsigned i = 0; i < (style & 1 ? 32u : 16u); i++) {
        put_u8(&out, 0x20 + i);
    }
    size_t table = out.size + 34;
    for (unsigned i = 0; i <= 16; i++) {
        put_le16(&out, i <= 1 ? table : table + 8);
    }
    put_fill(&out, 0, 8);
    for (unsigned cel = 0; cel < 2; cel++) {
        set_le16(&out, table + (cel == 0 ? 0 : 6), out.size);
        put_and_free(&out, followed_by(BYTES("\2\0\3\0"), 0, 8));
        put_fill(&out, cel == 0 ? 0xFF : 0, has_links ? 2 : 0);
        if (cel == 0 || !has_links) {
            put_bytes(&out, style & 1 ? "\x0A\x18\4" : "\x12\x30\4", 3);
        }
    }
    set_le16(&out, table + 4, table + 8);
    size_t skipped = has_head ? 0 : 6;
    buffer body = copy_of(out.data + skipped, out.size - skipped);
    buffer_free(&out);
    return body;
}

enum { FONT_DEPTH_AT = 21 };

/* No glyph 0; glyph 1 is 2x2, and starts a pixel to the left and above. */
static buffer font(void) {
    buffer out = followed_by(BYTES("\0\0\0\0\x63\x03"), 1, 15);
    put_and_free(&out, BYTES("\2\2\2\0"
                             "\0\0\0\0\x0C\0\0\0"
                             "\2\2\xFF\xFF\x6C"));
    set_le32(&out, 0, out.size - 15);
    return out;
}

static buffer sounds(void) {
    buffer cards = chunk("ROL ", joined(chunk("MDhd", filled(0, 8)), BYTES(SONG)));
    buffer samples = joined(chunk("AUhd", BYTES("\0\0\x80")), chunk("AUdt", BYTES(VOC_BLOCKS)));
    put_and_free(&cards, chunk("SBL ", samples));
    put_and_free(&cards, chunk("TOWS", BYTES("tone")));
    buffer out = block("SOUN", chunk("SOU ", cards));
    put_and_free(&out, block("SOUN", chunk("MIDI", BYTES(SONG))));
    put_and_free(&out, block("SOUN", BYTES(VOC_HEADER VOC_BLOCKS)));
    return joined(out, block("SOUN", BYTES("\x18\0track")));
}

static buffer version_5(void) {
    buffer bundle = joined(room_in(68, joined(clut(), object())), sounds());
    put_and_free(&bundle, block("COST", costume(0x58, false)));
    put_and_free(&bundle, block("SCRP", BYTES("\xA0")));
    return masked(new_file(joined(bundle, block("CHAR", font()))));
}

static buffer version_6(void) {
    buffer palettes = joined(block("OFFS", filled(0, 8)), block("APAL", art_palette_rgb()));
    put_and_free(&palettes, block("APAL", filled(9, 768)));
    buffer room = room_in(18, block("PALS", block("WRAP", palettes)));
    return masked(new_file(joined(room, block("COST", costume(0x61, true)))));
}

static buffer version_7(void) {
    buffer header = BYTES("\xDA\2\0\0\x20\0\x10\0\1\0");
    return new_file(room_with(header, strips(scene(8), WIDTH, 1), clut()));
}

static buffer old_room(buffer picture, buffer rest) {
    buffer blocks = joined(block("HD", BYTES("\x20\0\x10\0\1\0")), block("BM", picture));
    return block("RO", joined(blocks, rest));
}

static buffer version_4_ega(void) {
    buffer objects = block("OI", BYTES("\x29\0"));
    put_and_free(&objects, block("OI", joined(BYTES("\x2A\0"), scumm_pack_ega(scene(4), WIDTH))));
    put_and_free(&objects, block("OC", followed_by(BYTES("\x29\0"), 0, 10)));
    put_and_free(&objects, block("OC", BYTES("\x2A\0\0\1\x82\4\0\0\0\0\0\x13")));
    buffer music = joined(followed_by(BYTES("\0\0\x80\x80"), 0, 143), BYTES(EVENTS));
    buffer cards = joined(block("WA", BYTES("beep")), block("AD", music));
    put_and_free(&cards, block("AD", filled(1, 150)));
    buffer bundle = old_room(scumm_pack_ega(scene(4), WIDTH), objects);
    put_and_free(&bundle, block("SO", block("SO", cards)));
    return old_file(joined(bundle, block("CO", costume(0x58, false))));
}

static buffer version_4_vga(void) {
    buffer picture = joined(filled(0, 4), scumm_pack_strips(scene(8), WIDTH, 28, 4));
    return old_file(old_room(picture, block("PA", joined(BYTES("\0\3"), art_palette_rgb()))));
}

static void expect_pixels(const harness_result *result, const char *name, unsigned width,
                          buffer pixels) {
    expect_picture(result, name, width, (uint32_t)(pixels.size / width), pixels.data);
    buffer_free(&pixels);
}

static void expect_data(const harness_result *result, const char *name, buffer bytes) {
    expect_bytes(result, name, bytes.data, bytes.size);
    buffer_free(&bytes);
}

static void expect_cels(const harness_result *result) {
    expect_pixels(result, ROOM "costumes/00.png", 6,
                  BYTES("\1\3\0\1\3\0"
                        "\1\3\0\1\3\0"
                        "\3\3\0\3\3\0"
                        "\0\0\0\0\0\0"));
}

static const unsigned codec_tens[] = {10, 20, 30, 40, 60, 80, 100, 120};

TEST(every_codec_gives_its_pixels_back) {
    for (size_t i = 0; i < RD_COUNT(codec_tens); i++) {
        for (unsigned bits = 4; bits <= 8; bits++) {
            const harness_result *result =
                decode_named("A.001", new_file(room_in(codec_tens[i] + bits, clut())));
            expect_ok(result, "scumm");
            expect_pixels(result, ROOM "background.png", WIDTH, scene(bits));
        }
    }
}

TEST(version_5_gives_all_its_resources) {
    const harness_result *result = decode_named("A.001", version_5());
    expect_ok(result, "scumm");
    expect_data(result, ROOM "palette-0.pal", art_palette_rgb());
    expect_pixels(result, ROOM "objects/000-01.png", SIDE, sprite(KEY));
    expect_pixels(result, ROOM "objects/000-02.png", SIDE, sprite(255));
    expect_facts(result, ROOM "room.json", "{'objects': [{'id': 42, 'x': 8, 'y': 4}]}");
    expect_cels(result);
    expect_picture(result, ROOM "fonts/00.png", 48, 3, NULL);
    expect_data(result, ROOM "sounds/00-0-rol.mid", BYTES(SONG));
    expect_data(result, ROOM "sounds/00-1-sbl.voc", BYTES(VOC_HEADER VOC_BLOCKS));
    expect_data(result, ROOM "sounds/00-2-tows.bin", BYTES("tone"));
    expect_data(result, ROOM "sounds/01-0-midi.mid", BYTES(SONG));
    expect_data(result, ROOM "sounds/02-0.voc", BYTES(VOC_HEADER VOC_BLOCKS));
    expect_data(result, ROOM "sounds/03-0.bin", BYTES("\x18\0track"));
}

TEST(version_6_has_several_palettes_and_linked_cels) {
    const harness_result *result = decode_named("A.SM1", version_6());
    expect_ok(result, "scumm");
    expect_data(result, ROOM "palette-1.pal", filled(9, 768));
    expect_cels(result);
}

TEST(version_7_has_longer_headers_and_no_mask) {
    expect_pixels(decode_named("A.LA1", version_7()), ROOM "background.png", WIDTH, scene(8));
}

TEST(version_4_in_16_colors) {
    const harness_result *result = decode_named("DISK01.LEC", version_4_ega());
    expect_ok(result, "scumm");
    expect_pixels(result, ROOM "background.png", WIDTH, scene(4));
    expect_pixels(result, ROOM "objects/001-01.png", WIDTH, scene(4));
    expect_facts(result, ROOM "room.json", "{'objects': [{'id': 41}, {'x': 8, 'y': 16}]}");
    expect_cels(result);
    expect_data(result, ROOM "sounds/00-0-wa.bin", BYTES("beep"));
    expect_data(result, ROOM "sounds/00-1-ad.mid",
                BYTES("MThd\0\0\0\6\0\0\0\1\1\xE0MTrk\0\0\0\x13\0\xFF\x51\3\x0F\x42\x40\0" EVENTS));
}

TEST(version_4_in_256_colors) {
    const harness_result *result = decode_named("DISK01.LEC", version_4_vga());
    expect_pixels(result, ROOM "background.png", WIDTH, scene(8));
    expect_data(result, ROOM "palette-0.pal", art_palette_rgb());
}

TEST(a_room_without_a_palette_says_so) {
    expect_missing(decode_named("A.001", new_file(room_in(18, object()))), "palette");
}

TEST(an_unknown_codec_costs_only_its_picture) {
    const harness_result *result = decode_named("A.001", new_file(room_in(138, object())));
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "room 7, background: a strip has codec");
    expect_no_artifact(result, ROOM "background.png");
    expect_pixels(result, ROOM "objects/000-01.png", SIDE, sprite(KEY));
}

typedef struct flaw {
    buffer file;
    rd_error kind;
    const char *words;
} flaw;

enum { FLAWS = 14, LINK_FROM_END = 2, TABLE_OFFSET_AT = 18, CEL_WIDTH_AT = 66 };

static buffer with_resource(const char *tag, buffer body) {
    return new_file(joined(room_in(14, clut()), block(tag, body)));
}

static void make_flaws(flaw flaws[FLAWS]) {
    buffer linked = costume(0x60, true);
    linked.data[linked.size - LINK_FROM_END] = 16;
    const flaw all[FLAWS] = {
        {with_resource("COST", linked), RD_CORRUPT, "links to limb 16"},
        {with_resource("COST", cut_by(costume(0x58, true), 1)), RD_CORRUPT, "costume 0: a block"},
        {with_resource("COST", costume(0x56, true)), RD_UNSUPPORTED, "style 0x56"},
        {with_resource("COST", with_le16(costume(0x58, true), CEL_WIDTH_AT, 2000)), RD_LIMIT,
         "too large"},
        {with_resource("CHAR", with_byte(font(), FONT_DEPTH_AT, 9)), RD_CORRUPT, "9 bits"},
        {with_resource("AKOS", BYTES("x")), RD_UNSUPPORTED, "AKOS"},
        {with_resource("RMDA", BYTES("x")), RD_UNSUPPORTED, "Humongous"},
        {with_resource("ROOM", BYTES("x")), RD_CORRUPT, "second room"},
        {new_file(block("ROOM", clut())), RD_CORRUPT, "no RMHD"},
        {new_file(filled(0, 8)), RD_CORRUPT, "shorter than its own head"},
        {new_file(room_with(filled(0, 24), clut(), clut())), RD_UNSUPPORTED, "version 8"},
        {new_file(room_with(filled(0xFF, 6), block("SMAP", BYTES("x")), clut())), RD_LIMIT,
         "too large"},
        {with_byte(version_7(), TABLE_OFFSET_AT, 0x26), RD_CORRUPT, "not where the table says"},
        {old_file(old_room((buffer){0}, block("OI", BYTES("\1\0")))), RD_CORRUPT, "no OC block"},
    };
    memcpy(flaws, all, sizeof all);
}

TEST(each_flaw_is_named) {
    flaw flaws[FLAWS];
    make_flaws(flaws);
    for (size_t i = 0; i < FLAWS; i++) {
        const harness_result *result = decode_named("A.001", flaws[i].file);
        file_status status = result->status == STATUS_FAILED ? STATUS_FAILED : STATUS_PARTIAL;
        expect_error(result, status, flaws[i].kind, flaws[i].words);
    }
}

TEST(a_cut_keeps_what_lies_before_it) {
    const harness_result *result = decode_named("A.001", cut_by(version_5(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_cels(result);
}

TEST(a_glyph_is_drawn_at_its_place) {
    const harness_result *result = decode_named("FONT", font());
    expect_ok(result, "scumm-charset");
    expect_region(expect_artifact(result, "font.png"), 3, 0, 2, 2, (const uint8_t *)"\1\2\3\0");
}

TEST(their_ends_are_known) {
    expect_ends_checked((decode_case){.name = "DISK01.LEC", .bytes = version_4_ega()});
    expect_ends_checked((decode_case){.name = "901.LFL", .bytes = font()});
}

CORPUS(scumm) {
    add_file(out, "scumm", "DISK01.LEC", version_4_ega());
    add_file(out, "scumm", "ART.001", version_5());
    add_file(out, "scumm-charset", "901.LFL", font());
    add_seed(out, "scumm-charset", "seeds/902.LFL", NULL, cut_by(font(), 1));
    add_seed(out, "scumm", "seeds/DISK02.LEC", NULL, version_4_vga());
    add_seed(out, "scumm", "seeds/ART.SM1", NULL, version_6());
    add_seed(out, "scumm", "seeds/ART.LA1", NULL, version_7());
    add_seed(out, "scumm", "seeds/CUT.001", NULL, cut_by(version_5(), 1));
    const unsigned codecs[] = {3, 19, 22, 36, 47, 54, 138};
    for (size_t i = 0; i < RD_COUNT(codecs); i++) {
        add_seed(out, "scumm", rd_print("seeds/CODEC.%03u", codecs[i]).chars, NULL,
                 new_file(room_in(codecs[i], object())));
    }
    flaw flaws[FLAWS];
    make_flaws(flaws);
    for (unsigned i = 0; i < FLAWS; i++) {
        add_seed(out, "scumm", rd_print("seeds/FLAW.%03u", i).chars, NULL, flaws[i].file);
    }
}
