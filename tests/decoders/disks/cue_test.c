#include "support/kit.h"

#define SECTOR ((size_t)2352)
#define ONE_TRACK "FILE A.BIN BINARY\nTRACK 01 AUDIO\nINDEX 01 00:00:00\n"
#define TRACKS \
    "  TRACK 01 MODE1/2352\r\n    INDEX 01 00:00:00\r\n" \
    "  TRACK 02 AUDIO\r\n    INDEX 00 00:00:01\r\n    INDEX 01 00:00:02\r\n" \
    "  TRACK 03 AUDIO\r\n    PREGAP 00:02:00\r\n    INDEX 01 00:00:03\r\n"

static const char *const first_lines[] = {
    "FILE \"A.BIN\" BINARY\r\n",         "\uFEFFfile a.bin binary\n",
    "FILE C:\\My discs\\A.BIN BINARY\n", "REM x\rFILE\t\"/rips/A.BIN\"\r",
    "FILE \"old name.bin\" BINARY\n",    "FILE A.BIN\n"};

static const struct {
    const char *rest;
    rd_error kind;
    const char *words;
} bad_sheets[] = {
    {"TRACK 01 AUDIO\n", RD_CORRUPT, "do not rise"},
    {"TRACK 02 VIDEO\n", RD_UNSUPPORTED, "VIDEO"},
    {"TRACK 02 AUDIO\n", RD_TRUNCATED, "INDEX 01"},
    {"TRACK 02 AUDIO\nINDEX 01 00:01\n", RD_CORRUPT, "mm:ss:ff"},
    {"INDEX 02 00:00:02\nTRACK 02 AUDIO\nINDEX 01 00:00:01\n", RD_CORRUPT, "lies before"},
};

static buffer bin(size_t size) {
    return art_tune_bytes(size, 0);
}

static buffer sheet_of(const char *first, const char *rest) {
    return joined(copy_of(first, strlen(first)), copy_of(rest, strlen(rest)));
}

static const harness_result *decode_sheet(const char *first, const char *rest, size_t bin_size) {
    return decode_and_free((decode_case){
        .name = "A.CUE", .bytes = sheet_of(first, rest), .companions = {{"A.BIN", bin(bin_size)}}});
}

static void expect_track(const harness_result *result, const char *name, size_t start, size_t end) {
    buffer whole = bin(4 * SECTOR);
    expect_bytes(result, name, whole.data + start, end - start);
    buffer_free(&whole);
}

TEST(audio_tracks_come_out_however_the_sheet_is_written) {
    for (size_t i = 0; i < RD_COUNT(first_lines); i++) {
        const harness_result *result = decode_sheet(first_lines[i], TRACKS, 4 * SECTOR);
        expect_ok(result, "cd-cue");
        expect_no_artifact(result, "track01.wav");
        expect_track(result, "track02.wav", 2 * SECTOR, 3 * SECTOR);
        expect_track(result, "track03.wav", 3 * SECTOR, 4 * SECTOR);
        expect_facts(result, "info.json",
                     "{'tracks':[{'number':1,'type':'MODE1/2352'},{'number':2},{'type':'AUDIO'}]}");
    }
}

TEST(sectors_of_other_sizes_are_counted) {
    const harness_result *result =
        decode_sheet("FILE A.BIN BINARY\nTRACK 1 MODE1/2048\nINDEX 1 0:0:0\n",
                     "TRACK 2 AUDIO\nINDEX 1 0:0:1\nTRACK 3 CDG\nINDEX 1 0:0:2\n", 4 * SECTOR);
    expect_track(result, "track02.wav", 2048, 2048 + SECTOR);
}

TEST(a_gap_may_lie_in_the_file_before) {
    const harness_result *result = decode_sheet(
        ONE_TRACK, "TRACK 02 AUDIO\nINDEX 00 00:00:01\nFILE B.WAV WAVE\nINDEX 01 00:00:00\n",
        4 * SECTOR);
    expect_ok(result, "cd-cue");
    expect_track(result, "track01.wav", 0, SECTOR);
    expect_no_artifact(result, "track02.wav");
}

TEST(motorola_samples_are_turned_round) {
    buffer turned = bin(SECTOR);
    for (size_t at = 0; at < SECTOR; at += 2) {
        set_le16(&turned, at, rd_be16(turned.data + at));
    }
    expect_bytes(decode_sheet("FILE A.BIN MOTOROLA\n", "TRACK 01 AUDIO\nINDEX 01 0:0:0", SECTOR),
                 "track01.wav", turned.data, turned.size);
    buffer_free(&turned);
}

TEST(a_cut_bin_keeps_what_is_there) {
    const harness_result *result = decode_sheet(first_lines[0], TRACKS, 2 * SECTOR + 10);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "before track 2");
    expect_bytes(result, "track02.wav", NULL, 8);
    expect_no_artifact(result, "track03.wav");
}

TEST(it_fails_without_its_bin) {
    expect_error(decode_named("A.CUE", BYTES(ONE_TRACK)), STATUS_FAILED, RD_MISSING_COMPANION,
                 "A.BIN");
}

TEST(a_track_whose_end_is_in_doubt_is_left_out) {
    for (size_t i = 0; i < RD_COUNT(bad_sheets); i++) {
        expect_error(decode_sheet(ONE_TRACK, bad_sheets[i].rest, 4 * SECTOR), STATUS_FAILED,
                     bad_sheets[i].kind, bad_sheets[i].words);
    }
}

TEST(any_bytes_may_stand_in_a_type) {
    expect_ok(decode_sheet("FILE A.BIN\n", "TRACK 01 M\xFF/2352\nINDEX 01 00:00:00\n", SECTOR),
              "cd-cue");
    buffer sheet = BYTES("FILE A.BIN\nTRACK 01 AUDIO\nINDEX 01 00:00:00\nFILE B BINARY\0\0x\n");
    expect_ok(decode_and_free((decode_case){
                  .name = "A.CUE", .bytes = sheet, .companions = {{"A.BIN", bin(SECTOR)}}}),
              "cd-cue");
}

TEST(other_text_is_just_text) {
    expect_ok(decode_named("A.CUE", BYTES("TRACK 01 AUDIO\nFILE A.BIN\nTrack the ball\n")),
              "dos-text");
}

static void add_sheet(corpus *out, const char *first, const char *rest, size_t number) {
    add_seed(out, "cd-cue", rd_print("seeds/cue/%u.CUE", (unsigned)number).chars, NULL,
             sheet_of(first, rest));
}

CORPUS(cue) {
    add_file(out, "cd-cue", "cd/A.CUE", sheet_of(first_lines[0], TRACKS));
    add_file(out, NULL, "cd/A.BIN", bin(4 * SECTOR));
    add_seed(out, NULL, "seeds/cue/A.BIN", NULL, bin(2 * SECTOR + 10));
    size_t count = 0;
    for (size_t i = 0; i < RD_COUNT(first_lines); i++) {
        add_sheet(out, first_lines[i], TRACKS, count++);
    }
    for (size_t i = 0; i < RD_COUNT(bad_sheets); i++) {
        add_sheet(out, ONE_TRACK, bad_sheets[i].rest, count++);
    }
    add_sheet(out, "FILE A.BIN MOTOROLA\n" TRACKS, "TRACK 4 CDG\nTRACK 5 AUDIO\n", count++);
    add_sheet(out, "FILE B.WAV WAVE\nTRACK 1 AUDIO\nTRACK 2 AUDIO\n", "INDEX 1 0:0:0", count++);
    add_sheet(out, "INDEX 01 00:00:00\n", ONE_TRACK, count);
}
