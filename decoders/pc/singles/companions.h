/* The palettes and tables that lie in files of their own beside the input. */
#ifndef DECODERS_SINGLES_COMPANIONS_H
#define DECODERS_SINGLES_COMPANIONS_H

#include "shared/palette_option.h"

/* The name of the input, with another extension. */
static inline rd_text singles_twin_name(const rd_job *job, const char *extension) {
    return rd_print("%.*s.%s", rd_stem_length(rd_name(job)), rd_name(job), extension);
}

/* The user's palette, or else a companion's 256 colours of 8-bit levels, or else greys. Each colour
 * has `lead` bytes before its R, G and B. */
void singles_choose_palette(rd_job *job, rd_palette *palette, const char *name, size_t lead);

#endif
