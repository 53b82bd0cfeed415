/* The sounds that lie in pieces among the frames of a SMUSH film. */
#ifndef DECODERS_PICTURES_SMUSH_SOUNDS_H
#define DECODERS_PICTURES_SMUSH_SOUNDS_H

#include "pictures/smush_chunks.h"

/* Writes sounds/NNN.wav, and lists them in sounds.json. */
void smush_save_sounds(smush_walk walk, uint32_t rate);

#endif
