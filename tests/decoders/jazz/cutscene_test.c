#include "checks.h"
#include "encoders/jazz/rle.h"
#include "encoders/jazz/scenes.h"
#include "encoders/jazz/tiles.h"

enum { WHITE = 15, FIRST_PAGE_POINTER = 25, FIRST_PAGE = 29 };

#define PAGE(palette_item, commands) jazz_encode_page(palette_item, RD_LITERAL(commands))

static uint8_t screens[4][JAZZ_SCREEN_BYTES];

static buffer palette_item(unsigned shift) {
    buffer item = {0};
    jazz_put_palette(&item, shift);
    return item;
}

static buffer still_item(void) {
    return jazz_encode_still((const uint8_t *)"abcdef", 3, 2);
}

static buffer scene_of(buffer page, buffer item) {
    return jazz_encode_cutscene(&page, 1, &item, 1);
}

/* Plays it at 8 frames a second. */
static buffer scene_of_movie(buffer movie) {
    jazz_put_chunk(&movie, "_E", (buffer){0});
    return scene_of(PAGE(0, "\xA6\0\0\0\0\0\x08\0\0"), movie);
}

static buffer movie_of_sevens(void) {
    buffer movie = jazz_begin_movie();
    jazz_put_chunk(&movie, "1L", BYTES("\x7F\0\xFA\7"));
    return movie;
}

static const harness_result *decode_second_chunk(const char *tag, buffer body) {
    buffer movie = movie_of_sevens();
    jazz_put_chunk(&movie, tag, body);
    return DECODE("x", scene_of_movie(movie));
}

static const artifact *expect_frame(const harness_result *result, unsigned number,
                                    const uint8_t *pixels) {
    return expect_picture(result, rd_print("animations/000/%03u.png", number).chars, 320, 200,
                          pixels);
}

/* Patches of runs and noise, and of rows that repeat the one above. */
static void scribble(rng *random, uint8_t *screen) {
    for (int patch = 0; patch < 30; patch++) {
        size_t size = rng_between(random, 1, 700);
        size_t start = rng_below(random, JAZZ_SCREEN_BYTES - size + 1);
        if (start >= JAZZ_SCREEN_WIDTH && rng_chance(random, 30)) {
            memmove(screen + start, screen + start - JAZZ_SCREEN_WIDTH, size);
        } else {
            rng_fill_compressible(random, screen + start, size, 256);
        }
    }
}

TEST(every_kind_of_frame_round_trips) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng random = {seed};
        for (size_t i = 0; i < RD_COUNT(screens); i++) {
            memmove(screens[i], screens[(i + 3) % 4], JAZZ_SCREEN_BYTES);
            scribble(&random, screens[i]);
        }
        buffer movie = jazz_begin_movie();
        put_text(&movie, "11");
        jazz_put_block(&movie, screens[0], JAZZ_SCREEN_BYTES);
        jazz_put_chunk(&movie, "FF", jazz_encode_delta_frame(screens[0], screens[1]));
        jazz_put_chunk(&movie, seed % 2 ? "1L" : "][", jazz_encode_key_frame(screens[2]));
        jazz_put_chunk(&movie, "FF", jazz_encode_delta_frame(screens[2], screens[3]));
        const harness_result *result = DECODE("x", followed_by(scene_of_movie(movie), 0, seed));
        expect_ok(result, "jazz-cutscene");
        for (unsigned i = 0; i < RD_COUNT(screens); i++) {
            assert_int_equal(expect_frame(result, i, screens[i])->shape.frame_ms, 125);
        }
    }
}

TEST(delta_skip_of_127_is_an_ordinary_skip) {
    const harness_result *result = decode_second_chunk("FF", BYTES("\x7F\1x\xFF\x81\xF8\0?"));
    expect_ok(result, "jazz-cutscene");
    memset(screens[0], 7, JAZZ_SCREEN_BYTES);
    screens[0][127] = 'x';
    expect_frame(result, 1, screens[0]);
}

TEST(above_the_top_row_is_zero) {
    const harness_result *result = decode_second_chunk("][", BYTES("\1x\xFF\xFF\xFE\xF9"));
    memset(screens[0], 0, JAZZ_SCREEN_BYTES);
    for (size_t row = 0; row < JAZZ_SCREEN_HEIGHT; row++) {
        screens[0][row * JAZZ_SCREEN_WIDTH] = 'x';
    }
    expect_frame(result, 1, screens[0]);
}

TEST(repeats_are_frames_but_loops_and_unknown_chunks_are_not) {
    buffer movie = movie_of_sevens();
    jazz_put_chunk(&movie, "SL", BYTES("\2\3POP\4BANG"));
    jazz_put_chunk(&movie, "\0\0", (buffer){0});
    jazz_put_chunk(&movie, "ST", BYTES("\2\0\0"));
    jazz_put_chunk(&movie, "RC", BYTES("junk"));
    jazz_put_chunk(&movie, "RR", (buffer){0});
    jazz_put_chunk(&movie, "??", BYTES("junk"));
    const harness_result *result = DECODE("x", scene_of_movie(movie));
    expect_ok(result, "jazz-cutscene");
    expect_frame(result, 1, memset(screens[0], 7, JAZZ_SCREEN_BYTES));
    expect_facts(result, "info.json",
                 "{'pages': [{'animation': 0, 'music': null}], 'animations': {'0': "
                 "{'frame_count': 2, 'sounds': ['POP', 'BANG'], 'cues': [[1, 2]]}}}");
}

static void expect_bad_chunk(const char *tag, buffer body, const char *words) {
    const harness_result *result = decode_second_chunk(tag, body);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, words);
    expect_frame(result, 0, NULL);
    expect_no_artifact(result, "animations/000/001.png");
}

TEST(damaged_chunk_ends_its_animation) {
    expect_bad_chunk("][", BYTES("\x7F\1\xFA\7"), "past the end of the screen");
    expect_bad_chunk("][", BYTES("\x7F\1\0\7"), "a block ends");
    expect_bad_chunk("FF", BYTES("\xFF\xFF\xFF\0"), "past the end of the screen");
    expect_bad_chunk("FF", BYTES("\5\0?"), "63995 pixels before the end");
    expect_bad_chunk("11", BYTES("\0x"), "1 bytes instead of 64000");
    expect_bad_chunk("PL", BYTES("x"), "a block ends");
    expect_bad_chunk("SL", BYTES("\1\5x"), "a block ends");
    expect_bad_chunk("ST", (buffer){0}, "a block ends");
    buffer movie = jazz_begin_movie();
    jazz_put_chunk(&movie, "\0\0", (buffer){0});
    expect_error(DECODE("x", scene_of_movie(movie)), STATUS_PARTIAL, RD_CORRUPT, "first frame");
}

TEST(padding_does_not_prolong_a_cut_animation) {
    buffer file = cut_by(scene_of_movie(movie_of_sevens()), 4);
    const harness_result *result = DECODE("x", followed_by(file, 0, 400));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "inside an animation");
    expect_facts(result, "info.json", "{'animations': {'0': {'frame_count': 1}}}");
}

TEST(page_lists_its_text_stills_and_music) {
    buffer page =
        PAGE(9, "\x23\x2D\x3E\x51\x3Fx\x4Ax\xA7x\x41xx\x46xx\x5Dxx\x5Fxx\xB1xx\xDBxx"
                "\x4Bxxx\xD9xxx\x47xxxx\x57xxxxxxxx\x58xx\2xx"
                "\x2A\5x.psm\x4C\1\0\2\0\0\0\x40\0"
                "\x5E\x10\x01\x1A\x1B\x34\x35\x3E\x3F\x40\x43\x7F\x65\x6C\x6F\x8B\x8A\x41");
    const harness_result *result = DECODE("x", scene_of(page, still_item()));
    expect_ok(result, "jazz-cutscene");
    expect_picture(result, "images/000.png", 3, 2, (const uint8_t *)"abcdef");
    expect_facts(result, "info.json",
                 "{'pages': [{'palette': 9, 'music': 'x.psm', 'animation': null, "
                 "'images': [{'x': 1, 'y': 2, 'item': 0}], "
                 "'text': ['', 'AZaz09$£  ,/({page}{pages}{65}']}]}");
}

TEST(still_takes_the_palette_of_its_first_page_else_the_one_before_it) {
    const buffer pages[] = {PAGE(4, "\x4C\0\0\0\0\2\0"), PAGE(1, "\x4C\0\0\0\0\2\0")};
    const buffer items[] = {still_item(), palette_item(1), still_item(), still_item(),
                            palette_item(2)};
    const harness_result *result = DECODE("x", jazz_encode_cutscene(pages, 2, items, 5));
    expect_ok(result, "jazz-cutscene");
    assert_int_equal(color_of(result, "images/000.png", WHITE).blue, WHITE);
    assert_int_equal(color_of(result, "images/002.png", WHITE - 2).blue, 255);
    assert_int_equal(color_of(result, "images/003.png", WHITE - 1).blue, 255);
    expect_bytes(result, "palettes/004.pal", NULL, 768);
}

static void expect_bad_page(buffer file, const char *words, uint64_t offset) {
    const harness_result *result = DECODE("x", file);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, words);
    assert_int_equal(result->fault.offset, offset);
    expect_artifact(result, "images/000.png");
}

TEST(damaged_page_spares_the_items) {
    expect_bad_page(scene_of(PAGE(0, "\x99"), still_item()), "unknown command 99", FIRST_PAGE + 5);
    expect_bad_page(scene_of(PAGE(0, "\x4C\0\0\0\0\1\0"), still_item()), "item 1", FIRST_PAGE + 10);
    expect_bad_page(with_byte(scene_of(PAGE(0, ""), still_item()), FIRST_PAGE, 'Q'),
                    "does not start", FIRST_PAGE);
}

static void expect_bad_item(buffer item, const char *words) {
    const buffer items[] = {item, still_item()};
    buffer page = PAGE(0, "");
    const harness_result *result = DECODE("x", jazz_encode_cutscene(&page, 1, items, 2));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, words);
    expect_no_artifact(result, "images/000.png");
    expect_artifact(result, "images/001.png");
}

TEST(damaged_item_spares_the_others) {
    expect_bad_item(BYTES("\2\0\0x"), "too short");
    expect_bad_item(BYTES("\4\0\x84\1\0x"), "257 by 257 holds 1 pixels");
    expect_bad_item(BYTES("\3\0\0xx"), "unused");
}

TEST(cut_cutscene_is_claimed_and_never_ok) {
    expect_error(DECODE("a.0sc", cut_to(scene_of(PAGE(0, ""), still_item()), FIRST_PAGE_POINTER)),
                 STATUS_FAILED, RD_TRUNCATED, "early");
    expect_no_cut_is_ok("jazz-cutscene", scene_of(PAGE(0, ""), still_item()));
    expect_no_cut_is_ok("jazz-cutscene", scene_of_movie(movie_of_sevens()));
}
