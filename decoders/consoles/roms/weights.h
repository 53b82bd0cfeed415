/* The points for each class of clues.c, from tests/samples/fit_tile_weights.py. */
#ifndef DECODERS_ROMS_WEIGHTS_H
#define DECODERS_ROMS_WEIGHTS_H

#include <stdint.h>

static const int16_t art_row[7] = {28, 29, -3, -6, -13, -13, -14};
static const int16_t art_link[10] = {-36, 21, -37, -21, 24, 8, 23, 16, 8, 2};
static const int16_t art_mix[9] = {8, 19, 21, 1, -21, 15, -9, -7, -23};
static const int16_t art_reach[6] = {-174, -34, 37, 41, 52, 80};
static const int16_t art_run = -44;
static const int16_t art_echo = -5;

static const int16_t fit_link[10] = {11, 23, -37, -35, 30, 22, 24, 3, -9, -33};
static const int16_t fit_mix[9] = {-8, 22, 1, -12, -5, 16, -6, 9, -18};
static const int16_t fit_top[3] = {24, 10, -34};
static const int16_t fit_bottom[3] = {23, 10, -33};

#endif
