/* The shape of a picture's pixels. */
#ifndef DECODERS_SHARED_ASPECT_H
#define DECODERS_SHARED_ASPECT_H

#include <retrodec/plugin.h>

/* That of the PC's video mode with these sides, which filled a 4:3 screen; else square. */
static inline rd_aspect aspect_of_screen(uint32_t width, uint32_t height) {
    static const struct {
        uint32_t width, height;
        rd_aspect aspect;
    } screens[] = {
        {320, 200, {5, 6}}, {320, 400, {5, 3}}, {640, 200, {5, 12}}, {640, 350, {35, 48}}};
    for (size_t i = 0; i < RD_COUNT(screens); i++) {
        if (width == screens[i].width && height == screens[i].height) {
            return screens[i].aspect;
        }
    }
    return (rd_aspect){0};
}

/* The same for formats in which any other size may as well be a window on a square screen. */
static inline rd_aspect aspect_if_320x200(uint32_t width, uint32_t height) {
    return width == 320 && height == 200 ? aspect_of_screen(width, height) : (rd_aspect){0};
}

/* Whether a header's two numbers can be a pixel's sides. Many writers leave zeros or rubbish. */
static inline bool aspect_is_credible(uint32_t width, uint32_t height) {
    enum { STRETCH_MAX = 5 };
    uint64_t longer = rd_max(width, height);
    return longer > 0 && longer <= UINT16_MAX && longer <= STRETCH_MAX * rd_min(width, height);
}

#endif
