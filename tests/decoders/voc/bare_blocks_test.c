#include "support/kit.h"

enum { SAMPLES = 300, TIME_CONSTANT_AT = 4 };

static buffer blocks(void) {
    buffer out = BYTES("\1");
    put_le24(&out, 2 + SAMPLES);
    put_le16(&out, 166);
    for (unsigned i = 0; i < SAMPLES; i++) {
        put_u8(&out, i / 10 % 2 == 0 ? 0x60 : 0xA0);
    }
    return followed_by(out, 0, 1);
}

static buffer wrapped(void) {
    buffer inner = blocks();
    buffer out = BYTES("SBL ");
    put_be32(&out, 19 + inner.size);
    put_and_free(&out, BYTES("WVhd\0\0\0\3\0\0\x80WVdt"));
    put_be32(&out, inner.size);
    return joined(out, inner);
}

TEST(bare_and_wrapped_blocks_get_a_header) {
    buffer voc = joined(BYTES("Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11"), blocks());
    expect_bytes(decode_named("A", blocks()), "sound.voc", voc.data, voc.size);
    expect_bytes(decode_named("A", wrapped()), "sound.voc", voc.data, voc.size);
    expect_ends_checked((decode_case){.name = "A", .bytes = wrapped()});
    buffer_free(&voc);
}

TEST(a_bare_block_needs_a_usual_rate_and_its_size) {
    expect_unknown(decode_named("A", cut_by(blocks(), 2)));
    expect_unknown(decode_named("A", with_byte(blocks(), TIME_CONSTANT_AT, 0)));
    expect_unknown(decode_named("A", with_byte(blocks(), TIME_CONSTANT_AT, 255)));
}

CORPUS(bare_blocks) {
    add_file(out, "voc-blocks", "BEEP.SND", blocks());
    add_file(out, "voc-blocks", "BEEP.BLAS", wrapped());
    add_seed(out, "voc-blocks", "seeds/CUT.BLAS", NULL, cut_by(wrapped(), 2));
    add_seed(out, "voc-blocks", "seeds/SLOW.SND", NULL, with_byte(blocks(), TIME_CONSTANT_AT, 0));
    add_seed(out, "voc-blocks", "seeds/FAST.SND", NULL, with_byte(blocks(), TIME_CONSTANT_AT, 255));
}
