/* The run-length coding of PCX: a byte with both top bits set counts, in its other six, a run of
 * the next byte. The rest are literals. A picture is one stream, so runs may cross planes and
 * lines. */
#ifndef DECODERS_SHARED_PCX_RUNS_H
#define DECODERS_SHARED_PCX_RUNS_H

#include "shared/pcx_header.h"

/* Starts as `(pcx_runs){.in = &reader}`, with the reader at the first packed byte. */
typedef struct pcx_runs {
    rd_reader *in;
    size_t pending; /* what is left of a run that the last call had no room for */
    uint8_t value;
} pcx_runs;

/* Unpacks the next bytes. If the data runs out, the reader fails and the rest are zeros. */
bool pcx_unpack(pcx_runs *runs, uint8_t *out, size_t size);

/* Moves over the next unpacked bytes. If the data runs out, the reader fails. */
bool pcx_skip(pcx_runs *runs, uint64_t size);

/* Moves from behind a header to behind its pixels, be they in runs or plain. */
bool pcx_skip_pixels(rd_reader *in, const pcx_header *header);

#endif
