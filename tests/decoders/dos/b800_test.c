#include "encoders/dos/screen.h"
#include "support/decode.h"

enum { CELLS = SCREEN_COLUMNS * SCREEN_ROWS };

static const harness_result *decode_screen(decode_case input) {
    input.name = "END.BIN";
    return decode_and_free(input);
}

/* These characters, over and over in one colour. */
static buffer screen_of(const char *characters, unsigned attribute) {
    buffer screen = {0};
    for (size_t i = 0; i < CELLS; i++) {
        put_u8(&screen, (uint8_t)characters[i % strlen(characters)]);
        put_u8(&screen, attribute);
    }
    return screen;
}

TEST(a_screen_is_recognised_by_its_cells) {
    expect_ok(decode_screen((decode_case){.bytes = screen_farewell()}), "b800");
    expect_ok(decode_screen((decode_case){.bytes = screen_of("abcdefg ", 7)}), "b800");
}

TEST(a_transfer_may_have_padded_it) {
    buffer file = screen_farewell();
    put_until(&file, 0x1A, 4096);
    expect_ok(decode_screen((decode_case){.bytes = file}), "b800");
}

TEST(a_whole_page_of_video_memory_ends_in_zeros) {
    decode_case input = {.name = "PAGE.BIN", .bytes = screen_farewell()};
    put_until(&input.bytes, 0, 4096);
    expect_ok(decode(input), "b800");
    input.bytes.data[4095] = 7;
    expect_unknown(decode_screen(input));
}

TEST(other_files_of_that_size_are_unknown) {
    buffer restless = screen_of("abcdefg ", 7);
    for (size_t i = 1; i < restless.size; i += 4) {
        restless.data[i] = 6;
    }
    buffer longer = screen_farewell();
    put_u8(&longer, 0);
    const buffer files[] = {restless,
                            longer,
                            screen_of("abcdef ", 7),
                            screen_of("abcdefg \x80", 7),
                            screen_of("abcdefgh", 7),
                            screen_of("abcdefg ", 0),
                            screen_of("abcdefg ", ' ')};
    for (size_t i = 0; i < RD_COUNT(files); i++) {
        expect_unknown(decode_screen((decode_case){.bytes = files[i]}));
    }
}

TEST(text_shows_control_codes_as_their_glyphs) {
    static const uint8_t codes[] = {0, 1, '\n', 0x1B, 0x1F, 'A', 0x7F, 0x80, 0xDB, 0xFF};
    buffer screen = screen_of(" ", 7);
    for (unsigned i = 0; i < sizeof codes; i++) {
        screen_set(&screen, i, 0, codes[i], 7);
    }
    buffer text = {0};
    put_text(&text, " ☺◙←▼A⌂Ç█\xC2\xA0");
    for (unsigned row = 0; row < SCREEN_ROWS; row++) {
        put_fill(&text, ' ', SCREEN_COLUMNS - (row == 0 ? sizeof codes : 0));
        put_u8(&text, '\n');
    }
    expect_bytes(decode_screen((decode_case){.bytes = screen, .format = "b800"}), "screen.txt",
                 text.data, text.size);
    buffer_free(&text);
}

TEST(the_picture_has_ink_on_paper) {
    for (unsigned blinks = 0; blinks <= 1; blinks++) {
        buffer screen = screen_of(" ", 0);
        screen_set(&screen, 79, 24, 0xDD, 0x9E); /* the left half is ink */
        const harness_result *result = decode_screen(
            (decode_case){.bytes = screen, .format = "b800", .options = blinks ? "" : "blink=0"});
        expect_ok(result, "b800");
        const uint8_t paper = blinks ? 1 : 9;
        const artifact *picture = expect_picture(result, "screen.png", 640, 400, NULL);
        for (uint32_t y = 384; y < 400; y++) {
            expect_region(picture, 631, y, 9, 1,
                          (const uint8_t[]){0, 14, 14, 14, 14, paper, paper, paper, paper});
        }
    }
}

TEST(an_offset_picks_a_screen_that_must_be_whole) {
    buffer file = screen_of("a", 7);
    put_and_free(&file, screen_of("b", 7));
    decode_case input = {
        .name = "GAME.DAT", .bytes = file, .format = "b800", .options = "offset=4000"};
    assert_int_equal(expect_artifact(decode(input), "screen.txt")->bytes.data[0], 'b');
    input.options = "offset=4001";
    expect_error(decode_screen(input), STATUS_FAILED, RD_TRUNCATED, "1 byte early");
}

TEST(a_texture_in_the_colours_of_frames_and_blocks_is_no_screen) {
    buffer texture = {0};
    for (unsigned i = 0; i < 2 * CELLS; i++) {
        put_u8(&texture, i % 64 < 32 ? 0 : 0xB0 + (i + 1) / 4 % 12);
    }
    put_until(&texture, 0, 64 * 64);
    expect_unknown(decode_screen((decode_case){.bytes = texture}));
}

TEST(quiet_sound_of_16_bits_is_no_screen) {
    expect_unknown(decode_screen(
        (decode_case){.bytes = screen_of("\xC0\xC4\xC8\xCC\xD0\xCE\xCA\xC6\xC2", 0xFE)}));
}
