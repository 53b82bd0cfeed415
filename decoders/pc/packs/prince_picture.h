/* The pictures among the entries of Prince of Persia. Nothing but their layout marks them. */
#ifndef DECODERS_PACKS_PRINCE_PICTURE_H
#define DECODERS_PACKS_PRINCE_PICTURE_H

#include <retrodec/plugin.h>

enum { PRINCE_WIDTH_MAX = 320, PRINCE_HEIGHT_MAX = 200, PRINCE_DEPTH_MAX = 4 };

typedef struct prince_picture {
    uint32_t width, height, depth;
    uint8_t bytes[PRINCE_WIDTH_MAX * PRINCE_HEIGHT_MAX * PRINCE_DEPTH_MAX / 8]; /* for unpacking */
    uint8_t pixels[PRINCE_WIDTH_MAX * PRINCE_HEIGHT_MAX];
} prince_picture;

/* False unless the entry is a picture that ends just where it does. That is no fault. */
bool packs_draw_prince_picture(const rd_reader *entry, prince_picture *picture);

#endif
