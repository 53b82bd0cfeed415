/* Dynamix's tagged files. A chunk is three letters, a colon and a size, whose top bit says that it
 * holds further chunks. */
#ifndef DECODERS_PC_DYNAMIX_CHUNKS_H
#define DECODERS_PC_DYNAMIX_CHUNKS_H

#include "shared/codecs/lzw.h"
#include "shared/palette.h"

enum {
    DYNAMIX_PIXELS_MAX = 4 * 1024 * 1024, /* of a file */
    DYNAMIX_CODE_WIDTH = 12,
    DYNAMIX_MEMORY = 3 * DYNAMIX_PIXELS_MAX + LZW_MEMORY(DYNAMIX_CODE_WIDTH),
};

/* For the probe of a file that is one chunk with this tag, which holds others. */
rd_grade dynamix_probe(const rd_glimpse *file, const char *tag);

/* The chunks inside such a file. */
rd_reader dynamix_open(rd_reader *file, const char *tag);

/* Finds the first of these chunks that has the tag. */
bool dynamix_find(rd_reader chunks, const char *tag, rd_reader *contents);

/* The first `count` pixels, of the chunk MA8:, or of BIN: with the high halves that VGA: may add.
 * NULL after a fault. */
uint8_t *dynamix_load_pixels(rd_reader chunks, uint64_t count);

/* Reads a palette file. False if it has no colours for the VGA. */
bool dynamix_read_palette(rd_reader *file, rd_palette *palette);

/* The colours for the input, a picture with these pixels. */
void dynamix_choose_palette(rd_job *job, rd_span pixels, rd_palette *palette);

#endif
