/* `--opt palette=FILE`, for indexed pictures whose file holds no palette.
 *
 *     palette_choose(job, &palette, names, RD_COUNT(names));
 *     ...
 *     RD_FORMAT(..., RD_OPTIONS(palette_options));
 *
 * A format that has other options too lists PALETTE_OPTION as its first. */
#ifndef DECODERS_SHARED_PALETTE_OPTION_H
#define DECODERS_SHARED_PALETTE_OPTION_H

#include "shared/palette.h"

#define PALETTE_OPTION \
    { \
        .name = "palette", .type = RD_TEXT, \
        .description = "a palette file or a picture, whose colours go to what has none of its own" \
    }

extern const rd_option palette_options[1];

/* Opens the file that the option names. If there is none, the input fails with RD_BAD_OPTION. */
bool palette_open_option(rd_job *job, rd_reader *file);

/* Fails the input with RD_BAD_OPTION, for the fault of that file if it has one. Always false. */
bool palette_refuse_option(const rd_reader *file);

/* False, with the palette untouched, if the user names none. Otherwise it has 256 opaque entries;
 * a file that is absent or no palette leaves them grey, and fails the input with RD_BAD_OPTION. */
bool palette_from_option(rd_job *job, rd_palette *palette);

/* The user's palette, or else as palette_from_companions. With no names, nothing is noted. */
bool palette_choose(rd_job *job, rd_palette *palette, const char *const *names, size_t count);

/* Tells the user that, for want of one palette, the colours are those of another. */
void palette_note_guess(rd_job *job, const char *wanted, const char *taken);

#endif
