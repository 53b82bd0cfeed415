/* The scores of sound drivers: XMI, HMP, HMI and MUS. */
#include "decoders/music/run.h"
#include "encoders/music/song.h"
#include "support/chunks.h"
#include "support/corpus.h"
#include "support/ends.h"
#include "support/variants.h"

/* The file must be these tracks, each without its end event, after one tempo of a second. */
static void expect_midi(const harness_result *result, const char *name, unsigned division,
                        buffer first, buffer second) {
    bool has_second = second.size > 0;
    buffer file = music_begin_midi(has_second, 1 + has_second, division);
    first = joined(BYTES("\0\xFF\x51\3\x0F\x42\x40"), first);
    music_put_track(&file, joined(first, BYTES("\xFF\x2F\0")));
    if (has_second) {
        music_put_track(&file, joined(second, BYTES("\xFF\x2F\0")));
    }
    expect_bytes(result, name, file.data, file.size);
    buffer_free(&file);
}

#define NO_TRACK ((buffer){0})

/* ---- XMI ------------------------------------------------------------------------------------ */

static buffer sequence(buffer events) {
    return iff_chunk("FORM", joined(BYTES("XMIDTIMB\0\0\0\2\0\0"), iff_chunk("EVNT", events)));
}

static buffer xmi(buffer sequences) {
    return joined(iff_chunk("FORM", BYTES("XDIRINFO\0\0\0\2\1\0")),
                  iff_chunk("CAT ", joined(BYTES("XMID"), sequences)));
}

/* A tempo, a loop, an exclusive, and notes of the lengths 130, 0 and 200. */
static buffer xmi_tune(void) {
    return sequence(BYTES("\xFF\x51\3\1\2\3\xB1\x74\0\xF0\2\x7E\xF7\xC1\5\x91\x3C\x40\x81\2\x7F\3"
                          "\x91\x3C\x41\0\x92\x3E\x42\x81\x48\x92\x3F\0\1\5\xFF\x2F\0"));
}

static buffer xmi_list(void) {
    return xmi(joined(sequence(BYTES("\xFF\x2F\0")), xmi_tune()));
}

TEST(xmi_notes_end_in_time_and_its_delays_add_up) {
    const harness_result *result = run(xmi(xmi_tune()));
    expect_ok(result, "xmi");
    expect_midi(result, "song.mid", 120,
                BYTES("\0\xF0\2\x7E\xF7\0\xC1\5\0\x91\x3C\x40\x81\2\x81\x3C\x40\0\x91\x3C\x41"
                      "\0\x81\x3C\x40\0\x92\x3E\x42\0\x92\x3F\0\x81\x48\x82\x3E\x40\0"),
                NO_TRACK);
    expect_facts(
        result, "info.json",
        "{'sequences': 1, 'songs': [{'file': 'song.mid', 'notes': 3, 'channels': [1, 2]}]}");
}

TEST(xmi_sequences_keep_their_numbers) {
    expect_facts(run(xmi_list()), "info.json",
                 "{'sequences': 2, 'songs': [{'file': 'songs/001.mid'}]}");
}

TEST(xmi_needs_no_directory) {
    expect_ok(run(xmi_tune()), "xmi");
    expect_ok(run(iff_chunk("CAT ", joined(BYTES("XMID"), xmi_tune()))), "xmi");
}

TEST(a_damaged_sequence_costs_no_other) {
    const harness_result *result = run(xmi(joined(sequence(BYTES("\xF1")), xmi_tune())));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "status 0xF1");
    expect_artifact(result, "songs/001.mid");
    expect_error(run(xmi(NO_TRACK)), STATUS_FAILED, RD_CORRUPT, "no sequence");
}

static buffer endless_chord(void) {
    buffer events = {0};
    for (int i = 0; i <= 1024; i++) {
        put_text(&events, "\x90\x3C\x40\1");
    }
    return sequence(events);
}

TEST(held_notes_have_a_limit) {
    expect_error(run(endless_chord()), STATUS_PARTIAL, RD_UNSUPPORTED, "1024 notes");
}

/* ---- HMP ------------------------------------------------------------------------------------ */

enum { HMP_TRACK_COUNT_AT = 48, HMP_RATE_AT = 56 };

static buffer hmp_track(buffer events) {
    buffer track = filled(0, 12);
    set_le32(&track, 4, track.size + events.size);
    return joined(track, events);
}

static buffer hmp(bool is_later, buffer first) {
    buffer file = is_later ? BYTES("HMIMIDIP013195") : BYTES("HMIMIDIP");
    put_until(&file, 0, is_later ? 904 : 776);
    set_le32(&file, HMP_TRACK_COUNT_AT, 2);
    set_le32(&file, HMP_RATE_AT, 80);
    buffer tune = BYTES("\x80\x93\x3C\x40\2\x81\x3C\0\x80\xB3\7\x80\x80\xB3\x7B\0\x85\xFF\x2F\0");
    return joined(joined(file, hmp_track(first)), hmp_track(tune));
}

static buffer hmp_tune(bool is_later) {
    return hmp(is_later, BYTES("\x81\xFF\x2F\0"));
}

TEST(hmp_delays_are_turned_round) {
    for (int is_later = 0; is_later < 2; is_later++) {
        const harness_result *result = run(hmp_tune(is_later));
        expect_ok(result, "hmp");
        expect_midi(result, "song.mid", 80, BYTES("\1"),
                    BYTES("\0\x93\x3C\x40\x81\2\x93\x3C\0\0\xB3\x7B\0\5"));
    }
}

TEST(hmp_damage_is_named) {
    const harness_result *result = run(hmp(false, BYTES("\0\0\0\0\0")));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "track 1: an event has a delay");
    expect_facts(result, "info.json", "{'notes': 1, 'channels': [3]}");
    expect_error(run(hmp(false, BYTES("\x80\1"))), STATUS_PARTIAL, RD_CORRUPT, "no status");
    expect_error(run(with_byte(hmp_tune(false), HMP_RATE_AT, 0)), STATUS_FAILED, RD_CORRUPT,
                 "0 ticks");
    expect_error(run(with_le16(hmp_tune(false), HMP_TRACK_COUNT_AT, 257)), STATUS_FAILED,
                 RD_UNSUPPORTED, "257 tracks");
}

/* ---- HMI ------------------------------------------------------------------------------------ */

enum { HMI_TABLE_AT = 0x100, HMI_TRACK_HEADER_SIZE = 0x5B };

static void put_hmi_track(buffer *file, size_t index, buffer events) {
    set_le32(file, HMI_TABLE_AT + 4 * index, file->size);
    put_text_field(file, "HMI-MIDITRACK", HMI_TRACK_HEADER_SIZE - 4, 0);
    put_le32(file, HMI_TRACK_HEADER_SIZE);
    put_and_free(file, events);
}

static buffer hmi(buffer first) {
    buffer file = BYTES("HMI-MIDISONG061595");
    put_until(&file, 0, HMI_TABLE_AT + 8);
    set_le16(&file, 0xD4, 60);
    set_le16(&file, 0xE4, 2);
    set_le32(&file, 0xE8, HMI_TABLE_AT);
    put_hmi_track(&file, 0, first);
    put_hmi_track(&file, 1,
                  BYTES("\0\x90\x3C\x40\2\1\xFE\x10..\2xx....\0\xFE\x13.........."
                        "\1\x3E\x41\1\4\xFF\x2F\0"));
    return file;
}

static buffer hmi_tune(void) {
    return hmi(BYTES(THE_END));
}

TEST(hmi_running_status_survives_driver_events) {
    const harness_result *result = run(hmi_tune());
    expect_ok(result, "hmi");
    expect_midi(result, "song.mid", 60, BYTES("\0"),
                BYTES("\0\x90\x3C\x40\2\x80\x3C\x40\0\x90\x3E\x41\1\x80\x3E\x40\3"));
}

TEST(a_damaged_hmi_track_stops_short_of_the_next) {
    const harness_result *result = run(hmi(BYTES("\0\xC0\1")));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "track 1");
    expect_facts(result, "info.json", "{'notes': 2}");
    expect_error(run(hmi(BYTES("\0\xFE\x17"))), STATUS_PARTIAL, RD_CORRUPT, "kind 0x17");
}

/* ---- MUS ------------------------------------------------------------------------------------ */

static buffer mus_tune(void) {
    buffer events = BYTES("\x40\0\5\x40\3\xC8\x40\x0A\1\x1F\x23\x99\xBC\x20\x81\0\x09\x3C\x19\x3E"
                          "\x20\x81\x30\x0B\x30\x0F\x50\xF0\0\2\x60");
    buffer file = BYTES("MUS\x1A");
    put_le16(&file, events.size);
    put_le16(&file, 16);
    put_until(&file, 0, 16);
    return joined(file, events);
}

static buffer mus_as_midi(void) {
    return BYTES("\0\xC0\5\0\xB0\7\x7F\0\x99\x23\x7F\0\x9F\x3C\x20\x81\0\x8F\x3C\0\0\x9F\x3E\x20"
                 "\0\xE0\x40\x40\0\xB0\x7B\0\2");
}

TEST(mus_events_become_messages_at_the_chosen_speed) {
    expect_midi(run(mus_tune()), "song.mid", 140, mus_as_midi(), NO_TRACK);
    decode_case slow = {.name = "SONG", .bytes = mus_tune(), .options = "ticks=70"};
    expect_midi(decode_and_free(slow), "song.mid", 70, mus_as_midi(), NO_TRACK);
    expect_error(run(with_byte(mus_tune(), 6, 8)), STATUS_FAILED, RD_CORRUPT, "inside its header");
}

/* ---- All of them ---------------------------------------------------------------------------- */

typedef struct score {
    const char *format, *extension, *name;
    buffer bytes;
} score;

enum { SCORES = 4 };

static score make_score(int index) {
    switch (index) {
    case 0:
        return (score){"xmi", "xmi", "TUNE.XMI", xmi(xmi_tune())};
    case 1:
        return (score){"hmp", "hmp", "TUNE.HMP", hmp_tune(true)};
    case 2:
        return (score){"hmi", "hmi", "TUNE.HMI", hmi_tune()};
    default:
        return (score){"dmx-mus", "mus", "TUNE.MUS", mus_tune()};
    }
}

TEST(their_ends_are_known) {
    for (int i = 0; i < SCORES; i++) {
        expect_ends_checked((decode_case){.name = "SONG", .bytes = make_score(i).bytes});
    }
}

TEST(only_whole_scores_are_carved) {
    for (int i = 0; i < SCORES; i++) {
        score whole = make_score(i);
        expect_carved(cut_by(make_score(i).bytes, 10), whole.extension, 0);
        expect_carved_behind(make_score(i).bytes, whole.format, whole.extension);
        expect_carved(whole.bytes, whole.extension, whole.bytes.size);
    }
}

static buffer hmp_with_branch(void) {
    buffer file = hmp_tune(true);
    set_le32(&file, 32, file.size);
    return joined(joined(file, BYTES("\0\1")),
                  joined(with_byte(filled(1, 24), 7, 2), BYTES("\7d")));
}

static buffer hmi_with_name(void) {
    return followed_by(joined(hmi_tune(), BYTES("tune.mid")), 0, 8);
}

TEST(what_converters_put_behind_the_tracks_is_part_of_the_file) {
    expect_unread(run(hmp_with_branch()), 0, 0);
    expect_unread(run(hmi_with_name()), 0, 0);
}

CORPUS(scores) {
    add_seed(out, "hmp", "seeds/BRANCH.HMP", NULL, hmp_with_branch());
    add_seed(out, "hmi", "seeds/NAMED.HMI", NULL, hmi_with_name());
    for (int i = 0; i < SCORES; i++) {
        score whole = make_score(i);
        add_file(out, whole.format, whole.name, whole.bytes);
        add_seed(out, whole.format, rd_print("seeds/PLAY%s", whole.name).chars, "music=1",
                 make_score(i).bytes);
        add_seed(out, whole.format, rd_print("seeds/CUT%s", whole.name).chars, NULL,
                 cut_by(make_score(i).bytes, 10));
    }
    add_file(out, "xmi", "TUNES.XMI", xmi_list());
    add_seed(out, "xmi", "seeds/BARE.XMI", NULL, xmi_tune());
    add_seed(out, "xmi", "seeds/CHORD.XMI", NULL, endless_chord());
    add_seed(out, "hmp", "seeds/DELAY.HMP", NULL, hmp(false, BYTES("\0\0\0\0\0")));
    add_seed(out, "hmi", "seeds/DRIVER.HMI", NULL, hmi(BYTES("\0\xFE\x17")));
}
