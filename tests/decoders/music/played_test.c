/* The rules of the formats that need a player, and what they ask of it: see harness/stand_in.h. */
#include "decoders/music/played.h"

#include "harness/stand_in.h"
#include "support/corpus.h"
#include "support/decode.h"

static void check_example(void *context, example given) {
    (void)context;
    const harness_result *result = decode_named(given.name, given.file);
    if (given.format == NULL) {
        expect_unknown(result);
        return;
    }
    expect_ok(result, given.format);
    expect_facts(result, "info.json", "{'kind': '%s', 'title': 'Stand-in', 'tracks': %d}",
                 given.kind, STAND_IN_TRACKS);
    expect_no_artifact(result, "song.ogg");
}

static void expect_played(decode_case input, const char *words) {
    expect_bytes(decode_and_free(input), "song.ogg", words, strlen(words));
}

TEST(a_rule_names_the_kind_and_the_player_confirms_it) {
    for_each_example(check_example, NULL);
}

TEST(the_player_gets_the_kind_the_track_and_the_seconds) {
    expect_played(
        (decode_case){.name = "A.DAT", .bytes = music_make_imf(melody), .options = "music=7"},
        "player 2, kind imf, track 0, 208 bytes, bank 0, 7 seconds");
    expect_played((decode_case){.name = "A.WLF",
                                .bytes = music_make_imf(melody),
                                .options = "music=9 track=3"},
                  "player 2, kind wlf, track 3, 208 bytes, bank 0, 9 seconds");
}

TEST(a_track_that_the_file_lacks_is_a_bad_option) {
    expect_error(
        decode_and_free((decode_case){.name = "A.MOD", .bytes = mod(), .options = "track=4"}),
        STATUS_FAILED, RD_BAD_OPTION, "from 1 to 3");
}

TEST(a_rol_needs_its_bank) {
    expect_error(decode_named("A.ROL", BYTES("\0\0\4\0")), STATUS_FAILED, RD_MISSING_COMPANION,
                 "standard.bnk");
    expect_played((decode_case){.name = "A.ROL",
                                .bytes = BYTES("\0\0\4\0"),
                                .options = "music=1",
                                .companions = {{"STANDARD.BNK", BYTES("bank")}}},
                  "player 2, kind rol, track 0, 4 bytes, bank 4, 1 seconds");
}

TEST(a_forced_format_says_why_it_fails) {
    expect_error(decode_and_free(
                     (decode_case){.name = "A", .bytes = BYTES("no!"), .format = "tracker-module"}),
                 STATUS_FAILED, RD_CORRUPT, "cannot load");
    expect_error(
        decode_and_free((decode_case){.name = "A", .bytes = BYTES("no"), .format = "adlib-music"}),
        STATUS_FAILED, RD_UNSUPPORTED, "none of the kinds");
    expect_error(decode_and_free(
                     (decode_case){.name = "A", .bytes = BYTES("no"), .format = "console-music"}),
                 STATUS_FAILED, RD_CORRUPT, "does not start");
}

TEST(a_host_without_players_lacks_the_formats_and_says_what_is_missing) {
    expect_unknown(
        decode_and_free((decode_case){.name = "A.MOD", .bytes = mod(), .no_players = true}));
    const harness_result *result =
        decode_and_free((decode_case){.name = "A.MID",
                                      .bytes = corpus_load("music/HILLS.MID"),
                                      .options = "music=5",
                                      .no_players = true});
    expect_ok(result, "midi");
    expect_artifact(result, "song.mid");
    expect_missing(result, "retrodec's music players");
}
