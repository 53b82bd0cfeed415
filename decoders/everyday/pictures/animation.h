/* What this family's animations share: the names of their frames, the list of delays in info.json,
 * and a bound on what a small file may ask for. */
#ifndef DECODERS_PICTURES_ANIMATION_H
#define DECODERS_PICTURES_ANIMATION_H

#include "shared/frames.h"

typedef struct animation {
    frame_writer frames;
    rd_node info, delays;
    uint64_t pixels_left;
} animation;

/* The screen's palette and the canvas are the caller's, who changes them between frames. */
animation animation_begin(rd_job *job, rd_picture screen, const uint8_t *canvas);

/* Writes the canvas as the next frame, unless the reader that drew it has failed, and says which.
 * The delay may be 0. */
bool animation_add(animation *film, const rd_reader *in, uint32_t delay_ms);

void animation_end(const animation *film);

/* The time of so many ticks, to the nearest millisecond; 0 if the rate is. */
uint32_t animation_ms(uint16_t ticks, uint16_t ticks_a_second);

#endif
