#include "pictures/smush_chunks.h"

smush_chunk smush_read_chunk(rd_reader *in) {
    smush_chunk chunk = {.head = chunk_read_be(in)};
    chunk.body = rd_take(in, chunk.head.size);
    if (chunk.head.size % 2 != 0) {
        rd_accept(in, RD_LITERAL("\0"));
    }
    return chunk;
}

smush_walk smush_attempt(smush_walk walk, rd_fault *fault) {
    walk.file = rd_attempt(&walk.file, fault);
    walk.frame = rd_attempt(&walk.frame, fault);
    return walk;
}

bool smush_next_frame(smush_walk *walk) {
    if (rd_tell(&walk->file) >= walk->end) {
        return false;
    }
    smush_chunk frame = smush_read_chunk(&walk->file);
    if (!chunk_is(&frame.head, "FRME")) {
        rd_fail(&walk->file, RD_CORRUPT, "frame %u does not start with FRME", walk->frame_count);
    }
    walk->frame = frame.body;
    walk->frame_count++;
    return rd_ok(&walk->file);
}

bool smush_next_chunk(smush_walk *walk, smush_chunk *chunk) {
    while (rd_left(&walk->frame) < CHUNK_HEAD_SIZE) {
        if (!smush_next_frame(walk)) {
            return false;
        }
    }
    *chunk = smush_read_chunk(&walk->frame);
    return rd_ok(&walk->file);
}
