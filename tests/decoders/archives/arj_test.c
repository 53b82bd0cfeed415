#include "everyday/archives/volumes.h"
#include "shared/codecs/crc.h"
#include "support/kit.h"

enum { PASSWORD = 1, GOES_ON = 4, BEGAN_EARLIER = 8, SPLIT_AT = 20 };

typedef struct arj_fields {
    uint8_t flags, method, type;
    size_t position;
} arj_fields;

/* With an extension, which readers skip. */
static buffer entry(const char *name, const uint8_t *bytes, size_t size, arj_fields fields) {
    buffer header = BYTES("\x22\x0B\1\0");
    put_u8(&header, fields.flags);
    put_u8(&header, fields.method);
    put_u8(&header, fields.type);
    put_until(&header, 0, 12);
    put_le32(&header, size);
    put_le32(&header, size);
    put_le32(&header, crc32_add(0, bytes, size));
    put_until(&header, 0, 30);
    put_le32(&header, fields.position);
    put_text_field(&header, name, strlen(name) + 2, 0);
    buffer out = BYTES("\x60\xEA");
    put_le16(&out, header.size);
    put_le32(&header, crc32_add(0, header.data, header.size));
    put_and_free(&out, header);
    put_bytes(&out, RD_LITERAL("\1\0xCRC.\0\0"));
    put_bytes(&out, bytes, size);
    return out;
}

static buffer whole(size_t index, arj_fields fields) {
    named_file file = sample_members().at[index];
    return entry(file.name, file.bytes.data, file.bytes.size, fields);
}

static buffer plain(size_t index) {
    return whole(index, (arj_fields){0});
}

static buffer volume(buffer entries, uint8_t flags) {
    buffer out = entry("A.ARJ", (const uint8_t *)"", 0, (arj_fields){.flags = flags, .type = 2});
    return joined(joined(out, entries), BYTES("\x60\xEA\0\0"));
}

static buffer around(buffer middle) {
    return volume(joined(joined(plain(0), middle), plain(2)), 0);
}

static buffer first_volume(void) {
    named_file split = sample_members().at[1];
    buffer part = entry(split.name, split.bytes.data, SPLIT_AT, (arj_fields){.flags = GOES_ON});
    return volume(joined(plain(0), part), GOES_ON);
}

static buffer last_volume(size_t position) {
    named_file split = sample_members().at[1];
    buffer part = entry(split.name, split.bytes.data + position, split.bytes.size - position,
                        (arj_fields){.flags = BEGAN_EARLIER, .position = position});
    return volume(joined(part, plain(2)), 0);
}

static buffer behind_program(buffer archive) {
    return joined(followed_by(BYTES("MZ\x20\0\1\0"), 0, 28), archive);
}

static const harness_result *decode_beside(const char *name, buffer file, named_file other) {
    return decode_and_free((decode_case){.name = name, .bytes = file, .companions = {other}});
}

TEST(what_arj_packs_comes_out) {
    expect_members(decode_named("A", corpus_load("archives/ART.ARJ")), "arj", sample_members());
    expect_members(decode_named("A", corpus_load("archives/FAST.ARJ")), "arj", sample_members());
}

TEST(a_self_extractor_is_read_behind_its_program) {
    expect_members(decode_named("A.EXE", behind_program(around(plain(1)))), "arj",
                   sample_members());
    expect_unknown(decode_named("A.EXE", behind_program(joined(filled(1, 99), around(plain(1))))));
}

static buffer with_folder(void) {
    return around(joined(entry("DIR", (const uint8_t *)"", 0, (arj_fields){.type = 3}), plain(1)));
}

TEST(folders_give_nothing) {
    expect_members(decode_named("A.ARJ", with_folder()), "arj", sample_members());
}

static const struct {
    arj_fields fields;
    uint8_t spoiled; /* the offset of a byte, or 0 */
    rd_error kind;
    const char *words;
} faults[] = {{{.flags = PASSWORD}, 0, RD_UNSUPPORTED, "password"},
              {{.method = 7}, 0, RD_UNSUPPORTED, "method 7"},
              {{.type = 6}, 0, RD_UNSUPPORTED, "regular file"},
              {{.flags = BEGAN_EARLIER}, 0, RD_MISSING_COMPANION, "earlier volume"},
              {{.flags = GOES_ON}, 0, RD_CORRUPT, "next part"},
              {{0}, 1, RD_CORRUPT, "no header"},
              {{0}, 12, RD_CORRUPT, "wrong CRC"},
              {{0}, 70, RD_CORRUPT, "its CRC is"}};

static buffer with_fault(size_t i) {
    buffer middle = whole(1, faults[i].fields);
    return around(faults[i].spoiled > 0 ? with_byte(middle, faults[i].spoiled, 0xFF) : middle);
}

TEST(a_bad_entry_costs_only_itself) {
    for (size_t i = 0; i < RD_COUNT(faults); i++) {
        expect_member_lost(decode_named("A.ARJ", with_fault(i)), sample_members(), 1,
                           faults[i].kind, faults[i].words);
    }
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.ARJ", .bytes = around(plain(1))});
}

/* ---- Volumes -------------------------------------------------------------------------------- */

static const char *const neighbours[][2] = {
    {"A.ARJ", "A.A01"},       {"A.A09", "A.A10"}, {"A.A99", "A.100"}, {"DATA.9", "DATA.10"},
    {"D2X1.SOW", "D2X2.SOW"}, {"A09.X", "A10.X"}, {"A.EXE", "A.A01"}};

TEST(the_first_volume_delivers_the_set) {
    for (size_t i = 0; i < RD_COUNT(neighbours); i++) {
        named_file last = {neighbours[i][1], last_volume(SPLIT_AT)};
        expect_members(decode_beside(neighbours[i][0], first_volume(), last), "arj",
                       sample_members());
        named_file first = {neighbours[i][0], first_volume()};
        expect_members(decode_beside(neighbours[i][1], last_volume(SPLIT_AT), first), "arj",
                       (member_list){0});
    }
}

TEST(a_name_without_a_number_has_no_neighbour) {
    assert_int_equal(archives_next_volume("GAME.DAT").length, 0);
    assert_int_equal(archives_previous_volume("GAME.DAT", true).length, 0);
    assert_int_equal(archives_previous_volume("GAME.00", true).length, 0);
}

TEST(the_start_of_another_set_is_no_earlier_volume) {
    named_file other = {"DISK1.ARJ", first_volume()};
    expect_members(decode_beside("DISK2.ARJ", around(plain(1)), other), "arj", sample_members());
}

TEST(a_missing_volume_is_named) {
    const harness_result *result = decode_named("A.ARJ", first_volume());
    expect_error(result, STATUS_PARTIAL, RD_MISSING_COMPANION, "A.A01");
    expect_artifact(result, "files/HILLS.PCX");
    expect_no_artifact(result, "files/STORY.TXT");
}

TEST(parts_that_do_not_meet_are_not_joined) {
    named_file other = {"A.A01", last_volume(SPLIT_AT + 1)};
    expect_member_lost(decode_beside("A.ARJ", first_volume(), other), sample_members(), 1,
                       RD_CORRUPT, "next part");
}

TEST(damage_in_a_later_volume_is_laid_to_it) {
    enum { IN_SPLIT_PART = 120 };
    named_file last = {"A.A01", last_volume(SPLIT_AT)};
    last.bytes.data[IN_SPLIT_PART] ^= 1;
    expect_member_lost(decode_beside("A.ARJ", first_volume(), last), sample_members(), 1,
                       RD_CORRUPT, "in A.A01 at offset");
}

TEST(a_cut_volume_does_not_end_the_set) {
    named_file last = {"A.A01", last_volume(SPLIT_AT)};
    expect_member_lost(decode_beside("A.ARJ", cut_by(first_volume(), 9), last), sample_members(), 1,
                       RD_TRUNCATED, "cut short");
}

TEST(a_later_volume_reports_its_own_cut) {
    named_file first = {"A.ARJ", first_volume()};
    expect_error(decode_beside("A.A01", cut_by(last_volume(SPLIT_AT), 9), first), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
}

CORPUS(arj) {
    add_tool_file(out, "arj", "ART.ARJ", "arj a ART.ARJ HILLS.PCX STORY.TXT TUNE.RAW");
    add_tool_file(out, "arj", "FAST.ARJ", "arj a -m4 FAST.ARJ HILLS.PCX STORY.TXT TUNE.RAW");
    add_file(out, "arj", "arj-set/SET.ARJ", first_volume());
    add_file(out, NULL, "arj-set/SET.A01", last_volume(SPLIT_AT));
    for (unsigned i = 0; i < RD_COUNT(neighbours); i++) {
        add_seed(out, "arj", rd_print("seeds/arj%u/%s", i, neighbours[i][0]).chars, NULL,
                 first_volume());
        add_seed(out, "arj", rd_print("seeds/arj%u/%s", i, neighbours[i][1]).chars, NULL,
                 last_volume(SPLIT_AT));
    }
    for (unsigned i = 0; i < RD_COUNT(faults); i++) {
        add_seed(out, "arj", rd_print("seeds/fault%u.arj", i).chars, NULL, with_fault(i));
    }
    add_seed(out, "arj", "seeds/folder.arj", NULL, with_folder());
    add_seed(out, "arj", "seeds/alone.dat", NULL, first_volume());
    add_seed(out, "arj", "seeds/cut.arj", NULL, cut_by(around(plain(1)), 2));
    add_seed(out, "arj", "seeds/arj.exe", NULL, behind_program(around(plain(1))));
}
