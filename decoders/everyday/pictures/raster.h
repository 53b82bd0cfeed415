/* The rows of a BMP or TGA, streamed a band at a time even if the file has the last one first. */
#ifndef DECODERS_PICTURES_RASTER_H
#define DECODERS_PICTURES_RASTER_H

#include "pictures/bmp_runs.h"
#include "pictures/true_color.h"
#include "shared/codecs/packbits.h"

enum { RASTER_SIDE_MAX = 65535, RASTER_MEMORY = 4 * 1024 * 1024 };

typedef enum raster_coding { RASTER_PLAIN, RASTER_BMP_RUNS, RASTER_TGA_PACKETS } raster_coding;

typedef struct raster {
    uint32_t width, height;
    unsigned bits; /* of a stored pixel; up to 8 it is an index */
    raster_coding coding;
    bool has_padded_rows; /* plain rows fill a multiple of 4 bytes */
    bool is_top_down, is_right_to_left;
    color_masks masks;
    rd_palette palette;
    rd_aspect aspect;
} raster;

/* The bytes from one unpacked row to the next. */
size_t pictures_raster_stride(const raster *image);

/* These take a reader at the first stored row. This one moves it behind the last. */
bool pictures_raster_skip(const raster *image, rd_reader *in);

/* Whether the last byte of any pixel is not 0. */
bool pictures_raster_any_alpha(const raster *image, const rd_reader *in);

/* Writes image.png and gives the offset behind the last row. A cut is reported as damage. */
uint64_t pictures_raster_save(const raster *image, const rd_reader *in);

#endif
