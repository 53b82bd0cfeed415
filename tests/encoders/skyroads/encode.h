/* Writes the files of SkyRoads. */
#ifndef TESTS_ENCODERS_SKYROADS_ENCODE_H
#define TESTS_ENCODERS_SKYROADS_ENCODE_H

#include "encoders/skyroads/lzs.h"
#include "skyroads/chunks.h"
#include "skyroads/road.h"

enum { SKYROADS_EFFECTS = 5, SKYROADS_INTRO_SIZE = 32100 };

/* A CMAP chunk with the first colours of the art's palette. */
void skyroads_put_colors(buffer *out, unsigned count);
/* A PICT chunk. */
void skyroads_put_picture(buffer *out, skyroads_area area, const uint8_t *pixels);
/* The start of an animation. Each frame is then a 16-bit count and as many pictures. */
void skyroads_put_anim_header(buffer *out, unsigned frame_count);

/* Road n has the gravity 8 + n, the fuel 150 + n and the oxygen 60 + n. */
buffer skyroads_encode_roads(const rd_span *roads, size_t count);
/* Song n has 7 + n instruments. One without data is an unused entry. */
buffer skyroads_encode_muzax(const rd_span *songs, size_t count);
buffer skyroads_encode_trekdat(const rd_span *blocks, size_t count);
/* Each effect starts with its time constant. */
buffer skyroads_encode_effects(const rd_span effects[SKYROADS_EFFECTS]);

#endif
