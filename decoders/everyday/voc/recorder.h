/* Writes samples as a series of WAVs. A new one begins when frames come in another layout. */
#ifndef DECODERS_VOC_RECORDER_H
#define DECODERS_VOC_RECORDER_H

#include <retrodec/plugin.h>

enum { FRAME_SIZE_MAX = 4 };

typedef struct voc_recorder {
    const rd_reader *in; /* is failed when there are too many WAVs */
    rd_node sounds;      /* the list that describes them */
    rd_sound layout;     /* of the frames to come; its rate is 0 until it is set */
    uint64_t frames;     /* so far, in all the WAVs */

    unsigned wav_count;
    rd_sound wav_layout; /* of the open one; its rate is 0 if none is open */
    uint64_t wav_start;  /* the frames before it */

    uint8_t part_frame[FRAME_SIZE_MAX];
    size_t part_size;
} voc_recorder;

/* Drops what is left of an unfinished frame. */
void voc_set_layout(voc_recorder *recorder, rd_sound layout);

/* A frame may be split between calls. */
void voc_record(voc_recorder *recorder, rd_span samples);

void voc_record_silence(voc_recorder *recorder, uint64_t frames);

/* Marks the frames from `start` up to now as a loop, if they are all in one WAV. */
void voc_record_loop(voc_recorder *recorder, uint64_t start, uint32_t plays);

/* Closes the open WAV, if there is one. */
void voc_close_wav(voc_recorder *recorder);

#endif
