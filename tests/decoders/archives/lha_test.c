#include "encoders/archives/lha_pack.h"
#include "support/kit.h"

#define SPAN(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const char *const methods[] = {"lh0", "lh1", "lh4", "lh5", "lh6",
                                      "lh7", "lz4", "lz5", "lzs"};
static const lha_style usual = {.method = "lh5", .level = 1, .system = 'M'};

static buffer entry(named_file file, lha_style style) {
    return lha_pack_entry(file.name, (rd_span){file.bytes.data, file.bytes.size}, style);
}

static buffer closed(buffer entries) {
    return followed_by(entries, 0, 1);
}

static buffer lha(lha_style style) {
    member_list members = sample_members();
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_and_free(&out, entry(members.at[i], style));
    }
    return closed(out);
}

static buffer story(const char *name, lha_style style) {
    return entry((named_file){name, sample_members().at[1].bytes}, style);
}

/* The sample members, with this in the place of the second. */
static buffer around(buffer middle) {
    member_list members = sample_members();
    return closed(joined(joined(entry(members.at[0], usual), middle), entry(members.at[2], usual)));
}

static buffer behind_program(buffer archive) {
    buffer program = followed_by(BYTES("MZ"), 0x90, 200);
    put_text(&program, "..-lh5-.............\1 is only a text");
    return joined(program, archive);
}

static buffer decoy(void) {
    return joined(closed(story("USAGE", usual)), BYTES("more of the program"));
}

TEST(every_method_comes_out_at_every_level) {
    for (size_t i = 0; i < 4 * RD_COUNT(methods); i++) {
        lha_style style = {.method = methods[i / 4], .level = (uint8_t)(i % 4), .system = 'M'};
        expect_members(decode_named("A.LZH", lha(style)), "lha", sample_members());
    }
}

TEST(long_entries_take_many_blocks_and_windows) {
    member_list members = {.count = 1, .at = {{"LONG", art_tune_bytes(500000, 0)}}};
    for (size_t i = 0; i < 2; i++) {
        buffer file = closed(entry(members.at[0], (lha_style){.method = i ? "lh7" : "lh5"}));
        expect_members(decode_and_free((decode_case){.name = "A", .bytes = file, .once = true}),
                       "lha", members);
    }
    buffer_free(&members.at[0].bytes);
}

TEST(a_code_of_one_symbol_takes_no_bits) {
    named_file file = {"A", filled('a', 1)};
    expect_bytes(decode_named("A.LZH", entry(file, usual)), "files/A", "a", 1);
    buffer_free(&file.bytes);
}

TEST(lz5_starts_with_a_pattern) {
    buffer file = lha_pack_entry("A", (rd_span)SPAN("\2\2\2\0\1\2"),
                                 (lha_style){.method = "lz5", .packed = SPAN("\0\x1A\0\0\xD0")});
    expect_bytes(decode_named("A.LZS", file), "files/A", RD_LITERAL("\2\2\2\0\1\2"));
}

/* ---- Names ---------------------------------------------------------------------------------- */

#define LEVEL2(...) \
    { \
        .method = "lh5", .level = 2, .extensions = { __VA_ARGS__ } \
    }

static const struct {
    const char *stored, *shown;
    lha_style style;
} names[] = {
    {"\x8E.TXT", "Ä.TXT", {.method = "lh0"}},
    {"A", "ONE/TWO/A", LEVEL2(SPAN("\2ONE\xFFTWO\xFF"))},
    {"A", "ONE/A", {.method = "lh0", .level = 1, .extensions = {SPAN("\2ONE")}}},
    {"A", "B", LEVEL2(SPAN("\1B\0a comment"))},
    {"\x89\xB9\x95\x5C", "音表", LEVEL2(SPAN("\x46\xA4\3\0\0"))},
    {"\x80\xE4", "€ä", LEVEL2(SPAN("\x46\xE4\4\0\0"))},
    {"\xE4", "ä", LEVEL2(SPAN("\x46\xAF\x6F\0\0"))},
    {"ä", "ä", LEVEL2(SPAN("\x46\xE9\xFD\0\0"))},
    {"A", "A", LEVEL2(SPAN("\x46\xFF\xFF\xFF\0"))},
    {"?", "ä/音😀",
     LEVEL2(SPAN("\x44\xF3\x97\x3D\xD8\x00\xDE"), SPAN("\x45\xE4\0\xFF\xFF"), SPAN("\2?\xFF"))},
    {"?", "\uFFFDäX\uFFFD", LEVEL2(SPAN("\x44\x3D\xD8\xE4\0X\0\x00\xDE"))},
    {"A", "A", {.method = "lh0", .level = 2, .system = 'K'}},
};

TEST(names_are_read_in_their_own_encoding) {
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        buffer file = closed(story(names[i].stored, names[i].style));
        member_list expected = {1, {{names[i].shown, sample_members().at[1].bytes}}};
        expect_members(
            decode_and_free((decode_case){.name = "A", .bytes = file, .as_archive = true}),
            "archive", expected);
    }
}

static buffer with_folders(void) {
    buffer middle = entry((named_file){.name = "A"}, (lha_style){.method = "lhd"});
    put_and_free(&middle, entry((named_file){.name = "B\\"}, (lha_style){.method = "lh0"}));
    put_and_free(&middle, entry((named_file){.name = ""}, (lha_style)LEVEL2(SPAN("\2C\xFF"))));
    return around(joined(middle, story("STORY.TXT", usual)));
}

TEST(folders_give_nothing) {
    expect_members(decode_named("A.LZH", with_folders()), "lha", sample_members());
}

/* Sets a byte of the first header, which is a short one, and mends its checksum. */
static buffer with_field(buffer file, size_t offset, uint8_t byte) {
    file.data[1] = (uint8_t)(file.data[1] + byte - file.data[offset]);
    return with_byte(file, offset, byte);
}

TEST(the_attribute_byte_may_be_anything) {
    expect_members(decode_named("A.LHA", with_field(lha(usual), 19, 2)), "lha", sample_members());
}

static buffer without_crc(void) {
    /* The sum is that of the 21 bytes which follow it. */
    return BYTES("\x15\xD8-lz4-\1\0\0\0\1\0\0\0\0\0\0\0\x20\0\1Ax");
}

TEST(early_larc_has_no_crc) {
    expect_bytes(decode_named("A.LZS", without_crc()), "files/A", "x", 1);
}

static buffer with_large_sizes(void) {
    buffer file =
        lha_pack_entry("A", (rd_span)SPAN("x"),
                       (lha_style){.method = "lh0",
                                   .level = 2,
                                   .extensions = {SPAN("\x42\1\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0")}});
    return closed(file);
}

TEST(sizes_may_have_64_bits) {
    expect_error(decode_named("A.LZH", with_large_sizes()), STATUS_FAILED, RD_CORRUPT,
                 "4294967296 bytes early");
}

/* ---- Damage --------------------------------------------------------------------------------- */

#define PACKED(bytes) \
    { .method = "lh5", .packed = SPAN(bytes) }

static const struct {
    const char *name;
    lha_style style;
    rd_error kind;
    const char *words;
} refusals[] = {
    {"STORY.TXT", {.method = "lh2"}, RD_UNSUPPORTED, "-lh2-"},
    {"STORY.TXT", {.method = "lh7", .level = 1, .system = ' '}, RD_UNSUPPORTED, "LHARK"},
    {"STORY.TXT|X", LEVEL2(SPAN("\x50\xFF\xA1")), RD_UNSUPPORTED, "symbolic link to X"},
    {"STORY.TXT",
     {.method = "lhd", .extensions = {SPAN("U\0time\xFF\xA1user")}},
     RD_UNSUPPORTED,
     "symbolic link"},
    {"STORY.TXT", PACKED("\0\1\xFF\0"), RD_CORRUPT, "too many codes"},
    {"STORY.TXT", PACKED("\0\1\0\x3F\xFF"), RD_CORRUPT, "too many codes"},
    {"STORY.TXT", PACKED("\0\1\x07\xC0"), RD_CORRUPT, "does not exist"},
    {"STORY.TXT", PACKED("\0\1\x0F\xFF\xFF"), RD_CORRUPT, "no complete code"},
    {"STORY.TXT", PACKED("\0\0\0\0\6\x10\0"), RD_CORRUPT, "its CRC is"},
};

TEST(a_bad_entry_costs_only_itself) {
    for (size_t i = 0; i < RD_COUNT(refusals); i++) {
        buffer file = around(story(refusals[i].name, refusals[i].style));
        expect_member_lost(decode_named("A.LZH", file), sample_members(), 1, refusals[i].kind,
                           refusals[i].words);
    }
}

static const struct {
    uint8_t level, offset, byte;
    const char *words;
} bad_headers[] = {{0, 22, '!', "wrong checksum"},
                   {1, 2, '!', "no header"},
                   {2, 15, '!', "wrong CRC"},
                   {2, 24, 2, "only 2 bytes"},
                   {3, 27, 1, "claims to have"}};

static buffer with_bad_header(size_t i) {
    lha_style style = {.method = "lh5", .level = bad_headers[i].level};
    return around(with_byte(story("STORY.TXT", style), bad_headers[i].offset, bad_headers[i].byte));
}

TEST(a_bad_header_costs_only_its_entry) {
    for (size_t i = 0; i < RD_COUNT(bad_headers); i++) {
        expect_member_lost(decode_named("A.LZH", with_bad_header(i)), sample_members(), 1,
                           RD_CORRUPT, bad_headers[i].words);
    }
}

TEST(a_cut_costs_only_the_last_entry) {
    expect_member_lost(decode_named("A.LZH", cut_by(lha(usual), 2)), sample_members(), 2,
                       RD_TRUNCATED, "cut short");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.LZH", .bytes = closed(story("A", usual))});
}

TEST(output_past_the_limit_is_refused) {
    buffer bomb = with_field(story("A", (lha_style)PACKED("\0\0\0\0\x1F\xD0\0")), 14, 0x7F);
    decode_case input = {.name = "A.LZH", .bytes = bomb, .limit = "output=100000", .once = true};
    expect_error(decode_and_free(input), STATUS_FAILED, RD_LIMIT, "output");
}

/* ---- Self-extractors ------------------------------------------------------------------------ */

TEST(behind_a_program_the_last_archive_counts) {
    buffer file = behind_program(joined(decoy(), lha(usual)));
    expect_members(decode_named("A.EXE", file), "lha", sample_members());
}

TEST(a_cut_self_extractor_keeps_its_whole_entries) {
    expect_member_lost(decode_named("A.EXE", cut_by(behind_program(lha(usual)), 9)),
                       sample_members(), 2, RD_TRUNCATED, "cut short");
}

TEST(an_atari_program_goes_on_behind_its_archive) {
    buffer file = joined(joined(BYTES("\x60\x1A\0\0"), lha(usual)), BYTES("code"));
    expect_members(decode_named("A.TOS", file), "lha", sample_members());
}

TEST(an_archive_within_a_program_is_not_the_file) {
    expect_unknown(decode_named("A.EXE", behind_program(decoy())));
}

CORPUS(lha) {
    add_file(out, "lha", "ART.LZH", lha(usual));
    for (size_t i = 0; i < RD_COUNT(methods); i++) {
        lha_style style = {.method = methods[i], .level = (uint8_t)(i % 4)};
        add_seed(out, "lha", rd_print("seeds/%s.lzh", methods[i]).chars, NULL, lha(style));
    }
    for (unsigned i = 0; i < RD_COUNT(names); i++) {
        add_seed(out, "lha", rd_print("seeds/name%u.lzh", i).chars, NULL,
                 story(names[i].stored, names[i].style));
    }
    for (unsigned i = 0; i < RD_COUNT(refusals); i++) {
        add_seed(out, "lha", rd_print("seeds/refusal%u.lzh", i).chars, NULL,
                 story(refusals[i].name, refusals[i].style));
    }
    for (unsigned i = 0; i < RD_COUNT(bad_headers); i++) {
        add_seed(out, "lha", rd_print("seeds/header%u.lzh", i).chars, NULL, with_bad_header(i));
    }
    add_seed(out, "lha", "seeds/folders.lzh", NULL, with_folders());
    add_seed(out, "lha", "seeds/no-crc.lzs", NULL, without_crc());
    add_seed(out, "lha", "seeds/large.lzh", NULL, with_large_sizes());
    add_seed(out, "lha", "seeds/lha.exe", NULL, behind_program(joined(decoy(), lha(usual))));
    add_seed(out, "lha", "seeds/cut-lha.exe", NULL, cut_by(behind_program(lha(usual)), 9));
    add_seed(out, "lha", "seeds/lha.tos", NULL, joined(BYTES("\x60\x1A\0\0"), decoy()));
    add_seed(out, "lha", "seeds/no-lha.exe", NULL, behind_program(decoy()));
}
