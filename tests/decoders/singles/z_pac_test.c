#include "support/codecs/lzss_pack.h"
#include "support/kit.h"

static buffer finish(buffer out, buffer table, size_t count) {
    put_le32(&table, count);
    put_text(&table, "JMP2");
    return joined(out, table);
}

static void put_row(buffer *table, const char *name, size_t offset, size_t size) {
    put_text_field(table, name, 16, 0);
    put_le32(table, offset);
    put_le32(table, size);
}

static buffer pac(member_list members) {
    const lzss_style style = {.flag_order = MSB_FIRST,
                              .word = LZSS_PLACE_ABOVE,
                              .place_bits = 12,
                              .least_length = 2,
                              .start = 1};
    buffer out = filled(0, 4);
    buffer table = {0};
    for (size_t i = 0; i < members.count; i++) {
        buffer plain = members.at[i].bytes;
        put_row(&table, members.at[i].name, out.size, plain.size);
        put_and_free(&out, lzss_pack((rd_span){plain.data, plain.size}, &style));
    }
    return finish(out, table, members.count);
}

TEST(members_come_out) {
    expect_members(decode_named("A.PAC", pac(sample_members())), "z-pac", sample_members());
    expect_cuts_noticed((decode_case){.name = "A.PAC", .bytes = pac(sample_members())});
    expect_padding_ignored((decode_case){.name = "A.PAC", .bytes = pac(sample_members())});
}

TEST(places_count_from_one) {
    buffer table = {0};
    put_row(&table, "A.TXT", 0, 6);
    const harness_result *result = decode_named("A.PAC", finish(BYTES("\xE0xyz\x21\0"), table, 1));
    expect_bytes(result, "files/A.TXT", RD_LITERAL("xyzyzy"));
}

CORPUS(z_pac) {
    add_file(out, "z-pac", "ART.PAC", pac(sample_members()));
    add_seed(out, "z-pac", "seeds/PADDED.PAC", NULL, followed_by(pac(sample_members()), 0, 9));
    add_seed(out, "z-pac", "seeds/CUT.PAC", NULL, cut_by(pac(sample_members()), 1));
}
