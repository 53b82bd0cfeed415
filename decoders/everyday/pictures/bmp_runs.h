/* The run-length codings of BMP: RLE4, RLE8 and OS/2's RLE24. */
#ifndef DECODERS_PICTURES_BMP_RUNS_H
#define DECODERS_PICTURES_BMP_RUNS_H

#include <retrodec/plugin.h>

enum { BMP_RUN_MAX = 255 };

/* A stream between two rows. A copy remembers the place. */
typedef struct bmp_runs {
    uint8_t bits;       /* 4, 8 or 24 */
    bool has_ended;     /* all further rows are blank */
    uint8_t blank_rows; /* that a jump has passed over */
    uint32_t x;         /* where that jump lands */
} bmp_runs;

/* Unpacks a row to a byte a pixel, or three for 24 bits, or passes over it if `row` is NULL. Pixels
 * that are jumped over or that the reader lacks are zeros. */
void pictures_bmp_unpack_row(bmp_runs *runs, rd_reader *in, uint8_t *row, uint32_t width);

/* Moves over the code that ends the picture, if it comes next. */
void pictures_bmp_finish_runs(const bmp_runs *runs, rd_reader *in);

#endif
