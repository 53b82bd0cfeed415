#include "support/codecs/lzhuf_pack.h"
#include "support/kit.h"

static buffer packed(buffer plain) {
    buffer codes = lzhuf_pack((rd_span){plain.data, plain.size}, 284);
    buffer out = BYTES("CMP1\2\0");
    put_le32(&out, plain.size);
    put_le32(&out, codes.size);
    buffer_free(&plain);
    return joined(out, codes);
}

static void expect_member(buffer plain, const char *name) {
    const harness_result *result = decode_named("A", packed(copy_of(plain.data, plain.size)));
    expect_ok(result, "softdisk-cmp");
    expect_bytes(result, name, plain.data, plain.size);
    buffer_free(&plain);
}

TEST(the_member_is_named_by_its_start) {
    expect_member(art_story(), "data.bin");
    expect_member(BYTES("FOR"), "data.bin");
    expect_member(followed_by(BYTES("FORM"), 'M', 500), "data.lbm");
}

TEST(another_method_is_refused) {
    decode_case forced = {
        .name = "A", .bytes = with_byte(packed(art_story()), 4, 1), .format = "softdisk-cmp"};
    expect_error(decode_and_free(forced), STATUS_FAILED, RD_UNSUPPORTED, "method");
}

TEST(the_streams_end_is_known) {
    expect_ends_checked((decode_case){.name = "STORY.CMP", .bytes = packed(art_story())});
}

CORPUS(softdisk_cmp) {
    add_file(out, "softdisk-cmp", "early/STORY.CMP", packed(art_story()));
    add_seed(out, "softdisk-cmp", "early-seeds/FORM.CMP", NULL, packed(BYTES("FORM")));
    add_seed(out, "softdisk-cmp", "early-seeds/SHORT.CMP", NULL, packed(BYTES("A")));
    add_seed(out, "softdisk-cmp", "early-seeds/LZW.CMP", NULL, BYTES("CMP1\1\0"));
}
