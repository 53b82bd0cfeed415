#include "support/kit.h"

/* Only the third slot is used. */
static buffer saved(void) {
    buffer out = followed_by(BYTES("\1\0\0\0\1\0\2\0"), 0, 14);
    put_bytes(&out, "\x0F\x10\2\3\x0D\x0E\x0B\x11", 8);
    put_until(&out, 0xFF, 84);
    set_le16(&out, 30 + 4, 3);
    set_le16(&out, 48 + 4, 8);
    set_le16(&out, 66 + 4, 1);
    put_until(&out, 0, 84 + 2 * 26);
    put_bytes(&out, RD_LITERAL("Caf\x82\0old text"));
    put_until(&out, 0, 364);
    set_le32(&out, 328 + 8, 123456);
    for (unsigned i = 0; i < 20; i++) {
        put_text_field(&out, rd_print("Wizard %u", i).chars, 26, 0);
    }
    for (unsigned i = 0; i < 20; i++) {
        put_le32(&out, 100000 - i);
    }
    put_until(&out, 0, 984);
    return joined(out, BYTES("\xFF\0\xC0\0\1\1"));
}

TEST(settings_saves_and_scores_come_back_under_any_name) {
    const harness_result *result = decode_named("A", saved());
    expect_ok(result, "hocus-sav");
    expect_facts(result, "info.json",
                 "{'sound': true, 'music': false, 'speed': 'fast', 'music_volume': 192,"
                 " 'keys': {'left': 'left', 'jump': 'ctrl', 'scroll_down': 'keypad_5'},"
                 " 'saves': [{'slot': 3, 'name': 'Caf\u00e9', 'episode': 4, 'level': 9,"
                 " 'skill': 'moderate', 'score': 123456}],"
                 " 'high_scores': [{}, {}, {}, {}, {'episode': 1}, {'episode': 2}, {}, {}, {}, {},"
                 " {}, {}, {}, {}, {}, {}, {}, {}, {}, {'name': 'Wizard 19', 'score': 99981}]}");
}

static const struct {
    size_t offset;
    uint8_t value;
} out_of_range[] = {{0, 2}, {6, 3}, {29, 18}, {34, 4}, {52, 9}, {70, 3}, {985, 1}};

static buffer damaged(size_t i) {
    return with_byte(saved(), out_of_range[i].offset, out_of_range[i].value);
}

TEST(a_field_out_of_range_is_damage) {
    for (size_t i = 0; i < RD_COUNT(out_of_range); i++) {
        expect_unknown(decode_named("A", damaged(i)));
        expect_error(decode_named("hocus.sav", damaged(i)), STATUS_FAILED, RD_CORRUPT, "a s");
    }
}

TEST(a_save_has_one_size) {
    expect_cuts_noticed((decode_case){.name = "HOCUS.SAV", .bytes = saved()});
    expect_padding_ignored((decode_case){.name = "A", .bytes = saved()});
    expect_error(decode_named("HOCUS.SAV", followed_by(saved(), 1, 1)), STATUS_FAILED,
                 RD_UNSUPPORTED, "longer");
}

CORPUS(hocus_sav) {
    add_file(out, "hocus-sav", "HOCUS.SAV", saved());
    add_seed(out, "hocus-sav", "seeds/LONG.SAV", NULL, followed_by(saved(), 1, 1));
    for (unsigned i = 0; i < RD_COUNT(out_of_range); i++) {
        add_seed(out, "hocus-sav", rd_print("seeds/RANGE%u.SAV", i).chars, NULL, damaged(i));
    }
}
