/* Plain references for the PCX decoder's hot loops. */
#ifndef TESTS_ENCODERS_DOS_PCX_REFERENCE_H
#define TESTS_ENCODERS_DOS_PCX_REFERENCE_H

#include "support/pcx.h"

/* A byte at a time, from packed bytes that suffice. */
void pcx_reference_unpack(const uint8_t *packed, uint8_t *out, size_t size);

/* A pixel at a time: the inverse of pcx_lines. */
void pcx_reference_merge(const pcx_picture *picture, const uint8_t *lines, uint8_t *pixels);

#endif
