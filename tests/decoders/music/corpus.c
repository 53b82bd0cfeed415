#include "support/corpus.h"

#include "encoders/music/psm.h"
#include "support/art.h"
#include "support/variants.h"

enum { QUARTER = 48, EIGHTH = QUARTER / 2, LOWEST_NOTE = 60, LOUDNESS = 96 };

/* A letter is an eighth note, in semitones above `a`; a dot holds it. */
static const char melody[] = "a.e.h.m.j.h.e...f.j.h.e.c.e.a...";
static const char bass_line[] = "a...h...f...a...f...a...h...a...";

static void play(event_writer *out, unsigned channel, const char *notes, unsigned lowest) {
    while (*notes != '\0') {
        unsigned note = lowest + (unsigned)(*notes - 'a');
        size_t length = 1 + strspn(notes + 1, ".");
        music_put_message(out, 0, MIDI_NOTE_ON | channel, note, LOUDNESS);
        music_put_message(out, (uint32_t)length * EIGHTH, MIDI_NOTE_ON | channel, note, 0);
        notes += length;
    }
}

static buffer voice(const char *name, unsigned channel, unsigned program, const char *notes) {
    event_writer out = {0};
    music_put_meta(&out, 0, META_TRACK_NAME, name, strlen(name));
    music_put_message(&out, 0, MIDI_PROGRAM | channel, program, 0);
    play(&out, channel, notes, LOWEST_NOTE - 24 * channel);
    return music_end_events(&out, 0);
}

static buffer duet(void) {
    enum { FLUTE = 73, PLUCKED_BASS = 32 };
    event_writer conductor = {0};
    put_bytes(&conductor.bytes, RD_LITERAL("\0\xF0\5\x7E\x7F\x09\1\xF7")); /* General MIDI on */
    for (uint32_t bar = 0; bar < 4; bar++) {
        music_put_tempo(&conductor, bar > 0 ? 4 * QUARTER : 0, 500000 + 10000 * bar * bar);
    }
    buffer file = music_begin_midi(1, 3, QUARTER);
    music_put_track(&file, music_end_events(&conductor, 0));
    music_put_track(&file, voice("Flute", 0, FLUTE, melody));
    music_put_track(&file, voice("Bass", 1, PLUCKED_BASS, bass_line));
    return file;
}

static buffer solo(bool is_version_1_0) {
    enum { RHYTHM_MODE = 0x67 };
    event_writer out = {0};
    music_put_message(&out, 0, MIDI_CONTROLLER, RHYTHM_MODE, is_version_1_0);
    music_put_message(&out, 0, MIDI_PROGRAM, 0, 0);
    play(&out, 0, melody, LOWEST_NOTE);
    cmf_settings settings = {is_version_1_0, QUARTER, 2 * QUARTER, "Over the Hills", "retrodec"};
    return music_make_cmf(settings, music_end_events(&out, QUARTER));
}

static psm_song module_of(const uint8_t *tune, size_t length) {
    return (psm_song){
        .title = "Over the Hills",
        .speed = 6,
        .tempo = 125,
        .orders = "0102",
        .patterns = {melody, bass_line, "v.!.@..>"},
        .samples = {{1, 0, 64, 8448, "Chime", {tune, length / 4}, 0, 0},
                    {3, PSM_LOOPS, 48, 11025, "Tune", {tune, length}, 0, UINT32_MAX}}};
}

static void add_midi_seeds(corpus *out) {
    const struct {
        const char *path;
        buffer file;
    } seeds[] = {
        {"smpte.mid", music_one_track(0xE728, BYTES(A_NOTE "\x60\xF7\1x" THE_END))},
        {"no-division.mid", music_one_track(0, BYTES(THE_END))},
        {"no-status.mid", music_one_track(QUARTER, BYTES("\0\x3C\x40"))},
        {"bad-status.mid", music_one_track(QUARTER, BYTES(A_NOTE "\0\xF4"))},
        {"long-delay.mid", music_one_track(QUARTER, BYTES("\x80" LONGEST_DELAY))},
        {"short-track.mid", joined(music_one_track(QUARTER, BYTES(A_NOTE)), BYTES(THE_END))},
        {"no-tracks.mid", music_begin_midi(0, 0, QUARTER)},
        {"alien-chunk.mid", joined(music_begin_midi(1, 2, QUARTER), BYTES("XFIH\0\0\0\0"))},
        {"short-header.mid", BYTES("MThd\0\0\0\4\0\0\0\1")},
        {"cut.mid", cut_by(duet(), 9)},
        {"twice.mid", joined(duet(), duet())},
        {"no-data.rmi", BYTES("RIFF\4\0\0\0RMID")},
        {"wave.rmi", BYTES("RIFF\4\0\0\0WAVE")},
    };
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        add_seed(out, "midi", seeds[i].path, NULL, seeds[i].file);
    }
}

static void add_cmf_seeds(corpus *out) {
    const struct {
        const char *path;
        buffer file;
    } seeds[] = {
        {"version-1.0.cmf", solo(true)},
        {"other-version.cmf", with_le16(solo(false), CMF_VERSION_AT, 0xFFFF)},
        {"no-signature.cmf", with_le16(solo(false), 0, 0)},
        {"many-instruments.cmf", with_le16(solo(false), CMF_INSTRUMENT_COUNT_AT, 999)},
        {"cut.cmf", cut_by(solo(false), 9)},
        {"twice.cmf", joined(solo(false), solo(true))},
        {"no-speed.cmf", music_make_cmf((cmf_settings){0}, BYTES(THE_END))},
        {"no-events.cmf", music_make_cmf((cmf_settings){.ticks_per_second = 1}, (buffer){0})},
        {"long-pause.cmf", music_make_cmf((cmf_settings){.ticks_per_second = 1},
                                          BYTES(LONGEST_DELAY "\xF0\0\1\xFF\x2F\0"))},
    };
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        add_seed(out, "cmf", seeds[i].path, NULL, seeds[i].file);
    }
}

static buffer masi_of(const char *tag, buffer body) {
    buffer file = music_begin_masi();
    music_put_chunk(&file, tag, body);
    return file;
}

static buffer long_title(void) {
    buffer title = BYTES("\0 ");
    put_fill(&title, 'a', 300);
    return title;
}

static void add_psm_seeds(corpus *out, const uint8_t *tune) {
    enum { LENGTH = 72, LAST_CHUNK_SIZE = 8 + MASI_SAMPLE_HEADER_SIZE + LENGTH };
    const psm_song song = module_of(tune, LENGTH);
    psm_song odd = song;
    odd.samples[0].flags = PSM_PLAIN | PSM_UNSIGNED;
    odd.samples[0].rate = 0;
    odd.samples[1].flags = PSM_16_BIT;
    odd.samples[2] = odd.samples[0];
    const struct {
        const char *path;
        buffer file;
    } seeds[] = {
        {"odd-samples.psm", music_make_psm16(&odd)},
        {"cut-old.psm", cut_by(music_make_psm16(&song), 9)},
        {"cut.psm", cut_by(music_make_masi(&song), 9)},
        {"cut-between-chunks.psm", cut_by(music_make_masi(&song), LAST_CHUNK_SIZE)},
        {"twice.psm", joined(music_make_masi(&song), music_make_masi(&song))},
        {"no-signature.psm", with_le16(music_begin_masi(), 0, 0)},
        {"no-form.psm", with_le16(music_begin_masi(), 8, 0)},
        {"no-tag.psm", masi_of("\1\2\3\4", (buffer){0})},
        {"long-title.psm", masi_of("TITL", long_title())},
        {"padded.psm", joined(masi_of("NOTE", (buffer){0}), BYTES("\x1A\x1A"))},
        {"sinaria.psm", masi_of("PBOD", BYTES("sizePATT0   \0\0"))},
        {"bad-id.psm", masi_of("PBOD", BYTES("sizeP1x \0\0"))},
        {"short-row.psm", masi_of("PBOD", BYTES("sizeP123\1\0\1\0"))},
        {"no-orders.psm", masi_of("SONG", BYTES("MAINSONG \1\4"))},
        {"bad-opcode.psm", masi_of("SONG", music_masi_song(BYTES("\0\0\1P10 \7\3\x63")))},
    };
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        add_seed(out, "psm", seeds[i].path, NULL, seeds[i].file);
    }
}

CORPUS(music) {
    uint8_t tune[4096];
    art_tune(tune, sizeof tune, 0);
    const psm_song song = module_of(tune, sizeof tune);
    add_file(out, "midi", "HILLS.MID", duet());
    add_file(out, "midi", "HILLS.RMI", music_wrap_in_riff(duet()));
    add_file(out, "cmf", "HILLS.CMF", solo(false));
    add_file(out, "psm", "HILLS.PSM", music_make_masi(&song));
    add_file(out, "psm", "HILLS16.PSM", music_make_psm16(&song));
    add_midi_seeds(out);
    add_cmf_seeds(out);
    add_psm_seeds(out, tune);
}
