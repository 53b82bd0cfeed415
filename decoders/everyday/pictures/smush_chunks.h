/* The walk through the chunks of all frames of a SMUSH file. */
#ifndef DECODERS_PICTURES_SMUSH_CHUNKS_H
#define DECODERS_PICTURES_SMUSH_CHUNKS_H

#include "shared/chunk.h"

typedef struct smush_chunk {
    chunk_head head;
    rd_reader body;
} smush_chunk;

/* A place among the frames. Copy it to look ahead. */
typedef struct smush_walk {
    rd_reader file;  /* behind the present frame */
    rd_reader frame; /* behind the present chunk */
    uint64_t end;    /* of the last frame */
    uint32_t frame_count;
} smush_walk;

/* Reads a chunk, and the zero that follows an odd one in most files. */
smush_chunk smush_read_chunk(rd_reader *in);

/* A walk with a fault of its own, for a pass that leaves the reports to another. */
smush_walk smush_attempt(smush_walk walk, rd_fault *fault);

bool smush_next_frame(smush_walk *walk);

/* The next chunk of this or any later frame. */
bool smush_next_chunk(smush_walk *walk, smush_chunk *chunk);

#endif
