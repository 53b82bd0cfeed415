#include "support/codecs/bit_writer.h"
#include "support/kit.h"

/* Films of one row of four blocks. Every tree is complete, so a code is its leaf's number. */
enum { WIDTH = 16, HEIGHT = 4, LEAF_BITS = 3, LEAVES = 1 << LEAF_BITS, RATE = 11025 };
enum { VERSION_AT = 3, WIDTH_AT = 4, FLAGS_AT = 20, TRACK_FLAGS_AT = 75 };
enum { PLAIN = 0x40, PACKED = 0xC0, STEREO = 0x10, WIDE = 0x20, BINK = 0x08 };
enum { FIRST_ESCAPE = 0xF0 };

/* The leaves of all four trees. As kinds, the first five are a block of two colours, a full one, a
 * long run of unchanged ones, a solid one, and a single unchanged one. */
static const uint16_t words[LEAVES] = {0x2100, 0x4301,       0x00FE,           0x7703,
                                       0x0002, FIRST_ESCAPE, FIRST_ESCAPE + 1, FIRST_ESCAPE + 2};
enum { TWO_COLORS, FULL, REST_UNCHANGED, SOLID, UNCHANGED };

static void put_field(bit_writer *bits, uint32_t value, unsigned width) {
    put_number(bits, LSB_FIRST, value, width);
}

static void put_code(bit_writer *bits, unsigned leaf) {
    for (unsigned bit = LEAF_BITS; bit > 0; bit--) {
        put_field(bits, leaf >> (bit - 1) & 1, 1);
    }
}

/* The forks that open before a leaf, and the leaf's own mark. */
static void put_path(bit_writer *bits, unsigned leaf) {
    unsigned forks = (unsigned)__builtin_ctz(leaf | LEAVES);
    put_field(bits, (1U << forks) - 1, forks + 1);
}

static void put_byte_tree(bit_writer *bits, unsigned shift) {
    put_field(bits, 1, 1);
    for (unsigned leaf = 0; leaf < LEAVES; leaf++) {
        put_path(bits, leaf);
        put_field(bits, (uint32_t)words[leaf] >> shift & 0xFF, 8);
    }
    put_field(bits, 0, 1);
}

static buffer trees(void) {
    buffer out = {0};
    bit_writer bits = {.out = &out};
    for (int tree = 0; tree < 4; tree++) {
        put_field(&bits, 1, 1);
        put_byte_tree(&bits, 0);
        put_byte_tree(&bits, 8);
        for (unsigned rank = 0; rank < 3; rank++) {
            put_field(&bits, FIRST_ESCAPE + rank, 16);
        }
        for (unsigned leaf = 0; leaf < LEAVES; leaf++) {
            put_path(&bits, leaf);
            put_code(&bits, leaf);
            put_code(&bits, leaf);
        }
        put_field(&bits, 0, 1);
    }
    return out;
}

static void put_codes(bit_writer *bits, const char *digits) {
    for (; *digits != '\0'; digits++) {
        put_code(bits, (unsigned)(*digits - '0'));
    }
}

/* Two colours, full, solid, unchanged. Leaves 5 to 7 stand for recent words. */
static buffer first_picture(char version) {
    buffer out = {0};
    bit_writer bits = {.out = &out};
    put_codes(&bits, "0111");
    put_field(&bits, 0, version == '4' ? 2 : 0);
    put_codes(&bits, "01357566"
                     "34");
    return out;
}

/* Version 4 starts with a block of doubled pixels and one of doubled rows. */
static buffer second_picture(char version) {
    buffer out = {0};
    bit_writer bits = {.out = &out};
    if (version == '4') {
        put_code(&bits, FULL);
        put_field(&bits, 1, 1);
        put_codes(&bits, "011");
        put_field(&bits, 2, 2);
        put_codes(&bits, "0130");
    }
    put_code(&bits, REST_UNCHANGED);
    return out;
}

/* Two frames of samples. Each byte of the first is 0x10, and 0xFE is added to each. */
static buffer sound_piece(unsigned flags) {
    unsigned frame_size = ((flags & STEREO) != 0 ? 2U : 1U) * ((flags & WIDE) != 0 ? 2U : 1U);
    if ((flags & PACKED) != PACKED) {
        return BYTES("\x80\x90\xA0");
    }
    buffer out = {0};
    put_le32(&out, (uint64_t)2 * frame_size);
    bit_writer bits = {.out = &out};
    put_field(&bits, 1 | (flags & (STEREO | WIDE)) >> 3, 3);
    for (unsigned i = 0; i < frame_size; i++) {
        put_byte_tree(&bits, 0);
    }
    put_field(&bits, 0x10101010U >> (32 - 8 * frame_size), 8 * frame_size);
    put_codes(&bits, &"2222"[4 - frame_size]);
    return out;
}

static buffer in_words(buffer bytes) {
    return followed_by(bytes, 0, -bytes.size % 4);
}

static buffer film_with(char version, unsigned track_flags, buffer sound) {
    buffer first = BYTES("\2\xA0\x3F\0\0\xFF\xFF\0"); /* 0x21 turns red */
    put_le32(&first, 4 + sound.size);
    first = in_words(joined(joined(first, sound), first_picture(version)));
    buffer second = in_words(joined(BYTES("\1\x40\x21\xFF"), second_picture(version)));
    buffer ring = in_words(second_picture(version));
    buffer tree_bytes = trees();

    buffer out = BYTES("SMK");
    put_u8(&out, (uint8_t)version);
    const uint32_t fields[] = {WIDTH, HEIGHT, 2, (uint32_t)-6667, 1};
    for (size_t i = 0; i < RD_COUNT(fields); i++) {
        put_le32(&out, fields[i]);
    }
    put_until(&out, 0, 52);
    put_le32(&out, tree_bytes.size);
    put_until(&out, 0, 72);
    put_le24(&out, RATE);
    put_u8(&out, track_flags);
    put_until(&out, 0, 104);
    put_le32(&out, first.size | 1);
    put_le32(&out, second.size);
    put_le32(&out, ring.size);
    put_bytes(&out, RD_LITERAL("\3\1\0"));
    return joined(joined(joined(joined(out, tree_bytes), first), second), ring);
}

static buffer smacker(char version, unsigned track_flags) {
    return film_with(version, track_flags, sound_piece(track_flags));
}

/* One frame of silence. Its last tree has a leaf at every fork. */
static buffer with_sound_tree_of(unsigned leaves) {
    buffer sound = BYTES("\4\0\0\0");
    bit_writer bits = {.out = &sound};
    put_field(&bits, 1 | (STEREO | WIDE) >> 3, 3);
    put_field(&bits, 0, 3); /* three absent trees */
    put_field(&bits, 1, 1);
    for (unsigned leaf = 1; leaf < leaves; leaf++) {
        put_field(&bits, 1, 1 + 1 + 8);
    }
    put_field(&bits, 0, 1 + 8 + 1);
    put_field(&bits, 0, 32);
    return film_with('2', PACKED | STEREO | WIDE, sound);
}

static const uint8_t first_pixels[HEIGHT][WIDTH] = {
    {0x43, 1, 1, 1, 1, 0x43, 0, 0x21, 0x77, 0x77, 0x77, 0x77},
    {1, 1, 1, 1, 3, 0x77, 3, 0x77, 0x77, 0x77, 0x77, 0x77},
    {0x43, 0x43, 1, 1, 0, 0x21, 0, 0x21, 0x77, 0x77, 0x77, 0x77},
    {1, 1, 0x43, 1, 0, 0x21, 3, 0x77, 0x77, 0x77, 0x77, 0x77}};

TEST(smacker_frames_have_their_blocks_colors_and_delays) {
    const harness_result *result = decode_named("A.SMK", smacker('2', PLAIN));
    expect_ok(result, "smacker");
    const uint8_t *pixels = (const uint8_t *)first_pixels;
    const artifact *first = expect_picture(result, "frames/0000.png", WIDTH, HEIGHT, pixels);
    const artifact *second = expect_picture(result, "frames/0001.png", WIDTH, HEIGHT, pixels);
    assert_int_equal(first->palette.colors[0x21].red, 255);
    assert_int_equal(first->palette.colors[0].red, 0);
    assert_int_equal(second->palette.colors[0].red, 255);
    expect_facts(result, "info.json", "{'frames': [{'delay_ms': 67}, {'delay_ms': 67}]}");
    expect_bytes(result, "track0.wav", RD_LITERAL("\x80\x90\xA0"));
}

TEST(smacker_4_doubles_pixels_and_rows) {
    static const uint8_t doubled[HEIGHT][8] = {{0, 0, 0x21, 0x21, 1, 0x43, 0, 0x21},
                                               {0, 0, 0x21, 0x21, 1, 0x43, 0, 0x21},
                                               {1, 1, 0x43, 0x43, 0, 0x21, 3, 0x77},
                                               {1, 1, 0x43, 0x43, 0, 0x21, 3, 0x77}};
    const harness_result *result = decode_named("A.SMK", smacker('4', PLAIN));
    expect_ok(result, "smacker");
    expect_region(expect_artifact(result, "frames/0001.png"), 0, 0, 8, HEIGHT,
                  (const uint8_t *)doubled);
}

TEST(smacker_differences_carry_only_within_a_sample) {
    expect_bytes(decode_named("A", smacker('2', PACKED | STEREO)), "track0.wav",
                 RD_LITERAL("\x10\x10\x0E\x0E"));
    expect_bytes(decode_named("A", smacker('2', PACKED | STEREO | WIDE)), "track0.wav",
                 RD_LITERAL("\x10\x10\x10\x10\x0E\x0F\x0E\x0F"));
}

static buffer with_misfit_sound(void) {
    return with_byte(smacker('2', PACKED), TRACK_FLAGS_AT, PACKED | WIDE);
}

static buffer with_endless_tree(void) {
    buffer file = joined(cut_to(smacker('2', PLAIN), 119), filled(0xFF, 400));
    return with_le16(file, 52, 400);
}

TEST(smacker_faults_are_named) {
    expect_error(decode_named("A", smacker('2', PACKED | BINK)), STATUS_PARTIAL, RD_UNSUPPORTED,
                 "Bink");
    expect_error(decode_named("A", with_misfit_sound()), STATUS_PARTIAL, RD_CORRUPT, "track 0");
    expect_error(decode_named("A", with_endless_tree()), STATUS_FAILED, RD_CORRUPT, "more leaves");
    expect_error(decode_named("A", with_byte(smacker('2', PLAIN), WIDTH_AT, 15)), STATUS_FAILED,
                 RD_UNSUPPORTED, "multiples of 4");
}

TEST(smacker_trees_of_bytes_have_up_to_256_leaves) {
    expect_bytes(decode_named("A", with_sound_tree_of(256)), "track0.wav", RD_LITERAL("\0\0\0\0"));
    expect_error(decode_named("A", with_sound_tree_of(257)), STATUS_PARTIAL, RD_CORRUPT,
                 "more leaves");
}

TEST(smacker_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.SMK", .bytes = smacker('4', PACKED)});
}

CORPUS(smacker) {
    add_file(out, "smacker", "BLOCKS.SMK", smacker('4', PACKED | STEREO | WIDE));
    const named_file seeds[] = {
        {"seeds/PLAIN.SMK", smacker('2', PLAIN)},
        {"seeds/HALF.SMK", with_le16(with_le16(smacker('2', PACKED), FLAGS_AT, 3), 18, 0)},
        {"seeds/BINK.SMK", smacker('2', PACKED | BINK)},
        {"seeds/MISFIT.SMK", with_misfit_sound()},
        {"seeds/TREE.SMK", with_endless_tree()},
        {"seeds/FULLTREE.SMK", with_sound_tree_of(256)},
        {"seeds/NOTREES.SMK", with_byte(smacker('2', PLAIN), 119, 0)},
        {"seeds/ODD.SMK", with_byte(smacker('2', PLAIN), WIDTH_AT, 15)},
        {"seeds/TALL.SMK", with_byte(smacker('2', PLAIN), 8, 200)},
        {"seeds/CUT.SMK", cut_by(smacker('2', PLAIN), 9)},
        {"seeds/OTHER.SMK", with_byte(smacker('2', PLAIN), VERSION_AT, '3')}};
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        add_seed(out, "smacker", seeds[i].name, NULL, seeds[i].bytes);
    }
}
