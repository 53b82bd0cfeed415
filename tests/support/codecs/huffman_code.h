/* Making and writing the codes that shared/codecs/huffman.h reads. */
#ifndef TESTS_SUPPORT_CODECS_HUFFMAN_CODE_H
#define TESTS_SUPPORT_CODECS_HUFFMAN_CODE_H

#include "bit_writer.h"
#include "shared/codecs/huffman.h"

typedef struct huffman_code {
    uint8_t lengths[HUFFMAN_SYMBOLS_MAX];
    uint16_t codes[HUFFMAN_SYMBOLS_MAX];
} huffman_code;

/* Lengths of at most `longest` bits for the symbols that have a weight. They make a complete code
 * if there are two or more; a lone one gets one bit. */
void huffman_choose_lengths(uint8_t *lengths, const uint32_t *weights, size_t count,
                            unsigned longest);

huffman_code huffman_assign(const uint8_t *lengths, size_t count, bool is_complemented);

void put_code(bit_writer *bits, bit_order order, const huffman_code *code, size_t symbol);

#endif
