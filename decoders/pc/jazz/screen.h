/* The 320x200 screen for which all the game's pictures are drawn. */
#ifndef DECODERS_JAZZ_SCREEN_H
#define DECODERS_JAZZ_SCREEN_H

#include "shared/palette.h"

enum {
    JAZZ_SCREEN_WIDTH = 320,
    JAZZ_SCREEN_HEIGHT = 200,
    JAZZ_SCREEN_BYTES = JAZZ_SCREEN_WIDTH * JAZZ_SCREEN_HEIGHT
};

static inline rd_picture jazz_picture(uint32_t width, uint32_t height, const rd_palette *palette) {
    return (rd_picture){
        .width = width, .height = height, .palette = palette, .aspect = ASPECT_320X200};
}

#endif
