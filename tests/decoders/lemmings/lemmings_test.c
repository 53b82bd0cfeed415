#include "support/kit.h"

enum { CLEAR = 16, SIDE = 8, ANIMATIONS_SIZE = 21104, LEVEL_SIZE = 2048 };

/* ---- Sections: bits are put in the order in which they are read, and turned round at the end. */

static void put_literals(bit_writer *bits, const uint8_t *end, size_t count) {
    if (count > 8) {
        put_bits(bits, (uint32_t)(7 << 8 | (count - 9)), 11);
    } else if (count > 0) {
        put_bits(bits, (uint32_t)count - 1, 5);
    }
    for (size_t i = 1; i <= count; i++) {
        put_bits(bits, *(end - i), 8);
    }
}

static void put_repeat(bit_writer *bits, size_t count) {
    static const uint8_t codes[] = {1, 4, 5};
    static const uint8_t widths[] = {2, 3, 3};
    if (count <= 4) {
        put_bits(bits, codes[count - 2], widths[count - 2]);
        put_bits(bits, 0, (unsigned)count + 6);
    } else {
        put_bits(bits, (uint32_t)(6 << 8 | (count - 1)), 11);
        put_bits(bits, 0, 12);
    }
}

static buffer commands_for(const buffer *plain) {
    buffer stream = {0};
    bit_writer bits = {.out = &stream};
    size_t waiting = 0;
    for (size_t left = plain->size; left > 0;) {
        size_t run = 0;
        while (left < plain->size && run < rd_min(left, 256) &&
               plain->data[left - 1 - run] == plain->data[left]) {
            run++;
        }
        if (run >= 2 || waiting == 264) {
            put_literals(&bits, plain->data + left + waiting, waiting);
            waiting = 0;
        }
        if (run >= 2) {
            put_repeat(&bits, run);
            left -= run;
        } else {
            waiting++;
            left--;
        }
    }
    put_literals(&bits, plain->data + waiting, waiting);
    return stream;
}

static buffer section(buffer plain) {
    buffer stream = commands_for(&plain);
    buffer out = BYTES("\x08\0");
    put_be32(&out, plain.size);
    put_be32(&out, stream.size + 10);
    for (size_t i = stream.size; i-- > 0;) {
        unsigned turned = 0;
        for (unsigned bit = 0; bit < 8; bit++) {
            turned = turned << 1 | (stream.data[i] >> bit & 1U);
        }
        put_u8(&out, turned);
        out.data[1] ^= (uint8_t)turned;
    }
    buffer_free(&stream);
    buffer_free(&plain);
    return out;
}

/* ---- A style of one terrain, whose left half has colour 9, and one object of colour 2 -------- */

static buffer ground(bool is_demo) {
    buffer out = BYTES("\0\0\0\1\x08\x08\x28\0\x20");
    put_until(&out, 0, is_demo ? 16 * 27 : 16 * 28);
    put_text_field(&out, "\x08\x08", 4, 0);
    put_text_field(&out, "\x18", 508 + 24, 0);
    return joined(out, cut_to(art_palette_bytes(), 72));
}

static buffer graphics(bool is_demo) {
    buffer terrain = section(followed_by(followed_by(filled(0xF0, 8), 0, 16), 0xF0, 8));
    buffer object = followed_by(followed_by(filled(0, 8), 0xFF, 8), 0, 16);
    object = section(followed_by(object, 0xFF, 8));
    return is_demo ? joined(object, terrain) : joined(terrain, object);
}

static buffer special(void) {
    buffer out = cut_to(art_palette_bytes(), 40);
    for (unsigned band = 0; band < 4; band++) {
        put_le16(&out, 0x8000);
        put_fill(&out, 0x81, 224); /* 112 runs of 128 bytes */
        put_le16(&out, 257 - 63);
        put_u8(&out, 0x80);
    }
    return section(out);
}

static void put_terrain(buffer *out, unsigned manner, int x, int y) {
    put_be32(out, manner << 28 | (unsigned)(x + 16) << 16 | ((unsigned)(y + 4) & 0x1FF) << 7);
}

static buffer level_of(unsigned style, unsigned painting, buffer terrain) {
    buffer out = BYTES("\0\x32\0\x0A");
    put_until(&out, 0, 0x1A);
    put_be16(&out, style);
    put_be32(&out, painting << 16);
    put_and_free(&out, BYTES("\0\x10\0\x06\0\0\x40\x0F"    /* only on terrain */
                             "\0\x10\0\x20\0\0\x80\x8F"    /* behind it, flipped */
                             "\0\x10\0\x20\0\x05\0\x0F")); /* an unused slot */
    put_until(&out, 0, 0x120);
    put_and_free(&out, terrain);
    put_until(&out, 0xFF, 0x760);
    put_until(&out, 0, 0x7E0);
    put_text_field(&out, "  Over the hills", 32, ' ');
    return section(out);
}

static buffer level(unsigned style, unsigned painting) {
    buffer terrain = {0};
    put_terrain(&terrain, 0, 0, 0);
    put_terrain(&terrain, 2, 2, 0);
    put_terrain(&terrain, 8, -6, -6);
    put_terrain(&terrain, 4, 0, 32);
    return level_of(style, painting, terrain);
}

static buffer overhanging_level(void) {
    buffer terrain = {0};
    put_terrain(&terrain, 0, -2, -7);
    put_terrain(&terrain, 0, 1598, 158);
    return level_of(0, 0, terrain);
}

static buffer animations(void) {
    return joined(section(followed_by(filled(0x80, 1), 0, ANIMATIONS_SIZE - 1)),
                  section(art_story()));
}

static buffer short_runs(void) {
    return joined(BYTES("abbbccccdddddef"), art_story());
}

TEST(sections_are_unpacked) {
    buffer plain = short_runs();
    const harness_result *result = decode_named("A.DAT", section(short_runs()));
    expect_ok(result, "lemmings-packed");
    expect_bytes(result, "sections/0.bin", plain.data, plain.size);
    buffer_free(&plain);
}

TEST(zeros_before_other_bytes_are_no_section) {
    buffer file = joined(filled(0, 10), BYTES("\xEB\0\0\0\xEB"));
    expect_error(
        decode_and_free((decode_case){.name = "A", .bytes = file, .format = "lemmings-packed"}),
        STATUS_FAILED, RD_CORRUPT, "does not start");
}

TEST(damage_is_noticed) {
    buffer second = section(art_story());
    second.data[1] ^= 1;
    expect_error(decode_named("A.DAT", joined(section(art_story()), second)), STATUS_PARTIAL,
                 RD_CORRUPT, "checksum");
    expect_unknown(decode_named("A.DAT", with_byte(section(short_runs()), 4, 9)));
}

TEST(both_layouts_of_a_style_give_its_pieces) {
    for (int is_demo = 0; is_demo < 2; is_demo++) {
        const harness_result *result =
            decode_and_free((decode_case){.name = is_demo ? "GROUND2.DAT" : "vgagr2.dat",
                                          .bytes = graphics(is_demo),
                                          .companions = {{"GROUND2O.DAT", ground(is_demo)}}});
        expect_ok(result, "lemmings-graphics");
        expect_region(expect_picture(result, "terrain/00.png", SIDE, SIDE, NULL), 3, 7, 2, 1,
                      (const uint8_t[]){9, CLEAR});
        expect_region(expect_artifact(result, "objects/00/000.png"), 7, 7, 1, 1,
                      (const uint8_t[]){2});
    }
}

TEST(pieces_erase_cover_and_go_behind) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "LEVEL000.DAT",
        .bytes = joined(level(0, 0), level(1, 0)),
        .companions = {{"GROUND0O.DAT", ground(false)}, {"VGAGR0.DAT", graphics(false)}}});
    expect_ok(result, "lemmings-levels");
    const artifact *picture = expect_picture(result, "levels/0.png", 1600, 160, NULL);
    expect_region(picture, 1, 5, 2, 2, (const uint8_t[]){9, CLEAR, 2, CLEAR});
    expect_region(picture, 3, 32, 2, 1, (const uint8_t[]){9, 2});
    expect_missing(result, "GROUND1O.DAT");
    expect_facts(result, "levels/1.json",
                 "{'title': 'Over the hills', 'lemmings': 10, 'style': 1}");
}

TEST(pieces_are_clipped_at_all_four_edges) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "LEVEL000.DAT",
        .bytes = overhanging_level(),
        .companions = {{"GROUND0O.DAT", ground(false)}, {"VGAGR0.DAT", graphics(false)}}});
    const artifact *picture = expect_picture(result, "levels/0.png", 1600, 160, NULL);
    expect_region(picture, 1, 0, 2, 2, (const uint8_t[]){9, CLEAR, CLEAR, CLEAR});
    expect_region(picture, 1597, 159, 3, 1, (const uint8_t[]){CLEAR, 9, 9});
    expect_region(picture, 0, 159, 1, 1, (const uint8_t[]){CLEAR});
}

TEST(a_painting_has_four_bands) {
    const harness_result *result = decode_named("VGASPEC0.DAT", special());
    expect_region(expect_picture(result, "image.png", 960, 160, NULL), 0, 120, 2, 1,
                  (const uint8_t[]){15, CLEAR});
}

TEST(animations_are_cut_into_frames) {
    const harness_result *result = decode_named("MAIN.DAT", animations());
    expect_region(expect_picture(result, "walk-right/000.png", 16, 10, NULL), 0, 0, 2, 1,
                  (const uint8_t[]){1, 0});
    expect_picture(result, "explode/000.png", 32, 32, NULL);
    expect_artifact(result, "sections/1.bin");
    expect_missing(result, "GROUND0O.DAT");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "LEVEL000.DAT", .bytes = level(0, 0)});
}

static void add_seeds(corpus *out) {
    add_seed(out, NULL, "demo/GROUND0O.DAT", NULL, ground(true));
    add_seed(out, "lemmings-graphics", "demo/GROUND0.DAT", NULL, graphics(true));
    add_seed(out, "lemmings-levels", "demo/LEVEL000.DAT", NULL, joined(level(0, 0), level(0, 9)));
    add_seed(out, "lemmings-levels", "demo/LEVEL001.DAT", NULL, overhanging_level());
    add_seed(out, NULL, "bad/GROUND0O.DAT", NULL, cut_to(ground(false), 99));
    add_seed(out, NULL, "bad/GROUND1O.DAT", NULL, with_byte(ground(false), 5, 99));
    add_seed(out, NULL, "bad/GROUND2O.DAT", NULL, ground(false));
    add_seed(out, "lemmings-graphics", "bad/VGAGR0.DAT", NULL, graphics(false));
    add_seed(out, "lemmings-graphics", "bad/VGAGR1.DAT", NULL, graphics(false));
    add_seed(out, "lemmings-graphics", "bad/VGAGR7.DAT", NULL, cut_by(graphics(false), 1));
    add_seed(out, "lemmings-sprites", "bad/MAIN.DAT", NULL, animations());
    add_seed(out, "lemmings-sprites", "bad/OTHER.DAT", NULL, section(art_story()));
    add_seed(out, "lemmings-levels", "bad/LEVEL000.DAT", NULL,
             joined(joined(level(0, 0), level(1, 0)), joined(level(2, 0), graphics(false))));
    add_seed(out, "lemmings-packed", "bad/LONG.DAT", NULL, with_byte(section(short_runs()), 4, 9));
    add_seed(out, "lemmings-packed", "bad/TEXT.DAT", NULL, art_story());
}

CORPUS(lemmings) {
    corpus_add(out, (corpus_file){.path = "GROUND0O.DAT"}, ground(false));
    add_file(out, "lemmings-graphics", "VGAGR0.DAT", graphics(false));
    add_file(out, "lemmings-special", "VGASPEC0.DAT", special());
    add_file(out, "lemmings-levels", "LEVEL000.DAT", joined(level(0, 0), level(0, 1)));
    add_file(out, "lemmings-sprites", "MAIN.DAT", animations());
    add_file(out, "lemmings-packed", "STORY.DAT", section(short_runs()));
    add_seeds(out);
}
