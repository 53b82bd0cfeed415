#include "support/kit.h"

enum { HEADER_SIZE = 128, ROW_SIZE = 26 };

static buffer gxl(member_list members) {
    buffer out = BYTES("\x01\xCA");
    put_text_field(&out, "Copyright (c) Genus", 50, ' ');
    put_le16(&out, 100);
    put_until(&out, 0, 94);
    put_le16(&out, members.count);
    put_until(&out, 0, HEADER_SIZE);
    size_t offset = HEADER_SIZE + ROW_SIZE * members.count;
    for (size_t i = 0; i < members.count; i++) {
        const char *dot = strchr(members.at[i].name, '.');
        size_t stem = (size_t)(dot - members.at[i].name);
        put_u8(&out, 0);
        put_bytes(&out, members.at[i].name, stem);
        put_fill(&out, ' ', 8 - stem);
        put_text_field(&out, dot, 5, 0);
        put_le32(&out, offset);
        put_le32(&out, members.at[i].bytes.size);
        put_le32(&out, 0);
        offset += members.at[i].bytes.size;
    }
    for (size_t i = 0; i < members.count; i++) {
        put_bytes(&out, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return out;
}

static buffer with_packed_member(void) {
    return with_byte(gxl(sample_members()), HEADER_SIZE, 1);
}

TEST(gxl_members_lose_the_spaces_in_their_names) {
    expect_members(decode_named("A.GXL", gxl(sample_members())), "gxl", sample_members());
}

TEST(gxl_packed_member_costs_only_itself) {
    expect_member_lost(decode_named("A.GXL", with_packed_member()), sample_members(), 0,
                       RD_UNSUPPORTED, "method 1");
}

TEST(gxl_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.GXL", .bytes = gxl(sample_members())});
}

CORPUS(gxl) {
    add_file(out, "gxl", "ART.GXL", gxl(sample_members()));
    add_seed(out, "gxl", "seeds/PACKED.GXL", NULL, with_packed_member());
}
