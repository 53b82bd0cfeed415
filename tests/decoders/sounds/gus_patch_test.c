#include "files.h"

enum { LAYERS_AT = 151, COUNT_AT = 198, SAMPLES_AT = 239 };
enum { SIXTEEN_BITS = 1, UNSIGNED = 2, LOOPS = 4 };

static buffer sample(uint8_t modes, buffer data) {
    buffer header = with_le16(with_byte(filled(0, 96), 55, modes), 20, RATE);
    set_le32(&header, 8, data.size);
    set_le32(&header, 12, 2);
    set_le32(&header, 16, 4);
    set_le32(&header, 30, 440000);
    return joined(header, data);
}

static buffer patch(void) {
    buffer out = BYTES("GF1PATCH110");
    put_until(&out, 0, SAMPLES_AT);
    out = joined(with_byte(out, COUNT_AT, 2), sample(0, sign_flipped(tune())));
    return joined(out, sample(SIXTEEN_BITS | UNSIGNED | LOOPS, BYTES("\1\x82\3\4")));
}

TEST(each_sample_is_a_wav_with_its_loop_in_frames) {
    const harness_result *result = decode_named("A", patch());
    expect_ok(result, "gus-patch");
    buffer first = tune();
    expect_bytes(result, "samples/001.wav", first.data, first.size);
    buffer_free(&first);
    expect_bytes(result, "samples/002.wav", RD_LITERAL("\1\2\3\x84"));
    expect_facts(result, "info.json",
                 "{'samples': [{'loop': null}, {'root_millihertz': 440000, 'loop': [1, 2]}]}");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = patch()});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {cut_by(patch(), 1), STATUS_PARTIAL, RD_TRUNCATED, "early"},
        {cut_to(patch(), 400), STATUS_FAILED, RD_TRUNCATED, "early"},
        {with_byte(patch(), COUNT_AT, 0), STATUS_FAILED, RD_CORRUPT, "no samples"},
        {with_byte(patch(), LAYERS_AT, 2), STATUS_PARTIAL, RD_UNSUPPORTED, "first layer"},
        {tune(), STATUS_FAILED, RD_CORRUPT, "GF1PATCH"},
    };
    TAKE_BAD_FILES(out, "gus-patch", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(gus_patch) {
    add_file(out, "gus-patch", "TUNE.PAT", patch());
    take_bad_files(out);
}
