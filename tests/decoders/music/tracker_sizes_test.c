/* The sizes of tracker modules: for carving, and to see a cut. */
#include "support/carving.h"
#include "support/corpus.h"
#include "support/variants.h"

static buffer mod(const char *tag, size_t cells) {
    buffer file = filled(0, 1080);
    set_be16(&file, 42, 50); /* the first sample, in words */
    file.data[950] = 1;
    file.data[953] = 2; /* a pattern that is stored but not played */
    put_text(&file, tag);
    return followed_by(followed_by(file, 0, 4 * cells), 's', 100);
}

static buffer mtm(void) {
    buffer file = followed_by(BYTES("MTM\x10"), 0, 62 + 37 + 128 + 192 + 64);
    file.data[24] = 1; /* tracks */
    file.data[28] = 5; /* the comment's size */
    file.data[30] = 1; /* samples */
    file.data[33] = 4; /* channels */
    set_le32(&file, 66 + 22, 20);
    return followed_by(file, 's', 5 + 20);
}

/* Its sample has 10 frames of 16 bits. */
static buffer s3m(bool ends_in_pattern) {
    buffer file = filled(0, 192);
    memcpy(file.data + 28, RD_LITERAL("\x1A\x10\0\0\2\0\1\0\1\0\0\0\0\0\0\0SCRM"));
    set_le16(&file, 98, 7);
    set_le16(&file, 100, ends_in_pattern ? 20 : 12);
    file.data[112] = 1;
    set_le16(&file, 112 + 14, ends_in_pattern ? 12 : 20);
    set_le32(&file, 112 + 16, 10);
    file.data[112 + 31] = 4;
    buffer pattern = followed_by(BYTES("\x48\0\xE0\x40\1\x20\0\0"), 0, 64);
    buffer sample = filled('s', 20);
    put_and_free(&file, ends_in_pattern ? sample : pattern);
    put_until(&file, 0, 320);
    return joined(file, ends_in_pattern ? pattern : sample);
}

/* One instrument is empty; the other has a plain and a packed sample. */
static buffer xm(void) {
    buffer file = BYTES("Extended Module: ");
    put_until(&file, ' ', 58);
    put_and_free(&file, BYTES("\4\1\x15\0\0\0\1\0\0\0\2\0\1\0\2\0\0\0\6\0\x7D\0\0"));
    put_and_free(&file, BYTES("\x09\0\0\0\0\1\0\2\0\x80\x80\4\0\0\0"));
    put_and_free(&file, with_byte(with_byte(filled(0, 33), 0, 33), 27, 2));
    put_and_free(&file, with_byte(filled(0, 40), 0, 9));
    put_and_free(&file, with_byte(with_byte(filled(0, 40), 0, 9), 17, 0xAD));
    return followed_by(file, 's', 9 + 16 + 5);
}

/* Its sample has 10 frames. */
static buffer it(uint8_t sample_flags, buffer data) {
    enum { INSTRUMENT_AT = 205, SAMPLE_AT = INSTRUMENT_AT + 554, PATTERN_AT = SAMPLE_AT + 80 };
    buffer file = followed_by(BYTES("IMPM"), 0, 189);
    memcpy(file.data + 32, RD_LITERAL("\1\0\1\0\1\0\1\0"));
    put_le32(&file, INSTRUMENT_AT);
    put_le32(&file, SAMPLE_AT);
    put_le32(&file, PATTERN_AT);
    put_text_field(&file, "IMPI", 554, 0);
    put_text_field(&file, "IMPS", 80, 0);
    put_and_free(&file, BYTES("\1\0\1\0\0\0\0\0\0"));
    file.data[SAMPLE_AT + 18] = sample_flags;
    set_le32(&file, SAMPLE_AT + 48, 10);
    set_le32(&file, SAMPLE_AT + 72, file.size);
    return joined(file, data);
}

typedef void module_visitor(void *context, const char *extension, buffer file);

static void visit_modules(module_visitor *visit, void *context) {
    visit(context, "mod", mod("M.K.", 3 * 64 * 4));
    visit(context, "mod", mod("M!K!", 3 * 64 * 4));
    visit(context, "mod", mod("FLT8", 2 * 64 * 8));
    visit(context, "mod", mod("2CHN", 3 * 64 * 2));
    visit(context, "mod", mod("10CH", 3 * 64 * 10));
    visit(context, "mod",
          followed_by(joined(cut_by(mod("M.K.", 768), 100), BYTES("ADPCM")), 1, 66));
    visit(context, "mtm", mtm());
    visit(context, "s3m", s3m(false));
    visit(context, "s3m", s3m(true));
    visit(context, "xm", xm());
    visit(context, "it", it(1 | 2, filled('s', 20)));
    visit(context, "it", it(1 | 4 | 8, BYTES("\4\0left\5\0right")));
}

static void expect_measured(void *context, const char *extension, buffer file) {
    (void)context;
    expect_carved(copy_of(file.data, file.size - 12), extension, 0);
    expect_carved(file, extension, file.size);
}

TEST(only_whole_modules_are_carved) {
    visit_modules(expect_measured, NULL);
}

static void expect_cut_seen(void *context, const char *extension, buffer file) {
    (void)context;
    expect_error(decode_named(extension, copy_of(file.data, file.size - 12)), STATUS_PARTIAL,
                 RD_TRUNCATED, "early");
    expect_ok(decode_named(extension, file), "tracker-module");
}

TEST(a_cut_module_is_partial) {
    visit_modules(expect_cut_seen, NULL);
}

TEST(a_mod_of_halved_samples_says_so) {
    expect_error(decode_named("A.MOD", cut_by(mod("M.K.", 768), 50)), STATUS_PARTIAL,
                 RD_UNSUPPORTED, "packed to half");
}

TEST(an_xm_may_lack_its_last_empty_instruments) {
    enum { INSTRUMENT_COUNT_AT = 72 };
    buffer file = joined(with_byte(xm(), INSTRUMENT_COUNT_AT, 80), BYTES("\4\0\0\0"));
    expect_ok(decode_named("A.XM", file), "tracker-module");
    expect_error(decode_named("A.XM", with_byte(xm(), INSTRUMENT_COUNT_AT, 80)), STATUS_PARTIAL,
                 RD_TRUNCATED, "early");
}

TEST(a_mod_may_lack_the_words_of_its_empty_samples) {
    enum { SECOND_SAMPLE_WORDS_AT = 73 };
    buffer file = with_byte(mod("M.K.", 768), SECOND_SAMPLE_WORDS_AT, 1);
    expect_carved(followed_by(copy_of(file.data, file.size), 0, 2), "mod", file.size + 2);
    expect_ok(decode_named("A.MOD", file), "tracker-module");
}

TEST(a_tag_alone_is_no_module) {
    expect_carved(with_byte(mod("M.K.", 768), 45, 65), "mod", 0);     /* a volume */
    expect_carved(with_byte(mod("M.K.", 768), 1084, 0x20), "mod", 0); /* a cell */
    expect_carved(mod("M,K,", 768), "mod", 0);
    expect_carved(BYTES("M.K.SCRM"), "mod", 0);
    expect_carved(with_byte(it(0, BYTES("")), 205, 'X'), "it", 0);
}

typedef struct seeding {
    corpus *out;
    unsigned count;
} seeding;

static void add_module_seed(void *context, const char *extension, buffer file) {
    seeding *seeds = context;
    rd_text path = rd_print("seeds/MEASURED%u.%s", seeds->count++, extension);
    add_seed(seeds->out, "tracker-module", path.chars, NULL, file);
}

CORPUS(tracker_sizes) {
    visit_modules(add_module_seed, &(seeding){.out = out});
    add_seed(out, "tracker-module", "seeds/HALVED.MOD", NULL, cut_by(mod("M.K.", 768), 50));
}
