/* AUDIO and AUDIOT: each sound effect for the speaker, each for the AdLib card, as many chunks that
 * the games leave unused, and then the songs. No count is stored. */
#include "keen/speaker.h"
#include "keen/tables/tables.h"

enum {
    SPEAKER_HEADER = 6, /* the length and the priority */
    ADLIB_HEADER = 23,  /* and then an instrument and an octave */
    DIVISOR_STEP = 60,
    TICK_SAMPLES = KEEN_SPEAKER_RATE / 140,
    SONG_HEADER = 2,
    EFFECT_KINDS = 3
};

typedef struct audio_file {
    keen_chunks *chunks;
    bool is_plain;
    uint32_t sound_count; /* 0 until the first AdLib effect is met */
} audio_file;

static bool is_plain_name(const char *name) {
    return rd_name_matches(name, "AUDIOT.*");
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_named = is_plain_name(file->name) || rd_name_matches(file->name, "KDREAMS.AUD") ||
                    (rd_name_matches(file->name, "AUDIO.*") && keen_game_of(file->name) != NULL);
    return is_named && keen_starts_with_size(file) ? RD_BY_NAME : RD_NO;
}

/* Whether an effect has all its ticks behind a header of this size. */
static bool holds_effect(keen_block effect, size_t header) {
    return effect.size >= header && rd_le32(effect.data) <= effect.size - header;
}

/* The number of ticks, which is 0 for an empty effect and for a damaged one. */
static uint32_t count_ticks(const rd_reader *in, keen_block effect, size_t header) {
    if (holds_effect(effect, header)) {
        return rd_le32(effect.data);
    }
    if (effect.size < sizeof(uint32_t) || rd_le32(effect.data) != 0) {
        rd_fail(in, RD_CORRUPT, "a sound effect is longer than its chunk");
    }
    return 0;
}

static void save_speaker_effect(const rd_reader *in, keen_block effect, uint32_t number) {
    uint32_t ticks = count_ticks(in, effect, SPEAKER_HEADER);
    if (ticks == 0) {
        return;
    }
    rd_text name = rd_print("speaker/%03u.wav", number);
    keen_speaker speaker = keen_speaker_begin(in->job, TICK_SAMPLES, name.chars);
    for (uint32_t i = 0; i < ticks && rd_ok(in); i++) {
        keen_speaker_tick(&speaker, (uint16_t)(DIVISOR_STEP * effect.data[SPEAKER_HEADER + i]));
    }
    rd_end(in->job);
}

static void save_adlib_effect(const rd_reader *in, keen_block effect, uint32_t number) {
    uint32_t ticks = count_ticks(in, effect, ADLIB_HEADER);
    if (ticks > 0) {
        rd_save_data(in->job, effect.data, ADLIB_HEADER + ticks, "adlib/%03u.bin", number);
    }
}

/* Only its extension tells a player the rate of a song: 560 Hz, or 700 Hz since Wolfenstein. */
static void save_song(const audio_file *audio, keen_block song, uint32_t number) {
    const rd_reader *in = &audio->chunks->file;
    if (song.size < SONG_HEADER || rd_le16(song.data) > song.size - SONG_HEADER) {
        rd_fail(in, RD_CORRUPT, "a song is longer than its chunk");
        return;
    }
    rd_text name = rd_print("music/%03u.%s", number, audio->is_plain ? "wlf" : "imf");
    rd_member member = {
        .artifact = name.chars, .index = number, .size = song.size, .format = "adlib-music"};
    if (rd_le16(song.data) > 0 && rd_open_member(in->job, member)) {
        rd_write(in->job, song.data, song.size);
        rd_end(in->job);
    }
}

static void save_chunk(audio_file *audio, keen_block block, uint32_t number) {
    const rd_reader *in = &audio->chunks->file;
    if (audio->sound_count == 0 && holds_effect(block, ADLIB_HEADER)) {
        audio->sound_count = number;
    }
    uint32_t sounds = audio->sound_count;
    if (sounds == 0) {
        save_speaker_effect(in, block, number);
    } else if (number < 2 * sounds) {
        save_adlib_effect(in, block, number - sounds);
    } else if (number < EFFECT_KINDS * sounds) {
        rd_save_data(in->job, block.data, block.size, "unused/%03u.bin", number - 2 * sounds);
    } else {
        save_song(audio, block, number - EFFECT_KINDS * sounds);
    }
}

static void save_info(const audio_file *audio) {
    const keen_chunks *chunks = audio->chunks;
    uint32_t effects = EFFECT_KINDS * audio->sound_count;
    if (effects == 0 || effects > chunks->count) {
        rd_damage(&chunks->file, RD_CORRUPT, "its chunks are not three equal sets of effects");
        return;
    }
    rd_node info = rd_facts(chunks->file.job);
    rd_put_number(info, "sound_count", audio->sound_count);
    rd_put_number(info, "song_count", chunks->count - effects);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    audio_file audio = {.is_plain = is_plain_name(rd_name(job))};
    keen_table_names names = {.heads = {"AUDIOHED", "AUDIOHHD"}, .is_audio = true};
    if (!audio.is_plain) {
        names.dictionary = "AUDIODCT";
        names.exe = &job->options[KEEN_EXE_ALONE];
    }
    audio.chunks = keen_open_chunks(&in, names, NULL);
    if (audio.chunks == NULL) {
        return;
    }
    for (uint32_t i = 0; i < audio.chunks->count; i++) {
        keen_block block =
            audio.is_plain ? keen_chunk_plain(audio.chunks, i) : keen_chunk_sized(audio.chunks, i);
        if (block.data != NULL) {
            save_chunk(&audio, block, i);
        }
        keen_chunk_done(audio.chunks, i, block);
    }
    save_info(&audio);
    rd_extent(job, rd_min(audio.chunks->end, rd_size(&in)));
}

RD_FORMAT(keen_audio_format, .id = "id-audio", .flags = RD_HAS_MEMBERS,
          .description = "Commander Keen, Catacomb and Wolfenstein sound effects and songs",
          .recognition = "the name AUDIOT.* or KDREAMS.AUD, or AUDIO with a known game's "
                         "extension, and a size at its start",
          .artifacts = "speaker/NNN.wav, adlib/NNN.bin, music/NNN.imf or .wlf, info.json",
          RD_OPTIONS(keen_exe_options), .memory = KEEN_MEMORY, .probe = probe, .decode = decode);
