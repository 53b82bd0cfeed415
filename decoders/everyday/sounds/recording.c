#include "sounds/recording.h"

#include "shared/sound.h"

/* Above this, a WAV's count of bytes a second overflows. */
enum { RATE_MAX = UINT32_MAX / 4 };

rd_reader sounds_take_what_is_there(rd_reader *in, uint64_t size) {
    rd_reader part = rd_take(in, rd_min(size, rd_left(in)));
    uint64_t lacking = size - rd_size(&part);
    if (lacking > 0 && rd_ok(in)) {
        rd_damage(in, RD_TRUNCATED, "the sound ends %llu byte%s early", (unsigned long long)lacking,
                  lacking == 1 ? "" : "s");
    }
    return part;
}

bool sounds_check_layout(const recording *sound) {
    if (sound->rate == 0 || sound->rate > RATE_MAX) {
        return rd_fail(&sound->data, RD_CORRUPT, "the sound has a sample rate of %u", sound->rate);
    }
    if (sound->channels == 0 || sound->channels > CHANNELS_MAX) {
        return rd_fail(&sound->data, RD_UNSUPPORTED, "sound with %u channels is not supported",
                       sound->channels);
    }
    return rd_ok(&sound->data);
}

bool sounds_begin(recording *sound, const char *codec, uint32_t bits) {
    if (!sounds_check_layout(sound)) {
        return false;
    }
    sound->codec = rd_print("%s", codec);
    sound->frame_size = sound->channels * bits / 8;
    rd_sound layout = {.rate = sound->rate, .channels = sound->channels, .bits = bits};
    rd_begin_sound(sound->data.job, layout, "sound.wav");
    return true;
}

void sounds_write(recording *sound, const void *frames, size_t count) {
    rd_write(sound->data.job, frames, count * sound->frame_size);
    sound->frames += count;
}

void sounds_mark_loop(const recording *sound, rd_node facts) {
    sound_put_loop(facts, sound->loop_start, rd_min(sound->loop_end, sound->frames));
}

void sounds_end(recording *sound) {
    rd_job *job = sound->data.job;
    if (sound->frames == 0) {
        rd_abandon(job);
        rd_fail(&sound->data, RD_CORRUPT, "the sound has no samples");
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_string(info, "codec", sound->codec.chars);
    rd_put_number(info, "rate", sound->rate);
    rd_put_number(info, "channels", sound->channels);
    rd_put_number(info, "frames", (int64_t)sound->frames);
    sounds_mark_loop(sound, info);
    rd_end(job);
    rd_save_facts(info, "info.json");
}

void sounds_save_pcm(recording *sound, pcm_coding coding) {
    if (coding.width == 0 || coding.width > PCM_WIDTH_MAX) {
        rd_fail(&sound->data, RD_UNSUPPORTED, "samples of %u bytes are not supported",
                coding.width);
        return;
    }
    if (sounds_begin(sound, pcm_name(coding).chars, pcm_bits(coding))) {
        sound->frames = rd_left(&sound->data) / coding.width / sound->channels;
        pcm_copy(&sound->data, coding, sound->frames * sound->channels);
        sounds_end(sound);
    }
}
