#include "encode/wav.h"

#include <retrodec/bytes.h>

enum {
    CHUNK_HEADER_SIZE = 8,
    FORMAT_SIZE = 16,
    FORMAT_PCM = 1,
    SAMPLER_SIZE = 36,
    SAMPLER_LOOP_SIZE = 24,
    MIDDLE_C = 60,
    NANOSECONDS = 1000000000
};

#define TAG(text) rd_le32((const uint8_t *)(text))

typedef struct wav_header {
    uint8_t bytes[44];
} wav_header;

static void put_words(uint8_t *target, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++) {
        target[i] = (uint8_t)(words[i / 4] >> (8 * (i % 4)));
    }
}

static wav_header make_header(const rd_sound *sound, uint32_t data_size, uint32_t file_size) {
    uint32_t frame_size = sound->channels * sound->bits / 8;
    const uint32_t words[] = {
        TAG("RIFF"),
        file_size - CHUNK_HEADER_SIZE,
        TAG("WAVE"),
        TAG("fmt "),
        FORMAT_SIZE,
        FORMAT_PCM | sound->channels << 16,
        sound->rate,
        (uint32_t)rd_min((uint64_t)sound->rate * frame_size, UINT32_MAX),
        frame_size | sound->bits << 16,
        TAG("data"),
        data_size,
    };
    wav_header header;
    put_words(header.bytes, words, RD_COUNT(words));
    return header;
}

void wav_begin(wav_encoder *wav, record_writer *out, const rd_sound *sound) {
    wav->sound = *sound;
    wav->loop_count = 0;
    wav_header header = make_header(sound, 0, sizeof header.bytes);
    writer_data(out, header.bytes, sizeof header.bytes);
}

void wav_add_loop(wav_encoder *wav, wav_loop loop) {
    if (loop.start < loop.end && wav->loop_count < WAV_LOOPS_MAX) {
        wav->loops[wav->loop_count++] = loop;
    }
}

static void write_sampler(const wav_encoder *wav, record_writer *out) {
    enum { ID, SIZE, PERIOD = 4, UNITY_NOTE, LOOP_COUNT = 9, WORDS = 11 };
    enum { CUE, FIRST_FRAME = 2, LAST_FRAME, PLAYS = 5, LOOP_WORDS };
    uint32_t count = (uint32_t)wav->loop_count;
    const uint32_t head[WORDS] = {[ID] = TAG("smpl"),
                                  [SIZE] = SAMPLER_SIZE + count * SAMPLER_LOOP_SIZE,
                                  [PERIOD] = NANOSECONDS / wav->sound.rate,
                                  [UNITY_NOTE] = MIDDLE_C,
                                  [LOOP_COUNT] = count};
    uint8_t bytes[sizeof head];
    put_words(bytes, head, WORDS);
    writer_data(out, bytes, sizeof head);
    for (uint32_t i = 0; i < count; i++) {
        const wav_loop *loop = &wav->loops[i];
        const uint32_t words[LOOP_WORDS] = {[CUE] = i,
                                            [FIRST_FRAME] = loop->start,
                                            [LAST_FRAME] = loop->end - 1,
                                            [PLAYS] = loop->plays};
        put_words(bytes, words, LOOP_WORDS);
        writer_data(out, bytes, sizeof words);
    }
}

void wav_end(wav_encoder *wav, record_writer *out, uint32_t data_size) {
    const uint8_t padding = 0;
    writer_data(out, &padding, data_size % 2);
    if (wav->loop_count > 0) {
        write_sampler(wav, out);
    }
    wav_header header = make_header(&wav->sound, data_size, (uint32_t)out->artifact_size);
    writer_patch(out, 0, header.bytes, sizeof header.bytes);
}
