/* The sampled sound of DOS games: 8 bits, one channel. */
#ifndef DECODERS_SHARED_SOUND_H
#define DECODERS_SHARED_SOUND_H

#include <retrodec/plugin.h>

/* What makes a Creative Voice File of its blocks. */
#define SOUND_VOC_HEADER "Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11"

/* What parts a signed sample from an unsigned one, and so also the unsigned level of silence. */
enum { SAMPLE_SIGN_BIT = 0x80 };

static inline rd_sound sound_mono8(uint32_t rate) {
    return (rd_sound){.rate = rate, .channels = 1, .bits = 8};
}

/* A Sound Blaster's time constant is 256 less the microseconds of a sample. */
static inline uint32_t sound_blaster_rate(uint8_t time_constant) {
    return 1000000 / (256U - time_constant);
}

/* Writes the rest of a reader into the open sound, turning signed samples into unsigned ones. */
static inline void sound_copy_signed(rd_reader *in) {
    uint8_t samples[8192];
    while (rd_more(in)) {
        rd_span chunk = rd_chunk(in, sizeof samples);
        for (size_t i = 0; i < chunk.size; i++) {
            samples[i] = chunk.data[i] ^ SAMPLE_SIGN_BIT;
        }
        rd_write(in->job, samples, chunk.size);
    }
}

/* Marks frames [start, end) of the open sound as an endless loop, and puts them as `loop`. That is
 * null if there are none. */
static inline void sound_put_loop(rd_node facts, uint64_t start, uint64_t end) {
    if (start >= end) {
        rd_put_null(facts, "loop");
        return;
    }
    rd_loop(facts.job, (uint32_t)start, (uint32_t)end, 0);
    rd_node loop = rd_put_list(facts, "loop");
    rd_put_number(loop, NULL, (int64_t)start);
    rd_put_number(loop, NULL, (int64_t)end);
}

#endif
