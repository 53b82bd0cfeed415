#include "support/codecs/deflate_pack.h"
#include "support/codecs/implode_pack.h"
#include "support/kit.h"

enum { FLAGS = IMPLODE_8K_WINDOW | IMPLODE_LITERAL_TREE, METHOD_AT = 12 };

static member_list members(void) {
    member_list list = sample_members();
    list.at[0].name = list.at[1].name = list.at[2].name = NULL;
    return list;
}

/* One member of each method. The last has a block and a name to skip. */
static buffer pak(bool has_closing_zero) {
    static const uint8_t methods[] = {1, 0, 4};
    buffer out = filled(0, has_closing_zero ? 20 : 16);
    for (size_t i = 0; i < RD_COUNT(methods); i++) {
        rd_span plain = {members().at[i].bytes.data, members().at[i].bytes.size};
        buffer stored = i == 0   ? implode_pack(plain, FLAGS)
                        : i == 1 ? copy_of(plain.data, plain.size)
                                 : deflate_pack(plain, (deflate_style){0});
        size_t skipped = i == 2 ? 6 : 0;
        set_le32(&out, 4 + 4 * i, out.size);
        put_le32(&out, skipped > 0 ? 4 + skipped : 0);
        put_fill(&out, 'b', skipped);
        put_le32(&out, stored.size);
        put_le32(&out, plain.size);
        put_u8(&out, methods[i]);
        put_u8(&out, FLAGS);
        put_le16(&out, skipped);
        put_fill(&out, 'n', skipped);
        put_and_free(&out, stored);
    }
    return out;
}

TEST(members_of_each_method_come_out) {
    expect_members(decode_named("A.PAK", pak(false)), "alone-pak", members());
    expect_members(decode_named("a.pak", pak(true)), "alone-pak", members());
}

TEST(an_unknown_method_or_a_cut_header_costs_only_its_member) {
    buffer file = pak(false);
    file = with_byte(file, rd_le32(file.data + 8) + METHOD_AT, 9);
    expect_member_lost(decode_named("A.PAK", file), members(), 1, RD_UNSUPPORTED, "method 9");
    file = pak(false);
    file = cut_to(file, rd_le32(file.data + 12) + 20);
    expect_member_lost(decode_named("A.PAK", file), members(), 2, RD_TRUNCATED, "entry 2");
}

TEST(it_needs_its_name_rising_offsets_and_a_valid_first_entry) {
    expect_unknown(decode_named("A.DAT", pak(false)));
    expect_unknown(decode_named("A.PAK", with_le16(pak(false), 12, 17)));
    expect_unknown(decode_named("A.PAK", with_byte(pak(false), 16 + METHOD_AT, 0)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.PAK", .bytes = pak(true)});
}

TEST(the_scrap_of_a_zip_header_is_not_unread) {
    buffer file = followed_by(joined(pak(false), BYTES("PK\1\2")), 11, 12);
    expect_tail_unread((decode_case){.name = "A.PAK", .bytes = file});
}

CORPUS(alone_pak) {
    add_file(out, "alone-pak", "ALONE.PAK", pak(false));
}
