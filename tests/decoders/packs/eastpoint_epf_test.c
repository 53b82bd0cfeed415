#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

enum { HEADER_SIZE = 11, ROW_SIZE = 22 };

/* The second member is stored. */
static buffer epf(member_list members) {
    const lzw_style style = {MSB_FIRST, 8, 14, .early = 2, LZW_AT_TOP, .keeps_width = true};
    buffer out = followed_by(BYTES("EPFS"), 0, 5);
    buffer rows = {0};
    put_le16(&out, members.count);
    for (size_t i = 0; i < members.count; i++) {
        rd_span plain = {members.at[i].bytes.data, members.at[i].bytes.size};
        buffer stored = i == 1 ? copy_of(plain.data, plain.size) : lzw_pack(plain, &style, 300);
        put_text_field(&rows, members.at[i].name, 13, 0);
        put_u8(&rows, i != 1);
        put_le32(&rows, stored.size);
        put_le32(&rows, plain.size);
        put_and_free(&out, stored);
    }
    set_le32(&out, 4, out.size);
    return joined(out, rows);
}

TEST(members_come_out_but_for_an_empty_one) {
    member_list stored = sample_members();
    stored.at[stored.count++] = (named_file){.name = "EMPTY"};
    expect_members(decode_named("A.EPF", epf(stored)), "eastpoint-epf", sample_members());
}

TEST(a_bad_code_costs_only_its_member) {
    buffer file = with_byte(epf(sample_members()), HEADER_SIZE, 0xC0);
    expect_member_lost(decode_named("A.EPF", file), sample_members(), 0, RD_CORRUPT, "LZW code");
}

TEST(a_wrong_size_costs_only_its_member) {
    buffer file = epf(sample_members());
    file = with_le16(file, file.size - 4, 5);
    expect_member_lost(decode_named("A.EPF", file), sample_members(), 2, RD_CORRUPT, "more than 5");
}

TEST(without_its_table_it_fails) {
    buffer file = cut_by(epf(sample_members()), 3 * ROW_SIZE + 1);
    expect_error(decode_named("A.EPF", file), STATUS_FAILED, RD_TRUNCATED, "ends");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.EPF", .bytes = epf(sample_members())});
}

CORPUS(eastpoint_epf) {
    add_file(out, "eastpoint-epf", "ART.EPF", epf(sample_members()));
}
