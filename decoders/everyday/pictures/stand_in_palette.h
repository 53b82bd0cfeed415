/* The colours of an indexed picture whose file has none. */
#ifndef DECODERS_PICTURES_STAND_IN_PALETTE_H
#define DECODERS_PICTURES_STAND_IN_PALETTE_H

#include "shared/palette_option.h"

/* The user's palette, or else even steps from black to white over the indices of 1 to 8 bits.
 * False if the option is bad. */
static inline bool stand_in_palette(rd_job *job, rd_palette *palette, unsigned bits) {
    if (!palette_from_option(job, palette)) {
        const unsigned last = (1U << bits) - 1;
        palette_black(palette);
        for (unsigned i = 0; i <= last; i++) {
            palette->colors[i] = color_from_grey(i, last);
        }
    }
    rd_reader input = rd_input(job);
    return rd_ok(&input);
}

#endif
