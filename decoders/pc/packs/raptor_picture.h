/* The pictures among the entries of Raptor's archives. Nothing but their layout marks them. */
#ifndef DECODERS_PACKS_RAPTOR_PICTURE_H
#define DECODERS_PACKS_RAPTOR_PICTURE_H

#include <retrodec/plugin.h>

enum {
    RAPTOR_WIDTH_MAX = 320,
    RAPTOR_HEIGHT_MAX = 200,
    /* Above the size of a sprite that gives each pixel of the screen a run of its own. */
    RAPTOR_PICTURE_SIZE_MAX = 18 * RAPTOR_WIDTH_MAX * RAPTOR_HEIGHT_MAX
};

typedef struct raptor_picture {
    uint32_t width, height;
    bool is_sprite; /* index 0 is clear */
    uint8_t pixels[RAPTOR_WIDTH_MAX * RAPTOR_HEIGHT_MAX];
} raptor_picture;

/* False if these deciphered bytes are no picture. */
bool packs_draw_raptor_picture(rd_span entry, raptor_picture *picture);

#endif
