/* An animation in a cutscene: tagged chunks of frames, colours and cues for sounds. */
#ifndef DECODERS_JAZZ_MOVIE_H
#define DECODERS_JAZZ_MOVIE_H

#include <retrodec/plugin.h>

/* The tag and the length of its first chunk. */
#define JAZZ_MOVIE_SIGNATURE "AN\2\0"

/* Writes every frame to animations/ITEM/, and the facts into `record`. */
void jazz_read_movie(rd_reader *in, uint32_t item, uint32_t frame_ms, rd_node record);

#endif
