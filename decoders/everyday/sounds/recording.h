/* One sound on its way into a WAV, and what is said of it afterwards. */
#ifndef DECODERS_SOUNDS_RECORDING_H
#define DECODERS_SOUNDS_RECORDING_H

#include "shared/pcm.h"

#define RECORDING_ARTIFACTS "sound.wav, info.json"

enum { CHANNELS_MAX = 2 };

typedef struct recording {
    rd_reader data;
    uint32_t rate, channels;
    uint64_t loop_start, loop_end; /* in frames; may be empty, or pass the sound's end */

    /* Set as it is written. */
    rd_text codec;
    uint32_t frame_size;
    uint64_t frames;
} recording;

/* Takes so many bytes, or else all that are left and reports the cut as damage. */
rd_reader sounds_take_what_is_there(rd_reader *in, uint64_t size);

/* Fails the data unless a WAV can have this rate and these channels. */
bool sounds_check_layout(const recording *sound);

/* Opens sound.wav, unless the layout is impossible. */
bool sounds_begin(recording *sound, const char *codec, uint32_t bits);

void sounds_write(recording *sound, const void *frames, size_t count);

/* Cuts the loop to the frames written, and marks it in the open WAV and under "loop". */
void sounds_mark_loop(const recording *sound, rd_node facts);

/* Closes sound.wav and writes info.json. A sound without a frame fails. */
void sounds_end(recording *sound);

/* From sounds_begin to sounds_end, for data that is all of this coding. */
void sounds_save_pcm(recording *sound, pcm_coding coding);

#endif
