#include "support/kit.h"

enum { MARK_AT = 19, SECOND_TAG_AT = 8 + 10 + 26 + 6 + 200 + 1 };

static buffer voc(size_t samples) {
    buffer out = BYTES("Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11\x01");
    put_le24(&out, 2 + samples);
    put_le16(&out, 131);
    return followed_by(joined(out, art_tune_bytes(samples, 0)), 0, 1);
}

static buffer sou(void) {
    buffer first = joined(BYTES("SOU \0\0\0\0VCTL\0\0\0\x0A\x0F\xFF"), voc(200));
    return joined(first, joined(BYTES("VTTL\0\0\0\x08"), with_byte(voc(300), MARK_AT, 0)));
}

static void expect_voc(const harness_result *result, const char *name, size_t samples) {
    buffer expected = voc(samples);
    expect_bytes(result, name, expected.data, expected.size);
    buffer_free(&expected);
}

static void expect_second_lost(buffer file, rd_error kind, const char *words) {
    const harness_result *result = decode_named("MONSTER.SOU", file);
    expect_error(result, STATUS_PARTIAL, kind, words);
    expect_voc(result, "files/000.voc", 200);
    expect_no_artifact(result, "files/001.voc");
}

TEST(sounds_come_out_with_their_signature_mended) {
    const harness_result *result = decode_named("MONSTER.SOU", sou());
    expect_ok(result, "scumm-sou");
    expect_voc(result, "files/000.voc", 200);
    expect_voc(result, "files/001.voc", 300);
    expect_facts(result, "info.json", "{'entry_count': 2, 'member_count': 2}");
}

TEST(damage_spares_the_sounds_before_it) {
    expect_second_lost(cut_by(sou(), 1), RD_TRUNCATED, "1 byte past the end");
    expect_second_lost(cut_by(sou(), 100), RD_TRUNCATED, "100 bytes past the end");
    expect_second_lost(with_byte(sou(), SECOND_TAG_AT, 'X'), RD_CORRUPT, "no VCTL or VTTL");
    expect_second_lost(with_byte(sou(), SECOND_TAG_AT + 8, 'X'), RD_CORRUPT, "not a Creative");
}

TEST(a_sou_may_be_cut_or_padded) {
    expect_cuts_survived((decode_case){.name = "MONSTER.SOU", .bytes = sou()});
    expect_padding_ignored((decode_case){.name = "MONSTER.SOU", .bytes = sou()});
}

CORPUS(scumm_sou) {
    add_file(out, "scumm-sou", "MONSTER.SOU", sou());
}
