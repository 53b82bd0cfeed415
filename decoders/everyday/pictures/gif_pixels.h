/* The indices and colours of one image of a GIF. */
#ifndef DECODERS_PICTURES_GIF_PIXELS_H
#define DECODERS_PICTURES_GIF_PIXELS_H

#include "pictures/gif_blocks.h"
#include "shared/codecs/lzw.h"

enum {
    GIF_PIXELS_MAX = 64 * RD_MIB, /* of one image */
    GIF_PACKED_MAX = 64 * RD_MIB,
    GIF_PIXELS_MEMORY = GIF_PIXELS_MAX + GIF_PACKED_MAX + LZW_MEMORY(GIF_WIDEST_CODE) + 1024
};

/* Fails the image's reader if it is beyond those limits. The rest is for images that are not. */
bool gif_check_size(const gif_image *image);

/* 256 colours, one of which may be transparent. An image that has none takes the stand-in's. */
rd_palette gif_palette(const gif_image *image, const rd_palette *stand_in);

/* Allocates and unpacks the rows in their stored order; NULL if the job is halted. Damage fails the
 * image's reader, and the rest is index 0. */
uint8_t *gif_unpack(const gif_image *image);

/* Where in that order a row of the picture is. */
size_t gif_stored_row(const gif_image *image, size_t y);

/* Writes the rows from the top to the open picture, all of them even after damage. */
void gif_write_rows(const gif_image *image);

#endif
