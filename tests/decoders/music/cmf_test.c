/* Creative Music Files, and the MIDI files that are made of them. */
#include "decoders/music/run.h"
#include "encoders/music/song.h"
#include "support/variants.h"

enum { MIDI_DIVISION_AT = 12, MIDI_TEMPO_AT = 25 /* behind the event's length, which is 3 */ };

static const cmf_settings usual = {.ticks_per_quarter = 48, .ticks_per_second = 96};

static buffer simple_file(void) {
    return music_make_cmf(usual, BYTES(A_NOTE "\x60\x3C\0" THE_END));
}

static event_writer begin_expected(void) {
    event_writer expected = {.repeats_status = true};
    music_put_tempo(&expected, 0, 500000);
    return expected;
}

static void expect_song(const harness_result *result, buffer events) {
    buffer midi = music_one_track(usual.ticks_per_quarter, events);
    expect_bytes(result, "song.mid", midi.data, midi.size);
    buffer_free(&midi);
}

TEST(random_messages_keep_their_times_and_other_events_are_dropped) {
    rng random = {1};
    for (int round = 0; round < 30; round++) {
        event_writer stored = {0};
        event_writer expected = begin_expected();
        uint32_t waited = 0;
        for (int i = 0; i < 50; i++) {
            uint32_t bound = 1u << rng_below(&random, 24);
            uint32_t delay = rng_below(&random, bound);
            waited += delay;
            if (rng_chance(&random, 20)) {
                music_put_tempo(&stored, delay, 1);
                continue;
            }
            unsigned status = rng_between(&random, 0x80, 0xEF) & 0xF1;
            unsigned data = rng_below(&random, 128);
            music_put_message(&stored, delay, status, data, 127 - data);
            music_put_message(&expected, waited, status, data, 127 - data);
            waited = 0;
        }
        const harness_result *result = run(music_make_cmf(usual, music_end_events(&stored, 5)));
        expect_ok(result, "cmf");
        expect_song(result, music_end_events(&expected, waited + 5));
    }
}

TEST(both_versions_are_described) {
    for (int minor = 0; minor <= 1; minor++) {
        cmf_settings settings = {minor == 0, 30, 96, "Caf\x82", "Nobody"};
        buffer events = BYTES("\0\xB0\x67\1\x60\x9B\1\1" THE_END "\xFF\0\0");
        const harness_result *result = run(music_make_cmf(settings, events));
        expect_ok(result, "cmf");
        expect_facts(result, "info.json",
                     "{'version': '1.%d', 'title': 'Caf\\u00e9', 'composer': 'Nobody',"
                     " 'remarks': '', 'ticks_per_quarter': 30, 'ticks_per_second': 96,"
                     " 'instruments': ['212128007574171700000a', '01011400f4f35647000008'],"
                     " 'rhythm_mode': true, 'ticks': 96, 'duration_ms': 1000, 'channels': [11]}",
                     minor);
    }
}

TEST(rhythm_mode_needs_a_value_above_0) {
    buffer events = BYTES("\0\xB0\x67\0\0\x66\1\0\x90\x67\1" THE_END);
    expect_facts(run(music_make_cmf(usual, events)), "info.json", "{'rhythm_mode': false}");
}

TEST(a_text_among_the_events_is_absent) {
    buffer file = simple_file();
    set_le16(&file, CMF_TITLE_AT, rd_le16(file.data + CMF_EVENTS_AT) + 1u);
    expect_facts(run(file), "info.json", "{'title': ''}");
}

TEST(ticks_per_second_alone_sets_the_speed) {
    const struct {
        unsigned per_quarter, per_second, division, tempo;
    } cases[] = {{41, 96, 41, 427083},  {40, 96, 40, 416667}, {0, 96, 96, 1000000},
                 {16, 1, 16, 16000000}, {17, 1, 1, 1000000},  {0x8000, 0xFFFE, 0x7FFF, 500000}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        cmf_settings settings = {.ticks_per_quarter = cases[i].per_quarter,
                                 .ticks_per_second = cases[i].per_second};
        const harness_result *result = run(music_make_cmf(settings, BYTES(THE_END)));
        const uint8_t *midi = expect_artifact(result, "song.mid")->bytes.data;
        assert_int_equal(rd_be16(midi + MIDI_DIVISION_AT), cases[i].division);
        assert_int_equal(rd_be32(midi + MIDI_TEMPO_AT), 3 << 24 | cases[i].tempo);
    }
}

TEST(a_pause_too_long_for_one_delay_is_bridged) {
    event_writer expected = begin_expected();
    music_put_meta(&expected, QUANTITY_MAX, META_TEXT, "", 0);
    expect_song(run(music_make_cmf(usual, BYTES(LONGEST_DELAY "\xF0\0\2\xFF\x2F\0"))),
                music_end_events(&expected, 2));
}

TEST(a_cut_song_is_closed_after_its_last_whole_event) {
    const harness_result *result = run(music_make_cmf(usual, BYTES(A_NOTE "\x60\x3C")));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    event_writer expected = begin_expected();
    music_put_message(&expected, 0, MIDI_NOTE_ON, 0x3C, 0x40);
    expect_song(result, music_end_events(&expected, 0));
    expect_every_cut_noticed("cmf", simple_file());
}

TEST(an_unplayable_file_fails) {
    expect_error(run(music_make_cmf((cmf_settings){0}, BYTES(THE_END))), STATUS_FAILED, RD_CORRUPT,
                 "0 ticks a second");
    expect_error(run(music_make_cmf(usual, BYTES("\0\x90"))), STATUS_FAILED, RD_TRUNCATED,
                 "the file ends");
    expect_error(run(with_le16(simple_file(), CMF_INSTRUMENT_COUNT_AT, 256)), STATUS_FAILED,
                 RD_TRUNCATED, "the file ends");
    expect_error(run_as("cmf", with_le16(simple_file(), 0, 0)), STATUS_FAILED, RD_CORRUPT,
                 "does not start");
}

TEST(creature_shock_files_are_not_cmf) {
    expect_unknown(run(with_le16(simple_file(), CMF_VERSION_AT, 0xFFFF)));
    expect_error(run_as("cmf", with_le16(simple_file(), CMF_VERSION_AT, 0xFFFF)), STATUS_FAILED,
                 RD_UNSUPPORTED, "0xFFFF");
}

TEST(carving_ends_after_the_end_event) {
    buffer whole = simple_file();
    expect_carved(whole, "cmf", whole.size);
    expect_carved_behind(simple_file(), "cmf", "cmf");
    expect_carved(with_le16(simple_file(), CMF_VERSION_AT, 0x0102), "cmf", 0);
    expect_carved(with_le16(simple_file(), CMF_INSTRUMENTS_AT, 36), "cmf", 0);
    expect_carved(with_le16(simple_file(), CMF_INSTRUMENT_COUNT_AT, 3), "cmf", 0);
    expect_carved(music_make_cmf(usual, BYTES(A_NOTE)), "cmf", 0);
}
