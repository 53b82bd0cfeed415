/* Borrowing the colours of a picture, without decoding it. */
#ifndef DECODERS_SHARED_PICTURE_PALETTE_H
#define DECODERS_SHARED_PICTURE_PALETTE_H

#include "shared/palette.h"

/* Whether the file is a PCX, PNG, GIF, BMP or IFF picture that has a palette. */
bool palette_of_picture(rd_reader in, rd_palette *palette);

#endif
