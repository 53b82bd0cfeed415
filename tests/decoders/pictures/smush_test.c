#include "support/chunks.h"
#include "support/kit.h"

enum { WIDTH = 16, HEIGHT = 4, SIZE = WIDTH * HEIGHT };
enum { PLAIN, BLOCKS_IN_RUNS, RUNS, BLOCKS, BLOCKS_WITH_SKIPS };
enum { SWAPS_ON_ODD_ONLY = 1, HAS_FILLS = 4 };

static buffer frame(buffer chunks) {
    return iff_chunk("FRME", chunks);
}

static buffer smush(unsigned version, buffer frames) {
    buffer header = joined(with_byte(filled(0, 6), 0, (uint8_t)version), art_palette_rgb());
    if (version == 2) {
        put_le32(&header, 15);
        put_le32(&header, 0);
        put_le32(&header, 11025);
    }
    return iff_chunk("ANIM", joined(iff_chunk("AHDR", header), frames));
}

static buffer object(unsigned codec, int x, int y, unsigned width, unsigned height, buffer body) {
    buffer out = {0};
    const int fields[] = {(int)codec, x, y, (int)width, (int)height, 0, 0};
    for (size_t i = 0; i < RD_COUNT(fields); i++) {
        put_le16(&out, (uint16_t)fields[i]);
    }
    return iff_chunk("FOBJ", joined(out, body));
}

static buffer blocks(uint8_t method, uint8_t motions, uint8_t flags, buffer codes) {
    const uint8_t header[16] = {method, motions, 1, [12] = flags};
    return object(37, 0, 0, WIDTH, HEIGHT, joined(copy_of(header, sizeof header), codes));
}

static buffer scene(void) {
    return blocks(PLAIN, 0, 0, art_scene_bytes(WIDTH, HEIGHT, 0));
}

/* Both give the row 7 7 0 9. */
static buffer runs_at(int x, int y) {
    return object(1, x, y, 4, 1, BYTES("\5\0\3\7\2\0\x09"));
}

static buffer spans(void) {
    return object(21, 2, 3, 4, 1, BYTES("\x0B\0\0\0\1\0\7\7\1\0\1\0\x09"));
}

static buffer sound_piece(uint8_t track, uint8_t number, buffer bytes) {
    const uint8_t header[10] = {track, 0, number, 0, 2, [8] = 127};
    return iff_chunk("PSAD", joined(copy_of(header, sizeof header), bytes));
}

static buffer sound_start(uint8_t track) {
    return sound_piece(track, 0, BYTES("SAUD\0\0\0\x16STRK\0\0\0\2..SDAT\0\0\0\4ab"));
}

static buffer after_scene(buffer chunks) {
    return smush(1, joined(frame(scene()), frame(chunks)));
}

static buffer with_sounds(void) {
    buffer first = joined(joined(scene(), sound_start(1)), sound_start(2));
    buffer second = joined(sound_piece(2, 1, BYTES("cd")), iff_chunk("IACT", filled(5, 8)));
    return smush(2, joined(frame(first), frame(second)));
}

/* A new block, one moved from a pixel to the right, a filled one, and one of filled rows. */
static buffer every_block(void) {
    return after_scene(blocks(BLOCKS, 0, HAS_FILLS | SWAPS_ON_ODD_ONLY,
                              BYTES("\xFF"
                                    "aaaabbbbccccdddd\1\xFD"
                                    "e\xFE"
                                    "fghi")));
}

/* Each step takes one and a half from every level. */
static buffer faded(void) {
    buffer fade = BYTES("\0\0\0\2");
    for (size_t i = 0; i < 768; i++) {
        put_le16(&fade, (uint16_t)-192);
    }
    buffer chunks = iff_chunk("XPAL", with_byte(followed_by(fade, 100, 768), 4 + 2 * 768, 1));
    for (int step = 0; step < 2; step++) {
        put_and_free(&chunks, iff_chunk("XPAL", BYTES("\0\0\0\1")));
    }
    return after_scene(chunks);
}

static buffer fetched(void) {
    buffer first = joined(joined(iff_chunk("STOR", filled(0, 4)), scene()), runs_at(0, 0));
    return smush(1, joined(frame(first), frame(iff_chunk("FTCH", filled(0, 6)))));
}

static buffer overlaid(void) {
    return after_scene(joined(joined(runs_at(-1, 0), runs_at(WIDTH - 1, 1)), runs_at(0, -1)));
}

static buffer sprites(void) {
    return smush(1, joined(joined(frame(runs_at(0, 0)), frame((buffer){0})), frame(spans())));
}

static const artifact *expect_second_frame(buffer file, const uint8_t *pixels) {
    const harness_result *result = decode_named("A.SAN", file);
    expect_ok(result, "smush");
    return expect_picture(result, "frames/0001.png", WIDTH, HEIGHT, pixels);
}

TEST(smush_blocks_are_new_moved_or_filled) {
    uint8_t before[SIZE];
    uint8_t after[SIZE];
    art_scene(before, WIDTH, HEIGHT, 0);
    for (size_t y = 0; y < HEIGHT; y++) {
        memset(after + y * WIDTH, "abcd"[y], 4);
        memcpy(after + y * WIDTH + 4, before + y * WIDTH + 5, 4);
        memset(after + y * WIDTH + 8, 'e', 4);
        memset(after + y * WIDTH + 12, "fghi"[y], 4);
    }
    expect_second_frame(every_block(), after);
    expect_second_frame(after_scene(blocks(BLOCKS_IN_RUNS, 1, 0, BYTES("\7\0"))), before);
    expect_second_frame(after_scene(blocks(BLOCKS_WITH_SKIPS, 2, 0, BYTES("\0\3"))), before);
    expect_second_frame(fetched(), before);
    memset(after, 5, SIZE);
    expect_second_frame(after_scene(blocks(RUNS, 0, 0, BYTES("\x7F\5"))), after);
}

TEST(smush_objects_are_clipped_and_transparent) {
    uint8_t pixels[SIZE];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    pixels[0] = pixels[2 * WIDTH - 1] = 7;
    pixels[2] = 9;
    expect_second_frame(overlaid(), pixels);
}

TEST(smush_fades_keep_their_fractions) {
    rd_color color = expect_second_frame(faded(), NULL)->palette.colors[0];
    assert_int_equal(color.red, 0);
    assert_int_equal(color.green, 97);
}

TEST(smush_sounds_are_gathered_by_track) {
    const harness_result *result = decode_named("A.SAN", with_sounds());
    expect_ok(result, "smush");
    expect_bytes(result, "sounds/000.wav", RD_LITERAL("ab"));
    expect_bytes(result, "sounds/001.wav", RD_LITERAL("abcd"));
    expect_facts(result, "sounds.json", "{'sounds': [{'whole': false}, {'whole': true}]}");
    expect_facts(result, "info.json", "{'frames': [{'delay_ms': 67}, {'delay_ms': 67}]}");
}

TEST(smush_sprites_keep_their_numbers_and_places) {
    const harness_result *result = decode_named("A.NUT", sprites());
    expect_ok(result, "smush");
    const uint8_t row[] = {7, 7, 0, 9};
    expect_picture(result, "sprites/000.png", 4, 1, row);
    assert_int_equal(expect_picture(result, "sprites/002.png", 4, 1, row)->origin.y, -3);
}

typedef struct faulty_frame {
    buffer chunks;
    rd_error kind;
    const char *words;
} faulty_frame;

enum { FAULT_COUNT = 9 };

static void make_faults(faulty_frame faults[FAULT_COUNT]) {
    const faulty_frame all[FAULT_COUNT] = {
        {object(47, 0, 0, 4, 4, filled(0, 4)), RD_UNSUPPORTED, "codec 47"},
        {object(1, 0, 0, 4000, 4, filled(0, 4)), RD_LIMIT, "side of over"},
        {blocks(5, 0, 0, filled(0, 4)), RD_UNSUPPORTED, "method 5"},
        {blocks(BLOCKS, 0, 0, filled(0, 3)), RD_CORRUPT, "last block"},
        {blocks(RUNS, 0, 0, BYTES("\1\1")), RD_CORRUPT, "last pixel"},
        {joined(blocks(RUNS, 0, 0, BYTES("\x7E\1")), scene()), RD_CORRUPT, "ends"},
        {iff_chunk("ZFOB", filled(0, 4)), RD_UNSUPPORTED, "packed"},
        {iff_chunk("IACT", BYTES("\x08\0\x2E\0")), RD_UNSUPPORTED, "IACT"},
        {sound_piece(0, 0, filled(0, 12)), RD_UNSUPPORTED, "PSAD"}};
    memcpy(faults, all, sizeof all);
}

TEST(smush_faults_keep_the_frames_before) {
    faulty_frame faults[FAULT_COUNT];
    make_faults(faults);
    for (size_t i = 0; i < FAULT_COUNT; i++) {
        const harness_result *result = decode_named("A.SAN", after_scene(faults[i].chunks));
        expect_error(result, STATUS_PARTIAL, faults[i].kind, faults[i].words);
        expect_artifact(result, "frames/0000.png");
    }
}

TEST(smush_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.SAN", .bytes = with_sounds()});
    expect_ends_checked((decode_case){.name = "A.NUT", .bytes = sprites()});
}

CORPUS(smush) {
    add_file(out, "smush", "HILLS.SAN", with_sounds());
    add_file(out, "smush", "DOTS.NUT", sprites());
    const buffer seeds[] = {every_block(),
                            faded(),
                            fetched(),
                            overlaid(),
                            after_scene(iff_chunk("NPAL", art_palette_rgb())),
                            after_scene(iff_chunk("XPAL", filled(0, 4 + 2 * 768))),
                            after_scene(blocks(BLOCKS_IN_RUNS, 1, 0, BYTES("\3\0\3\0"))),
                            after_scene(blocks(BLOCKS_WITH_SKIPS, 2, 0, BYTES("\0\2\1"))),
                            after_scene(blocks(RUNS, 0, 0, followed_by(BYTES("\1\1\x7D"), 5, 200))),
                            smush(1, frame(joined(runs_at(0, 0), spans()))),
                            smush(1, frame(sound_start(1))),
                            smush(1, frame(object(1, 0, 0, 0, 0, (buffer){0}))),
                            smush(1, frame(object(2, 0, 0, 1, 1, (buffer){0}))),
                            smush(1, iff_chunk("JUNK", filled(0, 2))),
                            with_byte(sprites(), 0, 'X')};
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        add_seed(out, "smush", rd_print("seeds/VARIANT%u.SAN", (unsigned)i).chars, NULL, seeds[i]);
    }
    faulty_frame faults[FAULT_COUNT];
    make_faults(faults);
    for (unsigned i = 0; i < FAULT_COUNT; i++) {
        add_seed(out, "smush", rd_print("seeds/FAULT%u.SAN", i).chars, NULL,
                 after_scene(faults[i].chunks));
    }
}
