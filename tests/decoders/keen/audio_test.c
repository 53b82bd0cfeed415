#include "id_files.h"

enum { SOUNDS = 5, SPEAKER_HEADER = 6, ADLIB_HEADER = 23, TICK = 315, STALE = 0x7000 };

/* A tick of silence and two of a tone; the last effect is empty. */
static buffer effect(size_t header, unsigned number) {
    buffer out = filled(0, header);
    if (number + 1 < SOUNDS) {
        set_le32(&out, 0, 3);
        put_u8(&out, 0);
        put_fill(&out, 20 + number, 2);
    }
    return followed_by(out, 0, 1);
}

/* An instrument and a rising scale on the first channel. */
static buffer song(void) {
    static const uint8_t instrument[][2] = {{0x20, 0x01}, {0x40, 0x10}, {0x60, 0xF0}, {0x80, 0x77},
                                            {0x23, 0x01}, {0x43, 0x00}, {0x63, 0xF0}, {0x83, 0x77}};
    buffer out = filled(0, 6);
    for (size_t i = 0; i < RD_COUNT(instrument); i++) {
        put_bytes(&out, instrument[i], 2);
        put_le16(&out, 0);
    }
    for (unsigned note = 0; note < 8; note++) {
        put_le32(&out, 0xA0U | (0x57 + 20 * note) << 8);
        put_le32(&out, 0xB0 | 0x31 << 8 | 100 << 16);
        put_le32(&out, 0xB0 | 0x11 << 8 | 10 << 16);
    }
    return with_le16(out, 0, (uint16_t)(out.size - 2));
}

static buffer as_it_is(buffer bytes) {
    return bytes;
}

static id_file audio(buffer (*store)(buffer), buffer tune) {
    id_file file = {.width = 4};
    for (unsigned i = 0; i < 2 * SOUNDS; i++) {
        id_add_chunk(&file, store(effect(i < SOUNDS ? SPEAKER_HEADER : ADLIB_HEADER, i % SOUNDS)));
    }
    for (unsigned i = 1; i < SOUNDS; i++) {
        put_le32(&file.head, store == as_it_is ? file.data.size : STALE);
    }
    id_add_chunk(&file, BYTES("!ID!"));
    id_add_chunk(&file, store(filled(0, 88)));
    id_add_chunk(&file, store(tune));
    return id_finished(file);
}

static decode_case plain(buffer tune) {
    id_file file = audio(as_it_is, tune);
    return (decode_case){
        .name = "AUDIOT.WL1", .bytes = file.data, .companions = {{"AUDIOHED.WL1", file.head}}};
}

static decode_case packed(void) {
    id_file file = audio(id_sized, song());
    return (decode_case){
        .name = "AUDIO.CK5",
        .bytes = file.data,
        .companions = {{"KEEN5E.EXE", id_program(joined(id_dictionary(0), file.head))}}};
}

static decode_case dreams(void) {
    id_file file = audio(id_sized, song());
    return (decode_case){
        .name = "KDREAMS.AUD",
        .bytes = file.data,
        .companions = {{"AUDIOHHD.KDR", file.head}, {"AUDIODCT.KDR", id_dictionary(0)}}};
}

static void expect_audio(const harness_result *result, const char *song_name) {
    expect_ok(result, "id-audio");
    expect_facts(result, "info.json", "{'sound_count': 5, 'song_count': 2}");
    buffer wave = filled(128, TICK);
    for (uint64_t i = 0; i < (uint64_t)2 * TICK; i++) {
        put_u8(&wave, i * 1193182 / ((uint64_t)22050 * 60 * 21) % 2 == 0 ? 160 : 96);
    }
    buffer adlib = cut_by(effect(ADLIB_HEADER, 2), 1);
    buffer tune = song();
    expect_bytes(result, "speaker/001.wav", wave.data, wave.size);
    expect_bytes(result, "adlib/002.bin", adlib.data, adlib.size);
    expect_bytes(result, song_name, tune.data, tune.size);
    expect_no_artifact(result, "speaker/004.wav");
    expect_no_artifact(result, "adlib/004.bin");
    expect_no_artifact(result, "unused/004.bin");
    buffer_free(&wave);
    buffer_free(&adlib);
    buffer_free(&tune);
}

TEST(effects_and_songs_come_out) {
    expect_audio(decode_and_free(plain(song())), "music/001.wlf");
}

TEST(stale_offsets_do_not_hide_a_head) {
    expect_audio(decode_and_free(packed()), "music/001.imf");
    expect_audio(decode_and_free(dreams()), "music/001.imf");
}

TEST(another_games_audio_file_is_left_alone) {
    expect_unknown(decode_named("AUDIO.XYZ", effect(SPEAKER_HEADER, 0)));
}

TEST(the_end_of_audio_is_known) {
    expect_ends_checked(plain(song()));
}

static id_flaw flaw(unsigned number) {
    decode_case files = plain(number == 0 ? cut_by(song(), 4) : song());
    switch (number) {
    case 0:
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "a song is longer"};
    case 1:
        files.bytes.data[0] = 99;
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "effect is longer"};
    case 2:
        files.companions[0].name = "AUDIOHED.WL6";
        return (id_flaw){files, STATUS_FAILED, RD_MISSING_COMPANION, "AUDIOHED.WL1"};
    case 3:
        files.companions[0].bytes.size = 12;
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "three equal sets"};
    case 4:
        files.companions[0].bytes.data[0] = 1;
        return (id_flaw){files, STATUS_FAILED, RD_MISSING_COMPANION, "damaged"};
    default:
        return (id_flaw){.files = files};
    }
}

TEST(flaws_of_audio_are_named) {
    id_expect_flaws(flaw);
}

CORPUS(audio) {
    id_add_case(out, "id-audio", "wolf", plain(song()));
    id_add_case(out, "id-audio", "program", packed());
    id_add_seed(out, "id-audio", "dreams", dreams());
    id_add_flaws(out, "id-audio", flaw);
}
