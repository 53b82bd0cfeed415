#include "support/codecs/lzhuf_pack.h"
#include "support/kit.h"

static buffer fodder(member_list members) {
    size_t table_end = 4;
    for (size_t i = 0; i < members.count; i++) {
        table_end += 9 + strlen(members.at[i].name);
    }
    buffer out = {0};
    buffer body = {0};
    put_le32(&out, table_end);
    for (size_t i = 0; i < members.count; i++) {
        rd_span plain = {members.at[i].bytes.data, members.at[i].bytes.size};
        size_t start = body.size;
        put_le32(&body, plain.size);
        put_and_free(&body, lzhuf_pack(plain, LZHUF_SYMBOLS));
        put_u8(&out, strlen(members.at[i].name));
        put_text(&out, members.at[i].name);
        put_le32(&out, table_end + start);
        put_le32(&out, body.size - start);
    }
    return joined(out, body);
}

TEST(members_come_out_but_for_an_empty_one) {
    member_list stored = sample_members();
    stored.at[stored.count++] = (named_file){.name = "EMPTY"};
    expect_members(decode_named("A.DAT", fodder(stored)), "fodder-dat", sample_members());
}

TEST(a_stream_that_runs_dry_costs_only_its_member) {
    buffer file = fodder(sample_members());
    file = with_le16(file, file.data[0], UINT16_MAX);
    expect_member_lost(decode_named("A.DAT", file), sample_members(), 0, RD_CORRUPT, "ends");
}

TEST(every_row_must_be_valid) {
    enum { FIRST_NAME = 5, FIRST_OFFSET = 14, SECOND_ROW = 22 };
    expect_unknown(decode_named("A.DAT", with_byte(fodder(sample_members()), FIRST_NAME, 7)));
    expect_unknown(decode_named("A.DAT", with_byte(fodder(sample_members()), FIRST_OFFSET, 99)));
    expect_unknown(decode_named("A.DAT", with_byte(fodder(sample_members()), SECOND_ROW, 13)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.DAT", .bytes = fodder(sample_members())});
}

CORPUS(fodder_dat) {
    add_file(out, "fodder-dat", "FODDER.DAT", fodder(sample_members()));
}
