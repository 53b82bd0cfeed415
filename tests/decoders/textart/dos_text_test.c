#include "art.h"

static const struct {
    const char *stored, *text, *encoding;
    int lines;
} texts[] = {
    {"one\r\ntwo\r\r\n\tsix\r\r\f", "one\ntwo\n\tsix\n\n\f", "ascii", 5},
    {"the end\r", "the end\n", "ascii", 1},
    {"the end\r\n\x1A\x1A", "the end\n", "ascii", 1},
    {"the end\r\n\x1Astale\x01", "the end\n", "ascii", 1},
    {"an arrow \x1A points to a \x7F\n", "an arrow → points to a ⌂\n", "ascii", 1},
    {"a caf\x82 here\n", "a café here\n", "cp437", 1},
    {"\xC4\xBF top\n", "─┐ top\n", "cp437", 1},
    {"\xEF\xBB\xBF the café is open to all\n", " the café is open to all\n", "utf-8", 1},
    {"too long: \xC0\x80\n", "too long: └Ç\n", "cp437", 1},
    {"a surrogate: \xED\xA0\x80\n", "a surrogate: φáÇ\n", "cp437", 1},
    {"unfinished: \xE2 a\n", "unfinished: Γ a\n", "cp437", 1},
    {"cut short:\n\xE2", "cut short:\nΓ", "cp437", 2},
};

static buffer stored(size_t index) {
    return copy_of(texts[index].stored, strlen(texts[index].stored));
}

TEST(text_becomes_utf8_with_line_feeds) {
    for (size_t i = 0; i < RD_COUNT(texts); i++) {
        const harness_result *result = decode_named("A", stored(i));
        expect_ok(result, "dos-text");
        expect_text(result, "text.txt", texts[i].text);
        expect_facts(result, "info.json", "{'encoding': '%s', 'lines': %d, 'sauce': null}",
                     texts[i].encoding, texts[i].lines);
    }
}

static buffer whole_record(void) {
    buffer file = BYTES("the end\x1A\0\1");
    put_until(&file, 2, 128);
    return file;
}

static buffer signed_note(void) {
    return with_sauce(BYTES("the end"), (sauce_fields){.data_type = 1, .comment = "Bye"});
}

TEST(padding_and_sauce_are_not_text) {
    expect_text(decode_named("A", whole_record()), "text.txt", "the end");
    expect_text(decode_named("A", followed_by(BYTES("the end"), 0, 5000)), "text.txt", "the end");
    const harness_result *result = decode_named("A", signed_note());
    expect_text(result, "text.txt", "the end");
    expect_facts(result, "info.json", "{'sauce': {'comments': ['Bye']}}");
}

TEST(what_is_not_text_stays_unknown) {
    const buffer files[] = {BYTES(""),
                            BYTES("\x1A"),
                            BYTES("word"),
                            followed_by(BYTES("\2\t\r"), '\n', 100),
                            BYTES("1 2 ab\n"),
                            BYTES("a zero \0 within\n"),
                            BYTES("controls \1\2\n"),
                            BYTES("high \xE0\xE1\xE2\n"),
                            BYTES("no_gaps_between_these_words\x82\n"),
                            followed_by(BYTES("one long line\n"), 'x', 1000)};
    for (size_t i = 0; i < RD_COUNT(files); i++) {
        expect_unknown(decode_named("A.TXT", files[i]));
    }
}

TEST(the_whole_file_is_tested) {
    buffer file = {0};
    while (file.size < 128 * RD_KIB) {
        put_and_free(&file, art_story());
    }
    decode_case input = {.name = "A", .bytes = file, .once = true};
    expect_ok(decode(input), "dos-text");
    file.data[file.size - 500] = 0;
    expect_unknown(decode_and_free(input));
}

CORPUS(dos_text) {
    add_file(out, "dos-text", "STORY.TXT", art_story());
    for (unsigned i = 0; i < RD_COUNT(texts); i++) {
        add_seed(out, "dos-text", rd_print("seeds/%u.TXT", i).chars, NULL, stored(i));
    }
    add_seed(out, "dos-text", "seeds/RECORD.TXT", NULL, whole_record());
    add_seed(out, "dos-text", "seeds/SAUCE.TXT", NULL, signed_note());
}
