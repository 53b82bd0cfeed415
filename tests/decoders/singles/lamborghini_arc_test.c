#include "support/kit.h"

static buffer archive(member_list members) {
    buffer out = filled(0, 2);
    for (size_t i = 0; i < members.count; i++) {
        put_le32(&out, members.at[i].bytes.size);
        put_text(&out, members.at[i].name);
        put_u8(&out, 0);
    }
    put_le32(&out, 0);
    set_le16(&out, 0, out.size);
    for (size_t i = 0; i < members.count; i++) {
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

static buffer endless_name(void) {
    return joined(BYTES("\x20\0"), filled('A', 40));
}

TEST(members_come_out) {
    expect_members(decode_named("arcbin.dat", archive(sample_members())), "lamborghini-arc",
                   sample_members());
    expect_ends_checked((decode_case){.name = "ARCBIN.DAT", .bytes = archive(sample_members())});
}

TEST(a_name_must_end) {
    expect_unknown(decode_named("ARCBIN.DAT", endless_name()));
}

CORPUS(lamborghini_arc) {
    add_file(out, "lamborghini-arc", "ARCBIN.DAT", archive(sample_members()));
    add_seed(out, "lamborghini-arc", "seeds/ARCNAME.DAT", NULL, endless_name());
}
