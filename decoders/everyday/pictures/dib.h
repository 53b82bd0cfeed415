/* The header and palette of a device-independent bitmap: what a BMP file and an icon both hold. */
#ifndef DECODERS_PICTURES_DIB_H
#define DECODERS_PICTURES_DIB_H

#include "pictures/raster.h"

enum { DIB_CORE_HEADER = 12, DIB_INFO_HEADER = 40 };

typedef struct dib {
    raster image;
    uint32_t header_size;
    const char *compression;
    bool has_palette;
    uint64_t colors_size; /* the bytes of its palette, by the header */
    uint64_t profile_end; /* of a colour profile, from the header's start; or 0 */
} dib;

/* Whether these 16 bytes start a header: one of the known sizes, and one plane. */
bool pictures_dib_starts(const uint8_t *bytes);

/* Reads up to the palette, and fails the reader for what is invalid or not supported. */
bool pictures_dib_read_header(dib *bitmap, rd_reader *in);

/* Reads a palette that takes this many bytes. The colours that it lacks are black. */
bool pictures_dib_read_palette(dib *bitmap, rd_reader *in, uint64_t size);

#endif
