#include "voc/recorder.h"

enum { WAVS_MAX = 999, SILENT_U8 = 0x80 };

static size_t frame_size(const rd_sound *layout) {
    return layout->channels * layout->bits / 8;
}

static rd_text wav_name(unsigned number) {
    return number == 1 ? rd_print("sound.wav") : rd_print("sound-%03u.wav", number);
}

void voc_close_wav(voc_recorder *recorder) {
    const rd_sound *layout = &recorder->wav_layout;
    if (layout->rate == 0) {
        return;
    }
    rd_end(recorder->in->job);
    rd_text name = wav_name(recorder->wav_count);
    rd_node sound = rd_put_record(recorder->sounds, NULL);
    rd_put_string(sound, "file", name.chars);
    rd_put_number(sound, "rate", layout->rate);
    rd_put_number(sound, "channels", layout->channels);
    rd_put_number(sound, "bits", layout->bits);
    rd_put_number(sound, "frames", (int64_t)(recorder->frames - recorder->wav_start));
    recorder->wav_layout.rate = 0;
}

static bool open_next_wav(voc_recorder *recorder) {
    if (recorder->wav_count == WAVS_MAX) {
        return rd_fail(recorder->in, RD_UNSUPPORTED,
                       "its rate or layout changes so often that it needs more than %d WAV files",
                       WAVS_MAX);
    }
    voc_close_wav(recorder);
    recorder->wav_layout = recorder->layout;
    recorder->wav_start = recorder->frames;
    rd_text name = wav_name(++recorder->wav_count);
    rd_begin_sound(recorder->in->job, recorder->layout, "%s", name.chars);
    return true;
}

/* Counts these frames, and sees to it that the open WAV is theirs. False if none may be written. */
static bool admit_frames(voc_recorder *recorder, uint64_t count) {
    bool fits = memcmp(&recorder->layout, &recorder->wav_layout, sizeof(rd_sound)) == 0;
    if (count == 0 || (!fits && !open_next_wav(recorder))) {
        return false;
    }
    recorder->frames += count;
    return true;
}

static void write_frames(voc_recorder *recorder, const uint8_t *frames, size_t size) {
    if (admit_frames(recorder, size / frame_size(&recorder->layout))) {
        rd_write(recorder->in->job, frames, size);
    }
}

void voc_set_layout(voc_recorder *recorder, rd_sound layout) {
    recorder->layout = layout;
    recorder->part_size = 0;
}

static void add_to_part_frame(voc_recorder *recorder, const uint8_t *bytes, size_t size) {
    memcpy(recorder->part_frame + recorder->part_size, bytes, size);
    recorder->part_size += size;
    if (recorder->part_size == frame_size(&recorder->layout)) {
        write_frames(recorder, recorder->part_frame, recorder->part_size);
        recorder->part_size = 0;
    }
}

void voc_record(voc_recorder *recorder, rd_span samples) {
    size_t frame = frame_size(&recorder->layout);
    size_t head = (size_t)rd_min((frame - recorder->part_size) % frame, samples.size);
    size_t tail = (samples.size - head) % frame;
    add_to_part_frame(recorder, samples.data, head);
    write_frames(recorder, samples.data + head, samples.size - head - tail);
    add_to_part_frame(recorder, samples.data + samples.size - tail, tail);
}

void voc_record_silence(voc_recorder *recorder, uint64_t frames) {
    const rd_sound *layout = &recorder->layout;
    if (admit_frames(recorder, frames)) {
        rd_fill(recorder->in->job, layout->bits == 8 ? SILENT_U8 : 0, frames * frame_size(layout));
    }
}

void voc_record_loop(voc_recorder *recorder, uint64_t start, uint32_t plays) {
    if (start >= recorder->wav_start && start < recorder->frames) {
        rd_loop(recorder->in->job, (uint32_t)(start - recorder->wav_start),
                (uint32_t)(recorder->frames - recorder->wav_start), plays);
    }
}
