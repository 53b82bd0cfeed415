#include "files.h"

enum { FRAMES_AT = 22, EXPONENT_AT = 28 };

/* The codec is NULL for plain AIFF. The rate is 11024.5. */
static buffer aiff(const char *codec, unsigned bits, buffer others, buffer data) {
    buffer common = BYTES("\0\1");
    put_be32(&common, data.size / (bits / 8));
    put_be16(&common, bits);
    put_bytes(&common, RD_LITERAL("\x40\x0c\xac\x42\0\0\0\0\0\0"));
    put_text(&common, codec != NULL ? codec : "");
    buffer sound = iff_chunk("SSND", joined(BYTES("\0\0\0\2\0\0\0\0.."), data));
    return iff_form(codec != NULL ? "AIFC" : "AIFF",
                    joined(joined(iff_chunk("COMM", common), others), sound));
}

static buffer coded(const char *codec, unsigned bits, buffer data) {
    return aiff(codec, bits, (buffer){0}, data);
}

static buffer looped(uint8_t last_marker) {
    buffer markers = iff_chunk("MARK", BYTES("\0\2\0\1\0\0\0\5\2ab\0\0\2\0\0\0\x63\0\0"));
    buffer instrument = with_byte(BYTES("........\0\1\0\1\0\2"), 13, last_marker);
    return aiff(NULL, 8, joined(markers, iff_chunk("INST", instrument)), sign_flipped(tune()));
}

/* The first code adds 11 to the level; the others let the step shrink and add 9 in all. */
static buffer ima4(uint8_t second_level) {
    buffer first = followed_by(BYTES("\0\0\x07"), 0, 31);
    return coded("ima4", 16, joined(first, with_byte(filled(0, 34), 0, second_level)));
}

TEST(each_codec_gives_its_samples) {
    expect_sound(coded(NULL, 16, BYTES("abcd")), "aiff", "s16be", BYTES("badc"));
    expect_sound(coded("NONE", 24, BYTES("abcdef")), "aiff", "s24be", BYTES("baed"));
    expect_sound(coded("twos", 8, sign_flipped(tune())), "aiff", "s8", tune());
    expect_sound(coded("sowt", 16, BYTES("abcd")), "aiff", "s16le", BYTES("abcd"));
    expect_sound(coded("raw ", 8, tune()), "aiff", "u8", tune());
    expect_sound(coded("ALAW", 8, BYTES("\xd5")), "aiff", "alaw", BYTES("\x08\0"));
    expect_sound(coded("ulaw", 8, BYTES("\xfe")), "aiff", "mulaw", BYTES("\x08\0"));
}

static buffer ima4_samples(uint16_t second_level) {
    buffer samples = {0};
    for (size_t i = 0; i < 128; i++) {
        put_le16(&samples, i >= 64 ? second_level : i == 0 ? 11 : rd_min(12 + i, 20));
    }
    return samples;
}

TEST(ima4_keeps_a_running_level_that_fits_the_next_packet) {
    expect_sound(ima4(0), "aiff", "ima4", ima4_samples(20));
    expect_sound(ima4(1), "aiff", "ima4", ima4_samples(256));
}

TEST(the_loop_goes_by_markers) {
    expect_facts(decode_named("A", looped(2)), "info.json", "{'loop': [5, 99]}");
    expect_facts(decode_named("A", looped(3)), "info.json", "{'loop': null}");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = looped(2)});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {coded("MAC3", 8, tune()), STATUS_FAILED, RD_UNSUPPORTED, "mac3"},
        {with_byte(looped(3), EXPONENT_AT, 0), STATUS_FAILED, RD_CORRUPT, "rate of 0"},
        {with_byte(looped(2), FRAMES_AT, 1), STATUS_PARTIAL, RD_TRUNCATED, "early"},
    };
    TAKE_BAD_FILES(out, "aiff", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(aiff) {
    static const char *const codecs[] = {"NONE", "twos", "sowt", "raw ", "alaw", "ulaw", "ima4"};
    add_file(out, "aiff", "LOOP.AIF", looped(2));
    for (size_t i = 0; i < RD_COUNT(codecs); i++) {
        add_seed(out, "aiff", rd_print("seeds/%zu.aif", i).chars, NULL,
                 coded(codecs[i], 16, tune()));
    }
    add_seed(out, "aiff", "seeds/running.aif", NULL, ima4(0));
    take_bad_files(out);
}
