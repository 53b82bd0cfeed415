#include "support/kit.h"

#define FIFTY_THOUSAND "\x90\0\0\0\x50\x43"

static buffer saved(const char real[6]) {
    buffer out = BYTES("\x11\0\3\0\x56\0\5\0\1\0");
    put_bytes(&out, real, 6);
    return followed_by(out, 1, 1);
}

/* Each score is twice the one before. */
static buffer scores(void) {
    static const char *const names[] = {"FIFTH", "", "REN\x90", "SECOND", "BEST"};
    buffer out = {0};
    for (uint8_t i = 0; i < (uint8_t)RD_COUNT(names); i++) {
        put_and_free(&out, with_byte(BYTES(FIFTY_THOUSAND), 0, (uint8_t)(0x90 + i)));
        put_u8(&out, rd_length(names[i]));
        put_text_field(&out, names[i], 255, '.');
    }
    return out;
}

TEST(a_saved_game_comes_back) {
    const harness_result *result = decode_named("ptomb3.sav", saved(FIFTY_THOUSAND));
    expect_ok(result, "ptomb-sav");
    expect_facts(result, "info.json",
                 "{'level': 17, 'tokens': 3, 'treasure': 86, 'lives': 5, 'spears': 1,"
                 " 'score': 50000, 'extra_life_taken': true}");
}

TEST(scores_come_best_first) {
    const harness_result *result = decode_named("PTOMB1.HS", scores());
    expect_ok(result, "ptomb-scores");
    expect_facts(result, "info.json",
                 "{'high_scores': [{'name': 'BEST', 'score': 800000}, {}, {'name': 'REN\u00c9'},"
                 " {'name': ''}, {'score': 50000}]}");
}

TEST(reals_at_their_edges) {
    static const char *const cases[][2] = {{"\0\1\2\3\4\xFF", "0"},
                                           {"\1\0\0\0\0\0", "0"},
                                           {"\x81\0\0\0\0\0", "1"},
                                           {"\xA8\xFF\xFF\xFF\xFF\x7F", "1099511627775"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        expect_facts(decode_named("PTOMB1.SAV", saved(cases[i][0])), "info.json", "{'score': %s}",
                     cases[i][1]);
    }
    expect_error(decode_named("PTOMB1.SAV", saved("\xA9\0\0\0\0\0")), STATUS_FAILED, RD_CORRUPT,
                 "too large");
    expect_error(decode_named("PTOMB1.HS", with_byte(scores(), 5, 0x80)), STATUS_FAILED, RD_CORRUPT,
                 "negative");
}

TEST(each_has_one_size) {
    expect_cuts_noticed((decode_case){.name = "PTOMB1.SAV", .bytes = saved(FIFTY_THOUSAND)});
    expect_cuts_noticed((decode_case){.name = "PTOMB1.HS", .bytes = scores()});
    expect_padding_ignored((decode_case){.name = "PTOMB1.HS", .bytes = scores()});
    expect_error(decode_named("PTOMB1.SAV", scores()), STATUS_FAILED, RD_CORRUPT, "longer");
}

CORPUS(ptomb) {
    add_file(out, "ptomb-sav", "PTOMB1.SAV", saved(FIFTY_THOUSAND));
    add_file(out, "ptomb-scores", "PTOMB1.HS", scores());
    add_seed(out, "ptomb-sav", "seeds/PTOMB1.SAV", NULL, saved("\0\0\0\0\0\0"));
    add_seed(out, "ptomb-sav", "seeds/PTOMB2.SAV", NULL, saved("\xA9\0\0\0\0\0"));
    add_seed(out, "ptomb-sav", "seeds/PTOMB3.SAV", NULL, scores());
    add_seed(out, "ptomb-scores", "seeds/PTOMB1.HS", NULL, with_byte(scores(), 5, 0x80));
}
