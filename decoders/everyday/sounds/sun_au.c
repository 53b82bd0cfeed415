/* The sound file of Sun and NeXT: six big-endian numbers, a comment, and the samples. */
#include "sounds/recording.h"

#define SIGNATURE ".snd"

enum { HEADER_SIZE = 24 };
enum { MULAW = 1, LINEAR_8 = 2, LINEAR_32 = 5, ALAW = 27 };

static void save_sound(recording *sound, uint32_t codec) {
    if (codec >= LINEAR_8 && codec <= LINEAR_32) {
        unsigned width = codec - LINEAR_8 + 1;
        sounds_save_pcm(sound, (pcm_coding){width, .is_signed = true, .is_big_endian = true});
    } else if (codec == ALAW || codec == MULAW) {
        sounds_save_pcm(sound, pcm_by_law(codec == ALAW ? &g711_alaw : &g711_mulaw));
    } else {
        rd_fail(&sound->data, RD_UNSUPPORTED, "AU codec %u is not supported", codec);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
    }
    uint32_t offset = rd_u32be(&in);
    uint32_t size = rd_u32be(&in);
    uint32_t codec = rd_u32be(&in);
    recording sound = {.rate = rd_u32be(&in)};
    sound.channels = rd_u32be(&in);
    if (offset < HEADER_SIZE) {
        rd_fail(&in, RD_CORRUPT, "its samples start inside its header");
    }
    rd_seek(&in, offset);
    bool is_blank = size == 0 || size == UINT32_MAX;
    sound.data = sounds_take_what_is_there(&in, is_blank ? rd_left(&in) : size);
    rd_extent(job, rd_tell(&in));
    save_sound(&sound, codec);
}

static rd_grade probe(const rd_glimpse *file) {
    /* The offset's top byte tells a sound from a text that starts with an extension. */
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE "\0")) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(sounds_sun_au_format, .id = "sun-au",
          .description = "Sun and NeXT AU sound: PCM, A-law and mu-law",
          .recognition = "starts with " SIGNATURE, .artifacts = RECORDING_ARTIFACTS, .probe = probe,
          .decode = decode);
