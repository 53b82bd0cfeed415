#include "files.h"

static buffer voice(unsigned packing, bool is_stereo, uint32_t repeated, buffer body) {
    buffer header = {0};
    put_be32(&header, 1);
    put_be32(&header, repeated);
    put_be32(&header, 0);
    put_be16(&header, RATE);
    put_u8(&header, 1);
    put_u8(&header, packing);
    put_be32(&header, 0x10000);
    buffer mask = is_stereo ? iff_chunk("CHAN", BYTES("\0\0\0\6")) : (buffer){0};
    return iff_form("8SVX",
                    joined(joined(iff_chunk("VHDR", header), mask), iff_chunk("BODY", body)));
}

static buffer plain(uint32_t repeated) {
    return voice(0, false, repeated, sign_flipped(tune()));
}

TEST(the_loop_is_a_repeated_part_of_more_than_a_word) {
    expect_facts(expect_sound(plain(3), "iff-8svx", "s8", tune()), "info.json", "{'loop': [1, 4]}");
    expect_facts(decode_named("A", plain(2)), "info.json", "{'loop': null}");
}

TEST(stereo_is_in_halves) {
    expect_sound(voice(0, true, 0, sign_flipped(BYTES("abcABC"))), "iff-8svx", "s8",
                 BYTES("aAbBcC"));
}

TEST(fibonacci_takes_the_high_nibble_first_and_wraps) {
    expect_sound(voice(1, true, 0, BYTES("\0\0\xf0\0\x7f\x98")), "iff-8svx", "fibonacci",
                 BYTES("\x95\0\x73\0"));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = voice(1, true, 9, tune())});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {voice(2, false, 0, tune()), STATUS_FAILED, RD_UNSUPPORTED, "packing 2"},
        {cut_by(voice(0, true, 0, tune()), 9), STATUS_PARTIAL, RD_TRUNCATED, "early"},
    };
    TAKE_BAD_FILES(out, "iff-8svx", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(iff_8svx) {
    add_file(out, "iff-8svx", "LOOP.IFF", plain(400));
    add_seed(out, "iff-8svx", "seeds/packed.iff", NULL, voice(1, true, 0, tune()));
    take_bad_files(out);
}
