/* A packer for every coding of RNC, and a plain unpacker to compare with. */
#ifndef TESTS_ENCODERS_DOS_RNC_H
#define TESTS_ENCODERS_DOS_RNC_H

#include "support/put.h"

enum { RNC_SIZE_AT = 4, RNC_PACKED_SIZE_AT = 8, RNC_CRC_AT = 12, RNC_PACKED_CRC_AT = 14 };
enum { RNC_OLD_HEADER_SIZE = 12, RNC_HEADER_SIZE = 18 };

typedef struct rnc_style {
    unsigned method;
    bool is_old, is_locked;
    uint16_t key;          /* 0: not encrypted */
    size_t chunk_steps;    /* 0: about as many as ProPack takes */
    unsigned code_surplus; /* method 1: bits added to each Huffman code, up to the longest */
    unsigned first_bits;   /* old format: the bits that share a byte with the marker, 0 to 7 */
} rnc_style;

/* Some literals, and then a match unless its length is 0. */
typedef struct rnc_step {
    size_t run, distance, length;
} rnc_step;

/* A whole stream. Old method 1 needs a match at least every 1038 bytes. */
buffer rnc_pack(rd_span plain, rnc_style style);

/* A stream of these steps, valid or not. The last has no match. The old format walks `plain` from
 * its end. */
buffer rnc_pack_steps(rd_span plain, const rnc_step *steps, size_t count, rnc_style style);

/* Sets the packed size and its CRC in a stream of the new format whose body has been changed. */
void rnc_seal(buffer *stream);

/* Method 1's bits: lowest first in 16-bit words, with whole bytes allowed in between. */
typedef struct word_writer {
    buffer *out;
    size_t open_word;
    unsigned room;
} word_writer;

void put_word_bits(word_writer *bits, size_t value, unsigned width);

/* A byte at a time, by table. */
uint16_t rnc_reference_crc(const uint8_t *bytes, size_t size);

/* A bit at a time, for a valid stream of the new format without a key. Gives whether both CRCs
 * match. */
bool rnc_reference_unpack(const uint8_t *stream, uint8_t *out);

#endif
