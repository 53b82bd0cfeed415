/* Builds Creative Voice Files block by block, and the WAV files that are carved beside them. */
#ifndef TESTS_ENCODERS_VOC_WRITER_H
#define TESTS_ENCODERS_VOC_WRITER_H

#include "encoders/voc/samples.h"
#include "voc/blocks.h"

enum {
    VOC_1_10 = 0x010A,
    VOC_1_20 = 0x0114,
    VOC_FIRST_BLOCK_AT = 20,
    VOC_CHECK_WORD_AT = 24,
    VOC_FIRST_LENGTH_AT = VOC_HEADER_SIZE + 1,
    VOC_ENDLESS = 0xFFFF,
    AT_8000_HZ = 131, /* time constants */
    AT_10000_HZ = 156,
    AT_20000_HZ = 206
};

/* A string literal as the data of a block. */
#define VOC_DATA(text) ((rd_span){(const uint8_t *)(text), sizeof(text) - 1})

buffer voc_begin(unsigned version);

void voc_put_block(buffer *out, unsigned type, rd_span body);
void voc_put_sound(buffer *out, unsigned time_constant, unsigned codec, rd_span data);
void voc_put_new_sound(buffer *out, voc_fields fields, rd_span data);
void voc_put_extended(buffer *out, unsigned time_constant, unsigned codec, unsigned channels);
void voc_put_silence(buffer *out, unsigned time_constant, unsigned periods);
void voc_put_marker(buffer *out, unsigned value);
void voc_put_loop_start(buffer *out, unsigned repeats);
void voc_put_loop_end(buffer *out);
void voc_put_end(buffer *out);

/* Whole files of one block 9, with the length that these programs give it. */
buffer voc_as_sox_writes(voc_fields fields, rd_span data);
buffer voc_as_libsndfile_writes(voc_fields fields, rd_span data);

enum { WAV_NOTE_AT = 12, WAV_FORMAT_AT = 24, WAV_DATA_AT = 48 };

/* 8-bit mono, with a chunk of odd size before its format. */
buffer voc_make_wav(rd_span samples);

#endif
