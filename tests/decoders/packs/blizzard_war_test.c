#include "support/codecs/lzss_pack.h"
#include "support/kit.h"

enum { COUNT = 30, WARCRAFT_ROWS = 8, WARCRAFT_BODY = WARCRAFT_ROWS + 4 * COUNT };

static member_list members(void) {
    member_list list = sample_members();
    list.at[0].name = list.at[1].name = list.at[2].name = NULL;
    return list;
}

static buffer packed(buffer plain) {
    const lzss_style style = {.place_bits = 12, .least_length = 3, .history = LZ_ZEROS};
    return lzss_pack((rd_span){plain.data, plain.size}, &style);
}

/* The second member is stored. Both kinds of absent rows follow. */
static buffer warcraft(void) {
    buffer out = followed_by(with_byte(BYTES("\x18\0\0\0\0\0\xE8\3"), 4, COUNT), 0xFF, 4 * COUNT);
    set_le32(&out, WARCRAFT_ROWS + 4 * 5, 0);
    for (size_t i = 0; i < members().count; i++) {
        buffer plain = members().at[i].bytes;
        set_le32(&out, WARCRAFT_ROWS + 4 * i, out.size);
        put_le32(&out, plain.size | (i == 1 ? 0 : 1U << 29));
        put_and_free(&out, i == 1 ? copy_of(plain.data, plain.size) : packed(plain));
    }
    return out;
}

static buffer with_last_entry(buffer file, buffer entry) {
    set_le32(&file, WARCRAFT_BODY - 4, file.size);
    return joined(file, entry);
}

static buffer blackthorne(void) {
    buffer out = {0};
    put_le32(&out, COUNT);
    put_fill(&out, 0xFF, 4 * COUNT);
    for (size_t i = 0; i < members().count; i++) {
        set_le32(&out, 4 + 4 * i, out.size | (i % 2) << 30);
        put_le32(&out, members().at[i].bytes.size);
        put_and_free(&out, packed(members().at[i].bytes));
    }
    set_le32(&out, 4 * COUNT, out.size);
    return joined(out, BYTES(" \r\n\x1A"));
}

TEST(members_come_out_of_both_layouts) {
    expect_members(decode_named("A.WAR", warcraft()), "blizzard-war", members());
    expect_members(decode_named("A.DAT", blackthorne()), "blizzard-war", members());
}

TEST(a_placeholder_or_an_entry_of_no_size_is_no_member) {
    expect_members(decode_named("A.WAR", with_last_entry(warcraft(), BYTES(" "))), "blizzard-war",
                   members());
    expect_members(decode_named("A.WAR", with_last_entry(warcraft(), BYTES("\0\0\0 \0"))),
                   "blizzard-war", members());
}

TEST(damage_costs_only_its_member) {
    buffer file = with_le16(warcraft(), WARCRAFT_BODY, UINT16_MAX);
    expect_member_lost(decode_named("A.WAR", file), members(), 0, RD_CORRUPT, "ends");
    expect_member_lost(decode_named("A.WAR", cut_by(warcraft(), 1)), members(), 2, RD_TRUNCATED,
                       "ends");
}

TEST(offsets_start_behind_the_table_and_never_fall) {
    expect_unknown(decode_named("A.WAR", with_byte(warcraft(), WARCRAFT_ROWS, WARCRAFT_BODY + 1)));
    expect_unknown(decode_named("A.WAR", with_le16(warcraft(), WARCRAFT_ROWS + 8, WARCRAFT_BODY)));
    expect_unknown(decode_named("A.DAT", joined(blackthorne(), art_story())));
}

TEST(its_end_is_known) {
    expect_cuts_survived((decode_case){.name = "A.WAR", .bytes = warcraft()});
    expect_tail_unread((decode_case){.name = "A.WAR", .bytes = warcraft()});
    expect_padding_ignored((decode_case){.name = "A.WAR", .bytes = warcraft()});
    expect_padding_ignored(
        (decode_case){.name = "A.WAR", .bytes = with_last_entry(warcraft(), BYTES(" "))});
    expect_cuts_noticed((decode_case){.name = "A.DAT", .bytes = blackthorne()});
    expect_padding_ignored((decode_case){.name = "A.DAT", .bytes = blackthorne()});
}

CORPUS(blizzard_war) {
    add_file(out, "blizzard-war", "ART.WAR", warcraft());
    add_file(out, "blizzard-war", "THORNE.DAT", blackthorne());
}
