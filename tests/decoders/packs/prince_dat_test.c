#include "support/kit.h"

enum { FIRST_ID = 400 };

/* Entries are numbered from FIRST_ID, and freed. With a reversed tag it is the sequel's table. */
static buffer dat(const char *tag, const buffer *entries, size_t count) {
    buffer out = filled(0, 6);
    buffer table = {0};
    if (tag != NULL) {
        put_le16(&table, 1);
        put_text_field(&table, tag, 4, 0);
        put_le16(&table, 8);
    }
    put_le16(&table, count);
    for (size_t i = 0; i < count; i++) {
        put_le16(&table, FIRST_ID + i);
        put_le32(&table, out.size);
        put_le16(&table, entries[i].size);
        put_fill(&table, 0x40, tag != NULL ? 3 : 0);
        unsigned sum = 0;
        for (size_t at = 0; at < entries[i].size; at++) {
            sum += entries[i].data[at];
        }
        put_u8(&out, ~sum);
        put_and_free(&out, entries[i]);
    }
    set_le32(&out, 0, out.size);
    set_le16(&out, 4, table.size);
    return joined(out, table);
}

#define DAT(tag, ...) dat(tag, (buffer[]){__VA_ARGS__}, RD_COUNT(((buffer[]){__VA_ARGS__})))

/* Two rows of two bytes. */
static buffer picture(unsigned depth, unsigned method, buffer data) {
    return joined(copy_of((uint8_t[]){2, 0, (uint8_t)(16 / depth), 0, 0,
                                      (uint8_t)(0x80 | (depth - 1) << 4 | method)},
                          6),
                  data);
}

/* A palette for the next four ids, and then one picture in all five codings. */
static buffer pictures(void) {
    return DAT(
        NULL, joined(BYTES("\4\0\0\x10"), filled(2, 96)), picture(4, 0, BYTES("\x12\x34\x34\x34")),
        picture(4, 1, BYTES("\0\x12\xFB\x34")), picture(4, 2, BYTES("\1\x12\x34\xFE\x34")),
        picture(4, 3, BYTES("\3\x12\x34\x03\xBF")), picture(4, 4, BYTES("\3\x12\x34\x03\xBF")),
        picture(2, 2, BYTES("\3\x1B\0\xFF\0")), picture(1, 0, BYTES("spare")));
}

#define SONG "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0C\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F\0"

static buffer sounds(const char *tag) {
    return DAT(tag, joined(BYTES("\1\xF8\x2A\x40\0\0\0\x08"), art_tune_bytes(64, 0)),
               BYTES("\x81\xF8\x2A\x08\3\0\0\0\0\0abc"), BYTES("\2" SONG));
}

TEST(every_coding_gives_the_picture) {
    const harness_result *result = decode_named("KID.DAT", pictures());
    expect_ok(result, "prince-dat");
    for (unsigned id = 401; id <= 405; id++) {
        const artifact *kid = expect_picture(result, rd_print("images/%u.png", id).chars, 4, 2,
                                             (uint8_t[]){1, 2, 3, 4, 3, 4, 3, 4});
        assert_int_equal(kid->palette.colors[1].red, id < 405 ? 8 : 17);
        assert_int_equal(kid->palette.colors[0].alpha, 0);
    }
    const artifact *down =
        expect_picture(result, "images/406.png", 8, 2, (uint8_t[16]){0, 1, 2, 3, 3, 3, 3, 3});
    assert_int_equal(down->palette.colors[1].red, 85);
    expect_no_artifact(result, "images/407.png");
    expect_facts(result, "info.json", "{'entry_count': 8, 'member_count': 8}");
}

TEST(sounds_and_songs_come_out_of_both_games) {
    for (int is_sequel = 0; is_sequel <= 1; is_sequel++) {
        const harness_result *result = decode_named("A.DAT", sounds(is_sequel ? "DNS" : NULL));
        expect_ok(result, "prince-dat");
        expect_bytes(result, is_sequel ? "files/402.SND" : "files/402.bin", RD_LITERAL("\2" SONG));
        expect_bytes(result, "sounds/400.wav", NULL, 64);
        expect_bytes(result, "sounds/401.wav", RD_LITERAL("abc"));
        expect_bytes(result, "songs/402.mid", RD_LITERAL(SONG));
    }
    expect_no_artifact(decode_named("A.DAT", sounds("PAHS")), "sounds/400.wav");
}

/* Two entries, listed under both SHPL and SHAP: colours, and the picture that they serve. */
static buffer shapes(void) {
    buffer out = DAT("LPHS", joined(BYTES("\x91\1\1\0\0\0\x10"), filled(2, 48)),
                     picture(4, 0, BYTES("\x12\x34\x34\x34")));
    size_t table_at = rd_le32(out.data);
    buffer rows = copy_of(out.data + table_at + 8, out.size - table_at - 8);
    out = joined(joined(cut_to(out, table_at), BYTES("\2\0LPHS\x0E\0PAHS\x0E\0")), rows);
    return with_le16(out, 4, (uint16_t)(out.size - table_at));
}

TEST(the_sequels_shapes_take_the_colours_of_their_list) {
    const harness_result *result = decode_named("KID.DAT", shapes());
    expect_ok(result, "prince-dat");
    const artifact *kid =
        expect_picture(result, "images/401.png", 4, 2, (uint8_t[]){1, 2, 3, 4, 3, 4, 3, 4});
    assert_int_equal(kid->palette.colors[1].red, 8);
}

TEST(the_ids_of_a_list_are_charged_for) {
    buffer file = DAT("LPHS", followed_by(BYTES("\0\0\xFF\xFF"), 0, 51));
    expect_error(
        decode_and_free((decode_case){.name = "A.DAT", .bytes = file, .limit = "read=100000"}),
        STATUS_FAILED, RD_LIMIT, "bytes read");
}

TEST(a_wrong_sum_is_damage_or_a_stranger) {
    expect_unknown(decode_named("A.DAT", with_byte(pictures(), 20, 9)));
    const harness_result *result = decode_named("A.DAT", with_byte(pictures(), 114, 9));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "id 401");
    expect_artifact(result, "files/401.bin");
}

TEST(its_table_ends_it) {
    expect_cuts_noticed((decode_case){.name = "A.DAT", .bytes = pictures()});
    expect_padding_ignored((decode_case){.name = "A.DAT", .bytes = sounds("DNS")});
}

CORPUS(prince_dat) {
    add_file(out, "prince-dat", "prince/PICTURES.DAT", pictures());
    add_file(out, "prince-dat", "prince/SOUNDS.DAT", sounds(NULL));
    add_file(out, "prince-dat", "prince/SEQUEL.DAT", sounds("DNS"));
    add_seed(out, "prince-dat", "seeds/SHAPES.DAT", NULL, shapes());
}
