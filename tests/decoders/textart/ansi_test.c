#include "art.h"

#define CSI "\x1B["

static buffer text_of(const char *text) {
    return copy_of(text, strlen(text));
}

static const harness_result *draw(const char *text, const char *options) {
    return decode_and_free(
        (decode_case){.name = "A", .bytes = text_of(text), .format = "ansi", .options = options});
}

static buffer sunset(void) {
    return BYTES(CSI "2J" CSI "?7h" CSI "1;33;44m" CSI "K" CSI "9C\xDC\xDB\xDC\r\n" CSI
                     "0;32m\xB0\xB1\xB2\xDB\tGood night\r\n");
}

static buffer ansi_sauce(buffer text, unsigned width) {
    return with_sauce(text, (sauce_fields){1, 1, width, 1, "Dusk"});
}

/* On a canvas of 4 columns. */
static const struct {
    const char *text, *screen;
} drawings[] = {
    {"", "    \n"},
    {"a\nb\r\ncd\re", "a   \nb   \ned  \n"},
    {"abcd\ne", "abcd\n    \ne   \n"},
    {"\bab\bc\a\td", "ac  \nd   \n"},
    {"\x01\x0C\x1B\x7F", "☺♀←⌂\n"},
    {"a" CSI "2Bb" CSI "Ac" CSI "9A" CSI "9Dd" CSI "9Ce", "d  e\n  c \n b  \n"},
    {CSI "2;3Ha" CSI "Hb" CSI ";99999999999fc" CSI "9B", "b  c\n  a \n"},
    {"a" CSI "s\nb" CSI "uc", "ac  \nb   \n"},
    {"abc" CSI "2D" CSI "1K", "a   \n"},
    {"a\nb" CSI "2Jc" CSI "J", "c   \n"},
    {"a" CSI "2Jb" CSI "2J " CSI "2J\xFF", "b   \n"},
    {"a" CSI "?2J" CSI "6n" CSI "1\nb" CSI, "a   \nb   \n"},
    {"a" CSI "Mb\x1Az", "ab  \n"},
};

TEST(text_and_sequences_move_the_cursor) {
    for (size_t i = 0; i < RD_COUNT(drawings); i++) {
        const harness_result *result = draw(drawings[i].text, "columns=4");
        expect_ok(result, "ansi");
        expect_text(result, "screen.txt", drawings[i].screen);
    }
}

#define COLORS \
    "a" CSI "1;31;46mb" CSI "7;5mc" CSI "22;25;27md" CSI "8me" CSI "mf" CSI "34;41;39;49;4mg" CSI \
    "32;38;5;1mh" CSI "48;5;1mi" CSI "1;mj"

TEST(colours_make_attributes) {
    expect_cells(draw(COLORS, "columns=10"), BYTES("a\7b\74c\313d\64e\63f\7g\7h\2i\2j\7"));
}

TEST(clearing_paints_a_screen_in_the_paper) {
    const harness_result *result = draw(CSI "44m" CSI "2J", "columns=1");
    expect_facts(result, "info.json", "{'rows': 25}");
    assert_int_equal(expect_artifact(result, "screen.bin")->bytes.data[49], 0x17);
}

#define TUNES "a" CSI "MF T120\r\nCDE\x0E" CSI "NG\x0Ez"

TEST(music_is_set_apart) {
    const harness_result *result = draw(TUNES, "columns=2");
    expect_text(result, "music.txt", "MF T120CDE\nNG\n");
    expect_text(result, "screen.txt", "az\n");
}

TEST(sauce_gives_the_width_and_the_colours_even_before_padding) {
    for (size_t padding = 0; padding < 200; padding += 99) {
        buffer file = followed_by(ansi_sauce(BYTES(CSI "5;44m "), 1), 0x1A, padding);
        const harness_result *result = decode_named("A", file);
        expect_ok(result, "ansi");
        expect_unread(result, 0, 0);
        expect_facts(result, "info.json",
                     "{'columns': 1, 'ice_colors': true, 'sauce': {'title': 'Café', 'group': '',"
                     " 'author': 'retrodec', 'font': 'IBM VGA', 'comments': ['Dusk']}}");
        assert_int_equal(expect_picture(result, "screen.png", 8, 16, NULL)->bytes.data[0], 9);
    }
}

TEST(it_is_recognised_by_its_sequences) {
    expect_ok(decode_named("A", sunset()), "ansi");
    expect_unknown(decode_named("A.ANS", BYTES(CSI "0mx")));
    expect_unknown(decode_named("A.ANS", joined(filled(0, 1), sunset())));
    expect_unknown(decode_named("A.ANS", followed_by(sunset(), 0x1B, 1)));
    expect_unknown(decode_named("A.ANS", followed_by(sunset(), 0xE0, 6000)));
}

TEST(a_container_does_not_borrow_the_sauce_of_its_last_member) {
    expect_unknown(decode_named("A", joined(filled(0, 20), ansi_sauce(sunset(), 80))));
    expect_ok(decode_named("A", ansi_sauce(joined(filled(0, 20), sunset()), 80)), "ansi");
}

TEST(what_follows_the_end_mark_is_unread) {
    expect_unread(draw("ab\x1Axyz", ""), 2, 4);
}

static buffer many_clearings(void) {
    buffer text = {0};
    for (int i = 0; i < 30; i++) {
        put_text(&text, CSI "9999Hx" CSI "2J");
    }
    return text;
}

TEST(a_small_file_cannot_ask_for_much) {
    const harness_result *result = draw("a" CSI "10000Bb", "");
    expect_error(result, STATUS_PARTIAL, RD_LIMIT, "below row 10000");
    expect_facts(result, "info.json", "{'rows': 1}");
    expect_error(decode_named("A", ansi_sauce(BYTES("a" CSI "9000Bb"), 1000)), STATUS_PARTIAL,
                 RD_LIMIT, "below row 80");
    decode_case input = {.name = "A", .bytes = many_clearings(), .encoded = true, .once = true};
    expect_error(decode_and_free(input), STATUS_PARTIAL, RD_LIMIT, "cleared too often");
}

TEST(the_canvas_keeps_its_rows_as_it_grows) {
    const harness_result *result = draw("a" CSI "200Hb", "columns=1");
    const buffer *text = &expect_artifact(result, "screen.txt")->bytes;
    assert_int_equal(text->size, 400);
    assert_memory_equal(text->data, "a\n \n", 4);
    assert_memory_equal(text->data + 396, " \nb\n", 4);
}

CORPUS(ansi) {
    add_file(out, "ansi", "SUNSET.ANS", ansi_sauce(sunset(), 40));
    for (unsigned i = 0; i < RD_COUNT(drawings); i++) {
        add_seed(out, "ansi", rd_print("seeds/%u.ANS", i).chars, "columns=4",
                 joined(BYTES(CSI "m" CSI "m"), text_of(drawings[i].text)));
    }
    add_seed(out, "ansi", "seeds/COLORS.ANS", "blink=0", BYTES(COLORS CSI "44m" CSI "2J"));
    add_seed(out, "ansi", "seeds/TUNES.ANS", NULL, BYTES(TUNES));
    add_seed(out, "ansi", "seeds/LONG.ANS", "columns=1",
             BYTES("a" CSI "200Hb" CSI "99999B" CSI "K"));
    add_seed(out, "ansi", "seeds/WIDE.ANS", NULL, followed_by(ansi_sauce(sunset(), 300), 0, 9));
    add_seed(out, "ansi", "seeds/MEMBER.ANS", NULL, joined(filled(0, 20), ansi_sauce(sunset(), 0)));
}
