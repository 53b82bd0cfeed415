/* Files that list colours. Each reader gives 256 opaque entries: those listed, then black. */
#ifndef DECODERS_SHARED_PALETTE_FILE_H
#define DECODERS_SHARED_PALETTE_FILE_H

#include "shared/palette.h"

enum { PALETTE_SIGNATURE_MAX = 16 };

typedef struct palette_kind {
    const char *name;
    /* Gives the number of colours listed, which may pass 256. Damage ends the list. */
    uint32_t (*read)(rd_reader *in, rd_palette *palette);
} palette_kind;

/* JASC, GIMP, RIFF or Animator Pro, by the signature that these bytes start with; else NULL. */
const palette_kind *palette_kind_of(rd_span head);

/* Up to 256 bare triples: VGA levels if none is above 63, else of 8 bits. */
void palette_from_triples(rd_palette *palette, const uint8_t *triples, size_t count);

/* Reads a file of any of the kinds above, one of bare triples, or the palette of a PCX, PNG, GIF,
 * BMP or IFF picture. False if it is none of them, or if it is damaged, which fails the reader. */
bool palette_read_any(rd_reader *in, rd_palette *palette);

#endif
