#include "files.h"

enum { WESTWOOD = 1, IMA = 99 };

static buffer chunk(size_t decoded_size, buffer codes) {
    buffer out = {0};
    put_le16(&out, codes.size);
    put_le16(&out, decoded_size);
    put_le32(&out, 0xDEAF);
    return joined(out, codes);
}

static buffer aud(unsigned codec, buffer chunks) {
    buffer out = {0};
    put_le16(&out, RATE);
    put_le32(&out, chunks.size);
    put_le32(&out, 0);
    put_u8(&out, codec == IMA ? 2 : 0);
    put_u8(&out, codec);
    return joined(out, chunks);
}

static buffer two_ima_chunks(void) {
    return aud(IMA, joined(chunk(4, BYTES("\x07")), chunk(1, BYTES("\0"))));
}

static buffer every_command(size_t decoded_size) {
    return aud(WESTWOOD, chunk(decoded_size, BYTES("\0\xe4\x40\xf0\xbf\x80\xfe\x40\x0f\xc5")));
}

TEST(ima_carries_its_state_across_chunks) {
    expect_sound(two_ima_chunks(), "westwood-aud", "ima-adpcm", BYTES("\x0b\0\x0d\0\x0e\0\x0f\0"));
}

TEST(deltas_clip_and_stop_at_the_decoded_size) {
    expect_sound(every_command(12), "westwood-aud", "westwood-adpcm",
                 BYTES("\x7e\x7d\x7d\x7e\x75\x7d\x7c\xfe\xff\xf6\xf6\xf6"));
}

TEST(a_chunk_of_equal_sizes_is_plain) {
    expect_sound(aud(WESTWOOD, chunk(TUNE_SIZE, tune())), "westwood-aud", "westwood-adpcm", tune());
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = two_ima_chunks()});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {with_byte(two_ima_chunks(), 10, 3), STATUS_FAILED, RD_UNSUPPORTED, "flags 3"},
        {with_byte(two_ima_chunks(), 25, 0), STATUS_PARTIAL, RD_CORRUPT, "mark"},
        {cut_by(two_ima_chunks(), 1), STATUS_PARTIAL, RD_TRUNCATED, "early"},
        {every_command(17), STATUS_FAILED, RD_CORRUPT, "fewer samples"},
    };
    TAKE_BAD_FILES(out, "westwood-aud", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(westwood_aud) {
    add_file(out, "westwood-aud", "TUNE.AUD", aud(WESTWOOD, chunk(TUNE_SIZE, tune())));
    add_seed(out, "westwood-aud", "seeds/deltas.aud", NULL, every_command(12));
    take_bad_files(out);
}
