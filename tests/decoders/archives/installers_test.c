/* PC-Install, InstallShield 3 and DEICE. */
#include "support/codecs/dcl_pack.h"
#include "support/kit.h"

static buffer pack(buffer plain) {
    return dcl_pack((rd_span){plain.data, plain.size}, DCL_BINARY, 6);
}

static buffer pc_install(void) {
    member_list members = sample_members();
    buffer out = joined(filled(0, 14), BYTES("\x74\0\3\0\x74"));
    put_until(&out, 0, 58);
    for (size_t i = 0; i < members.count; i++) {
        buffer packed = pack(members.at[i].bytes);
        put_text_field(&out, members.at[i].name, 136, 0);
        put_le32(&out, packed.size);
        put_fill(&out, 0, 28);
        put_and_free(&out, packed);
    }
    return out;
}

static void put_record(buffer *out, named_file file, size_t packed_size, size_t offset,
                       unsigned first, unsigned last) {
    bool is_stored = packed_size == file.bytes.size;
    put_le24(out, last);
    put_le32(out, file.bytes.size);
    put_le32(out, packed_size);
    put_le32(out, offset);
    put_fill(out, 0, 8);
    put_le16(out, 30 + strlen(file.name));
    put_le24(out, is_stored ? 0x10 : 0);
    put_u8(out, first);
    put_u8(out, strlen(file.name));
    put_text(out, file.name);
}

/* Number 0 is a whole archive. In a set the second file is split, and the third is stored. */
static buffer installshield(unsigned number, const char *folder) {
    enum { HEADER = 255, SPLIT = 40 };
    member_list members = sample_members();
    buffer data = pack(members.at[0].bytes);
    size_t second = data.size;
    put_and_free(&data, pack(members.at[1].bytes));
    size_t third = data.size;
    put_bytes(&data, members.at[2].bytes.data, members.at[2].bytes.size);
    size_t cut = number == 0 ? 0 : second + SPLIT;
    size_t start = number == 2 ? cut : 0;

    buffer out = BYTES("\x13\x5D\x65\x8C");
    put_until(&out, 0, HEADER);
    put_bytes(&out, data.data + start, (number == 1 ? cut : data.size) - start);
    set_le32(&out, 10, 3 << 16 | (number != 0));
    out.data[31] = (uint8_t)number;
    set_le32(&out, 41, out.size);
    set_le16(&out, 49, 1);
    put_le16(&out, 3);
    put_le16(&out, 6 + strlen(folder));
    put_le16(&out, strlen(folder));
    put_text(&out, folder);
    set_le32(&out, 51, out.size);
    unsigned one = number != 0;
    unsigned later = number == 2 ? 2 : 0; /* the first volume does not know yet */
    put_record(&out, members.at[0], second, HEADER, one, one);
    put_record(&out, members.at[1], third - second, HEADER + second, one, 2 * one);
    put_record(&out, members.at[2], data.size - third, HEADER + third - cut, later, later);
    buffer_free(&data);
    return out;
}

static buffer deice_text(size_t size) {
    buffer out = {0};
    put_text(&out, rd_print("PATH=\\ART\r\nSIZE=%u\r\nSPACE=0\r\n", (unsigned)size).chars);
    return out;
}

enum { FIRST_PIECE = 300 };

static buffer piece(unsigned number) {
    buffer whole = pc_install();
    buffer part = number == 1 ? copy_of(whole.data, FIRST_PIECE)
                              : copy_of(whole.data + FIRST_PIECE, whole.size - FIRST_PIECE);
    buffer_free(&whole);
    return part;
}

static size_t set_size(void) {
    buffer whole = pc_install();
    size_t size = whole.size;
    buffer_free(&whole);
    return size;
}

static const harness_result *decode_deice(size_t size) {
    return decode_and_free((decode_case){.name = "A.DAT",
                                         .bytes = deice_text(size),
                                         .companions = {{"A.1", piece(1)}, {"a.2", piece(2)}}});
}

TEST(pc_install_unpacks) {
    expect_members(decode_named("A.SHR", pc_install()), "pc-install", sample_members());
    expect_member_lost(decode_named("A.SHR", cut_by(pc_install(), 1)), sample_members(), 2,
                       RD_TRUNCATED, "ends");
    expect_tail_unread((decode_case){.name = "A.SHR", .bytes = pc_install()});
}

TEST(installshield_unpacks) {
    expect_members(decode_named("A.Z", installshield(0, "")), "installshield", sample_members());
    decode_case in_folder = {.name = "A.Z", .bytes = installshield(0, "\x80"), .as_archive = true};
    expect_artifact(decode_and_free(in_folder), "€\\TUNE.RAW");
    expect_ends_checked((decode_case){.name = "A.Z", .bytes = installshield(0, "")});
}

TEST(the_first_volume_delivers_the_set) {
    decode_case first = {.name = "A.1",
                         .bytes = installshield(1, ""),
                         .companions = {{"A.2", installshield(2, "")}}};
    expect_members(decode_and_free(first), "installshield", sample_members());
    decode_case second = {.name = "A.2",
                          .bytes = installshield(2, ""),
                          .companions = {{"A.1", installshield(1, "")}}};
    expect_members(decode_and_free(second), "installshield", (member_list){0});
}

TEST(a_volume_alone_gives_its_whole_files) {
    decode_case repeated = {.name = "A.1",
                            .bytes = installshield(1, ""),
                            .companions = {{"A.2", installshield(1, "")}}};
    const harness_result *result = decode_and_free(repeated);
    expect_error(result, STATUS_PARTIAL, RD_MISSING_COMPANION, "volume after A.1");
    expect_artifact(result, "files/HILLS.PCX");
    result = decode_named("A.2", installshield(2, ""));
    expect_error(result, STATUS_PARTIAL, RD_MISSING_COMPANION, "starts in volume 1");
    expect_artifact(result, "files/TUNE.RAW");
}

TEST(deice_joins_its_pieces) {
    buffer whole = pc_install();
    expect_members(decode_deice(whole.size), "deice", (member_list){1, {{"A.EXE", whole}}});
    expect_error(decode_deice(whole.size + 1), STATUS_FAILED, RD_MISSING_COMPANION, "A.3");
    expect_error(decode_deice(whole.size - 1), STATUS_FAILED, RD_CORRUPT, "its pieces have");
    buffer_free(&whole);
}

TEST(a_delivered_piece_is_no_damaged_archive) {
    decode_case input = {.name = "A.1",
                         .bytes = piece(1),
                         .companions = {{"A.DAT", deice_text(set_size())}, {"A.2", piece(2)}}};
    expect_members(decode_and_free(input), "deice", (member_list){0});
    expect_unknown(decode_named("A.2", piece(2)));
}

TEST(a_later_volume_of_installshield_reports_its_own_cut) {
    expect_error(decode_and_free((decode_case){.name = "DATA.2",
                                               .bytes = cut_by(installshield(2, ""), 1),
                                               .companions = {{"DATA.1", installshield(1, "")}}}),
                 STATUS_FAILED, RD_TRUNCATED, "ends");
}

CORPUS(installers) {
    add_file(out, "pc-install", "ART.SHR", pc_install());
    add_seed(out, "pc-install", "seeds/cut.shr", NULL, cut_by(pc_install(), 1));
    add_seed(out, "pc-install", "seeds/size.shr", NULL, with_byte(pc_install(), 58 + 136, 0xFF));
    add_file(out, "installshield", "ART.Z", installshield(0, "ART"));
    add_file(out, "installshield", "installshield/DATA.1", installshield(1, ""));
    add_file(out, "installshield", "installshield/DATA.2", installshield(2, ""));
    add_seed(out, "installshield", "seeds/FIRST.1", NULL, installshield(1, ""));
    add_seed(out, "installshield", "seeds/LAST.2", NULL, installshield(2, ""));
    add_seed(out, "installshield", "seeds/folder.z", NULL, with_byte(installshield(0, ""), 49, 0));
    add_seed(out, "installshield", "seeds/cut.z", NULL, cut_by(installshield(0, ""), 1));
    add_file(out, "deice", "deice/GAME.DAT", deice_text(set_size()));
    add_file(out, "deice", "deice/GAME.1", piece(1));
    add_file(out, "deice", "deice/GAME.2", piece(2));
    add_seed(out, "deice", "seeds/ALONE.DAT", NULL, deice_text(1));
}
