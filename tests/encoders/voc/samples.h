/* The codecs of Creative Voice Files, written plainly: one code at a time and without tables. */
#ifndef TESTS_ENCODERS_VOC_SAMPLES_H
#define TESTS_ENCODERS_VOC_SAMPLES_H

#include "support/put.h"
#include "voc/codecs.h"

enum { VOC_CODEC_COUNT = 8 };

extern const uint16_t voc_codec_numbers[VOC_CODEC_COUNT];

unsigned voc_reference_bits(unsigned codec);

/* Decodes the data of one sound into at most 4 bytes for each, and gives their number. */
size_t voc_reference_decode(unsigned codec, unsigned channels, rd_span data, uint8_t *out);

/* The data whose decoding comes closest to these unsigned 8-bit samples of one channel. */
buffer voc_encode(unsigned codec, const uint8_t *samples, size_t count);

#endif
