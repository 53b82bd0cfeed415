/* Frames PCM samples as a WAV file. The samples themselves go straight to the writer. */
#ifndef HOST_ENCODE_WAV_H
#define HOST_ENCODE_WAV_H

#include "protocol/writer.h"

enum { WAV_LOOPS_MAX = 256 };

/* RIFF sizes have 32 bits, and the header and the loops need their share. */
#define WAV_DATA_MAX (UINT32_MAX - 16 * RD_KIB)

typedef struct wav_loop {
    uint32_t start, end, plays;
} wav_loop;

typedef struct wav_encoder {
    rd_sound sound;
    size_t loop_count;
    wav_loop loops[WAV_LOOPS_MAX];
} wav_encoder;

void wav_begin(wav_encoder *wav, record_writer *out, const rd_sound *sound);
/* Empty loops, and those after the first WAV_LOOPS_MAX, are left out. */
void wav_add_loop(wav_encoder *wav, wav_loop loop);
void wav_end(wav_encoder *wav, record_writer *out, uint32_t data_size);

#endif
