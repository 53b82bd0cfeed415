/* The inverse of shared/codecs/bit_stream.h: `bit_writer bits = {.out = &file};` */
#ifndef TESTS_SUPPORT_CODECS_BIT_WRITER_H
#define TESTS_SUPPORT_CODECS_BIT_WRITER_H

#include "shared/codecs/bit_stream.h"
#include "support/put.h"

/* A number of up to 32 bits. With MSB_FIRST this is put_bits. */
void put_number(bit_writer *bits, bit_order order, uint32_t value, unsigned width);

#endif
