/* WAV, as games wrote it: a format chunk, the data, and perhaps a sampler's loop. */
#include "sounds/form.h"
#include "sounds/wav_adpcm.h"

enum { SAMPLER = FORM_OPTIONAL };
static const form_kind wave = {.is_riff = true, .tags = {"data", "fmt ", "smpl"}};

enum { PCM = 1, MS_ADPCM = 2, ALAW = 6, MULAW = 7, IMA_ADPCM = 0x11, EXTENSIBLE = 0xFFFE };
enum { BLOCK_SIZE_AT = 12, PREDICTORS_AT = 20, TRUE_CODEC_AT = 24 };
enum { LOOP_COUNT_AT = 28, FIRST_LOOP_AT = 44, LOOP_FIELDS_END = 52 };

static void read_loop(recording *sound, rd_reader *sampler) {
    if (rd_size(sampler) < LOOP_FIELDS_END) {
        return;
    }
    rd_seek(sampler, LOOP_COUNT_AT);
    if (rd_u32le(sampler) > 0) {
        rd_seek(sampler, FIRST_LOOP_AT);
        sound->loop_start = rd_u32le(sampler);
        sound->loop_end = (uint64_t)rd_u32le(sampler) + 1;
    }
}

static void save_sound(recording *sound, rd_reader *format) {
    unsigned codec = rd_u16le(format);
    sound->channels = rd_u16le(format);
    sound->rate = rd_u32le(format);
    rd_seek(format, BLOCK_SIZE_AT);
    size_t block_size = rd_u16le(format);
    unsigned width = (unsigned)rd_groups(rd_u16le(format), 8);
    if (codec == EXTENSIBLE) {
        rd_seek(format, TRUE_CODEC_AT);
        codec = rd_u16le(format);
    }
    if (codec == PCM) {
        sounds_save_pcm(sound, (pcm_coding){.width = width, .is_signed = width > 1});
    } else if (codec == ALAW || codec == MULAW) {
        sounds_save_pcm(sound, pcm_by_law(codec == ALAW ? &g711_alaw : &g711_mulaw));
    } else if (codec == IMA_ADPCM) {
        sounds_save_ima(sound, block_size);
    } else if (codec == MS_ADPCM) {
        rd_seek(format, PREDICTORS_AT);
        sounds_save_ms_adpcm(sound, block_size, format);
    } else {
        rd_fail(format, RD_UNSUPPORTED, "WAV codec 0x%04x is not supported", codec);
    }
}

static void decode(rd_job *job) {
    sound_form form;
    if (sounds_read_form(job, &wave, &form)) {
        recording sound = {.data = form.chunks[FORM_DATA]};
        read_loop(&sound, &form.chunks[SAMPLER]);
        save_sound(&sound, &form.chunks[FORM_HEADER]);
    }
}

/* Not the highest grade, which is left to the banks of sounds that start with a WAV. */
static rd_grade probe(const rd_glimpse *file) {
    return form_has_type(file, "RIFF", "WAVE") ? RD_BY_STRUCTURE : RD_NO;
}

RD_FORMAT(sounds_wav_format, .id = "wav",
          .description = "WAV sound: PCM, A-law, mu-law, IMA and Microsoft ADPCM",
          .recognition = "starts with RIFF, and has WAVE at 8", .artifacts = RECORDING_ARTIFACTS,
          .memory = WAV_ADPCM_MEMORY, .probe = probe, .decode = decode);
