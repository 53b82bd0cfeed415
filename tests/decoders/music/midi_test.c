/* Standard MIDI Files, and the stream of events that they share with CMF. */
#include "decoders/music/run.h"
#include "encoders/music/song.h"
#include "music/tempo.h"
#include "support/variants.h"

static buffer simple_file(void) {
    return music_one_track(100, BYTES(A_NOTE "\x64\x3C\0" THE_END));
}

enum { TICKS = 400 };

/* What random tracks should come to, worked out a tick at a time. */
typedef struct score {
    uint32_t tempo_from[TICKS]; /* 0 where it does not change */
    unsigned ticks, notes;
} score;

static buffer random_track(rng *random, score *expected) {
    event_writer out = {.repeats_status = rng_chance(random, 50)};
    unsigned tick = 0;
    for (unsigned delay = 0; tick + delay < TICKS; delay = rng_below(random, 3) * 20) {
        tick += delay;
        if (rng_chance(random, 30)) {
            expected->tempo_from[tick] = rng_between(random, 1, 0xFFFFFF);
            music_put_tempo(&out, delay, expected->tempo_from[tick]);
        } else {
            unsigned status = 16 * rng_between(random, 8, 14);
            unsigned velocity = rng_below(random, 3);
            music_put_message(&out, delay, status, 60, velocity);
            expected->notes += status == MIDI_NOTE_ON && velocity > 0;
        }
    }
    expected->ticks = (unsigned)rd_max(expected->ticks, tick);
    return music_end_events(&out, 0);
}

TEST(random_songs_last_as_their_tempos_say_in_whichever_track) {
    rng random = {1};
    for (int round = 0; round < 40; round++) {
        score expected = {{0}, 0, 0};
        unsigned tracks = rng_between(&random, 1, 6);
        unsigned division = rng_between(&random, 1, 200);
        buffer file = music_begin_midi(1, tracks, division);
        for (unsigned i = 0; i < tracks; i++) {
            music_put_track(&file, random_track(&random, &expected));
        }
        unsigned long long sum = 0;
        for (uint32_t tick = 0, tempo = 500000; tick < expected.ticks; tick++) {
            tempo = expected.tempo_from[tick] != 0 ? expected.tempo_from[tick] : tempo;
            sum += tempo;
        }
        const harness_result *result = decode((decode_case){.name = "A.ROL", .bytes = file});
        expect_ok(result, "midi");
        expect_bytes(result, "song.mid", file.data, file.size);
        expect_facts(result, "info.json",
                     "{'smf_format': 1, 'tracks': %u, 'division': %u, 'ticks': %u, 'notes': %u,"
                     " 'duration_ms': %llu}",
                     tracks, division, expected.ticks, expected.notes, sum / division / 1000);
        buffer_free(&file);
    }
}

TEST(the_tracks_of_format_2_play_in_turn_and_each_has_its_own_tempo) {
    enum { FRAMES_25_OF_40_TICKS = 0xE728 };
    static const unsigned cases[][2] = {{100, 500 + 131 + 250}, {FRAMES_25_OF_40_TICKS, 250}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer file = music_begin_midi(2, 3, cases[i][0]);
        music_put_track(&file, BYTES("\x64\xFF\x2F\0"));
        music_put_track(&file, BYTES("\0\xFF\x51\3\2\0\0\x64\xFF\x2F\0"));
        music_put_track(&file, BYTES("\x32\xFF\x2F\0"));
        const harness_result *result = run(file);
        expect_ok(result, "midi");
        expect_facts(result, "info.json", "{'ticks': 250, 'duration_ms': %u}", cases[i][1]);
    }
}

TEST(running_status_outlives_other_events_and_data_is_taken_as_it_is) {
    buffer events = BYTES("\0\x99\1\1\0\xFF\1\1x\0\2\xFF\0\xF0\1\xF7\0\xF7\0\0\3\1"
                          "\0\x92\1\0\0\xC3\x90\0\xD3\1\0\x91\1\1" THE_END);
    const harness_result *result = run(music_one_track(96, events));
    expect_ok(result, "midi");
    expect_facts(result, "info.json", "{'notes': 4, 'channels': [1, 9]}");
}

TEST(a_track_is_named_by_its_first_name_up_to_a_nul) {
    buffer file = music_begin_midi(1, 2, 96);
    music_put_track(&file, BYTES("\0\xFF\3\5 \x82 \0x\0\xFF\3\1y" THE_END));
    music_put_track(&file, BYTES(THE_END));
    expect_facts(run(file), "info.json", "{'track_names': [' \\u00e9 ', '']}");
}

TEST(a_tempo_of_another_size_is_ignored) {
    expect_facts(run(music_one_track(100, BYTES("\0\xFF\x51\2\1\1\x64\xFF\x2F\0"))), "info.json",
                 "{'duration_ms': 500}");
}

TEST(smpte_time_has_no_tempo) {
    enum { FRAMES_25_OF_40_TICKS = 0xE728 };
    buffer events = BYTES("\0\xFF\x51\3\1\1\1\x87\x68\xFF\x2F\0");
    expect_facts(run(music_one_track(FRAMES_25_OF_40_TICKS, events)), "info.json",
                 "{'ticks': 1000, 'duration_ms': 1000}");
}

TEST(longer_headers_other_chunks_and_padding_are_passed_over) {
    buffer file = BYTES("MThd\0\0\0\7\0\1\0\2\0\x60?XFIH\0\0\0\1?");
    music_put_track(&file, BYTES(A_NOTE THE_END "\0"));
    music_put_track(&file, BYTES(A_NOTE THE_END));
    music_put_track(&file, BYTES("undeclared"));
    const harness_result *result = run(file);
    expect_ok(result, "midi");
    expect_facts(result, "info.json", "{'tracks': 2, 'notes': 2}");
}

TEST(a_riff_wrapper_is_taken_off) {
    buffer bare = simple_file();
    const harness_result *result = run(music_wrap_in_riff(simple_file()));
    expect_ok(result, "midi");
    expect_bytes(result, "song.mid", bare.data, bare.size);
    buffer_free(&bare);
}

TEST(damage_ends_only_its_own_track) {
    const struct {
        buffer events;
        const char *words;
    } cases[] = {
        {BYTES(A_NOTE), "track 1: the declared size leaves out the end"},
        {BYTES(A_NOTE "\x7F\x90\x3C"), "leaves out the end"},
        {BYTES(A_NOTE "\x7F\xFF\3\2x"), "leaves out the end"},
        {BYTES(A_NOTE "\x7F\xF4" THE_END), "the status 0xF4"},
        {BYTES(A_NOTE "\x80" LONGEST_DELAY "\1\1"), "more than 4 bytes"},
        {BYTES(A_NOTE "\x7F\xF0\x80\x80\x80\x80\0"), "more than 4 bytes"},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer file = music_begin_midi(1, 2, 96);
        music_put_track(&file, cases[i].events);
        music_put_track(&file, BYTES(A_NOTE THE_END));
        const harness_result *result = run(file);
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, cases[i].words);
        assert_int_equal(result->fault.offset, 26);
        expect_facts(result, "info.json", "{'tracks': 2, 'notes': 2, 'ticks': 0}");
    }
}

TEST(running_status_does_not_cross_tracks) {
    buffer file = music_begin_midi(1, 2, 96);
    music_put_track(&file, BYTES(A_NOTE THE_END));
    music_put_track(&file, BYTES("\0\x3C\x40" THE_END));
    expect_error(run(file), STATUS_PARTIAL, RD_CORRUPT, "track 2: an event has no status");
}

TEST(a_cut_file_says_what_it_lacks) {
    buffer file = music_begin_midi(1, 3, 96);
    music_put_track(&file, BYTES(THE_END));
    expect_error(run(file), STATUS_PARTIAL, RD_TRUNCATED, "track 2 of 3 is missing");
    expect_error(run(music_one_track(96, BYTES("\0"))), STATUS_PARTIAL, RD_TRUNCATED,
                 "the file ends before the end-of-track");
    expect_every_cut_noticed("midi", simple_file());
}

TEST(the_longest_song_at_the_slowest_tempo_does_not_overflow) {
    event_writer out = {0};
    music_put_tempo(&out, 0, 0xFFFFFF);
    for (int i = 0; i < 2049; i++) {
        music_put_message(&out, QUANTITY_MAX, MIDI_PROGRAM, 0, 0);
    }
    const harness_result *result = run(music_one_track(1, music_end_events(&out, 0)));
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "2^39 ticks");
    expect_facts(result, "info.json", "{'duration_ms': %llu}",
                 2048ull * QUANTITY_MAX * 0xFFFFFF / 1000);
}

TEST(tempo_changes_are_limited) {
    event_writer out = {0};
    for (int i = 0; i <= TEMPO_CHANGES_MAX; i++) {
        music_put_tempo(&out, 1, 1000);
    }
    buffer file = music_one_track(1, music_end_events(&out, 0));
    expect_error(decode((decode_case){.name = "A.MID", .bytes = file, .once = true}),
                 STATUS_PARTIAL, RD_UNSUPPORTED, "the tempo changes more than 1048576 times");
    buffer_free(&file);
}

TEST(a_bad_header_is_explained) {
    const struct {
        buffer file;
        rd_error kind;
        const char *words;
    } cases[] = {
        {music_one_track(0, BYTES(THE_END)), RD_CORRUPT, "division of 0"},
        {music_one_track(0xE700, BYTES(THE_END)), RD_CORRUPT, "division of 0"},
        {music_begin_midi(0, 0, 96), RD_CORRUPT, "no tracks"},
        {music_begin_midi(0, 1, 96), RD_TRUNCATED, "track 1 of 1 is missing"},
        {BYTES("MThd\0\0\0\4\0\0\0\1"), RD_CORRUPT, "header is too short"},
        {BYTES("RIFF\4\0\0\0RMID"), RD_TRUNCATED, "no data chunk"},
        {BYTES("RIFF\4\0\0\0WAVE"), RD_CORRUPT, "another kind than RMID"},
        {BYTES("Text"), RD_CORRUPT, "does not start with"},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        expect_error(run_as("midi", cases[i].file), STATUS_FAILED, cases[i].kind, cases[i].words);
    }
}

TEST(carving_needs_a_plain_header_and_every_track) {
    buffer whole = simple_file();
    expect_carved(whole, "mid", whole.size);
    expect_carved_behind(simple_file(), "midi", "mid");
    const struct {
        size_t offset;
        uint8_t value;
    } changes[] = {{7, 7}, {9, 3}, {11, 0}, {11, 2}, {13, 0}, {14, 'm'}, {20, 1}};
    for (size_t i = 0; i < RD_COUNT(changes); i++) {
        buffer file = simple_file();
        file.data[changes[i].offset] = changes[i].value;
        expect_carved(file, "mid", 0);
    }
}

TEST(what_follows_the_tracks_is_unread_unless_it_is_a_chunk_of_another_kind) {
    buffer song = simple_file();
    const size_t size = song.size;
    expect_unread(decode_named("A.MID", joined(song, simple_file())), size, size);
    expect_unread(decode_named("A.MID", joined(simple_file(), BYTES("XFKM\0\0\0\2la"))), 0, 0);
    expect_unread(decode_named("A.MID", joined(simple_file(), BYTES("XFKM\0\0\0\3la"))), size, 10);
    expect_unread(decode_named("A.MID", joined(simple_file(), BYTES("MTrk\0\0\0\4" THE_END))), size,
                  12);
}

TEST(a_riff_wrapper_accounts_for_its_own_chunks) {
    buffer file = joined(music_wrap_in_riff(simple_file()), BYTES("DISP\2\0\0\0hi"));
    const size_t size = file.size;
    set_le32(&file, 4, size - 8);
    expect_unread(decode_named("A.RMI", joined(file, BYTES("more"))), size, 4);
}
