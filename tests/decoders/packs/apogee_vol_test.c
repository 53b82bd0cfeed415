#include "support/kit.h"

enum { TABLE_SIZE = 4000 };

static buffer archive(member_list members) {
    buffer table = {0};
    buffer files = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&table, members.at[i].name, 12, 0);
        put_le32(&table, TABLE_SIZE + files.size);
        put_le32(&table, members.at[i].bytes.size);
        put_bytes(&files, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    put_until(&table, 0, TABLE_SIZE);
    return joined(table, files);
}

TEST(members_come_out) {
    expect_members(decode_named("A.STN", archive(sample_members())), "apogee-vol",
                   sample_members());
}

TEST(a_cut_costs_only_the_last_member) {
    const harness_result *result = decode_named("A.VOL", cut_by(archive(sample_members()), 1));
    expect_member_lost(result, sample_members(), 2, RD_TRUNCATED, "");
}

TEST(its_end_is_known) {
    expect_tail_unread((decode_case){.name = "A.CMP", .bytes = archive(sample_members())});
}

CORPUS(apogee_vol) {
    member_list members = sample_members();
    members.count = 2;
    add_file(out, "apogee-vol", "ART.STN", archive(members));
}
