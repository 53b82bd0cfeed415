#include "support/kit.h"

static buffer bank(member_list members) {
    buffer out = filled(0, 8192);
    for (size_t i = 0; i < members.count; i++) {
        set_le32(&out, 8 * i, out.size);
        put_text(&out, members.at[i].name);
        put_u8(&out, 0);
    }
    set_le32(&out, 8 * members.count, out.size);
    for (size_t i = 0; i < members.count; i++) {
        set_le32(&out, 8 * i + 4, out.size);
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    set_le32(&out, 8 * members.count + 4, out.size);
    return out;
}

static buffer sample(void) {
    return bank(sample_members());
}

TEST(members_come_out) {
    expect_members(decode_named("L1FM.SNG", sample()), "fade-bank", sample_members());
    expect_ends_checked((decode_case){.name = "L1FM.SNG", .bytes = sample()});
}

TEST(offsets_must_rise) {
    expect_unknown(decode_named("L1FM.SNG", with_le16(sample(), 8, 1)));
    expect_unknown(decode_named("L1FM.SNG", with_le16(sample(), 12, 1)));
}

TEST(packed_sounds_are_refused) {
    expect_error(decode_named("DIGICMP.SND", sample()), STATUS_FAILED, RD_UNSUPPORTED, "packed");
}

CORPUS(fade_bank) {
    add_file(out, "fade-bank", "fade/ART.SNG", sample());
    add_seed(out, "fade-bank", "seeds/DIGICMP.SND", NULL, sample());
    add_seed(out, "fade-bank", "seeds/NAME.SNG", NULL, with_le16(sample(), 8, 1));
    add_seed(out, "fade-bank", "seeds/FALLS.SNG", NULL, with_le16(sample(), 12, 1));
}
