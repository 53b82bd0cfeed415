#include "support/codecs/dcl_pack.h"
#include "support/kit.h"

enum { ROW_SIZE = 26 };

static buffer bank(member_list members) {
    buffer out = {0};
    for (size_t i = 0; i < members.count; i++) {
        rd_span plain = {members.at[i].bytes.data, members.at[i].bytes.size};
        buffer stored = dcl_pack(plain, DCL_BINARY, DCL_LOW_BITS_MAX);
        put_text(&out, "\4-ID-");
        put_u8(&out, strlen(members.at[i].name));
        put_text_field(&out, members.at[i].name, 12, '?');
        put_le32(&out, stored.size);
        put_le32(&out, plain.size);
        put_and_free(&out, stored);
    }
    return out;
}

TEST(members_come_out_but_for_an_empty_one) {
    member_list stored = sample_members();
    stored.at[stored.count++] = (named_file){.name = "EMPTY"};
    expect_members(decode_named("A.-0", bank(stored)), "carnage-bank", sample_members());
}

TEST(a_bad_stream_or_a_cut_costs_only_its_member) {
    buffer file = with_le16(bank(sample_members()), ROW_SIZE - 4, 5);
    expect_member_lost(decode_named("A.-0", file), sample_members(), 0, RD_CORRUPT, "more than 5");
    file = cut_by(bank(sample_members()), 1);
    expect_member_lost(decode_named("A.-0", file), sample_members(), 2, RD_TRUNCATED, "TUNE.RAW");
}

TEST(what_is_no_record_is_damage) {
    const harness_result *result =
        decode_named("A.-0", joined(bank(sample_members()), art_story()));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "entry 3 does not start with -ID-");
}

TEST(cuts_and_padding_do_no_harm) {
    expect_cuts_survived((decode_case){.name = "A.-0", .bytes = bank(sample_members())});
    expect_padding_ignored((decode_case){.name = "A.-0", .bytes = bank(sample_members())});
}

CORPUS(carnage_bank) {
    add_file(out, "carnage-bank", "ART.-0", bank(sample_members()));
}
