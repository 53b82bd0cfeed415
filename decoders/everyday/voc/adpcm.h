/* Creative's ADPCM: three codecs that the Sound Blaster's DSP turns into 8-bit samples, and one
 * for 16-bit samples. */
#ifndef DECODERS_VOC_ADPCM_H
#define DECODERS_VOC_ADPCM_H

#include <retrodec/plugin.h>

enum { ADPCM_CODES_MAX = 4, ADPCM_SCALES_MAX = 6 };

/* A code is a sign and a magnitude, which counts steps of 1 << scale. */
typedef struct adpcm_scheme {
    uint8_t code_count;              /* in a byte */
    uint8_t widths[ADPCM_CODES_MAX]; /* in bits, from the top of the byte */
    uint8_t large;                   /* the least magnitude that doubles the step */
    uint8_t top_scale;
} adpcm_scheme;

extern const adpcm_scheme voc_adpcm4, voc_adpcm26, voc_adpcm2;

typedef struct adpcm_state {
    int level;
    unsigned scale;
} adpcm_state;

/* What one byte does at one scale, provided that nothing clips. */
typedef struct adpcm_move {
    uint32_t offsets; /* of its samples from the level before it: the sum of offset n x 256^n */
    int16_t net;      /* the last of these */
    uint8_t lowest;   /* nothing clips if lowest <= level < lowest + room */
    uint8_t room;
} adpcm_move;

typedef struct adpcm_table {
    const adpcm_scheme *scheme;
    uint64_t next_scales[256]; /* its byte n is 8 x the scale that follows scale n */
    adpcm_move moves[256][ADPCM_SCALES_MAX];
} adpcm_table;

void voc_adpcm_build(adpcm_table *table, const adpcm_scheme *scheme);

/* Gives code_count samples for each byte, but needs room for ADPCM_CODES_MAX. */
void voc_adpcm_expand(const adpcm_table *table, uint32_t cpu, adpcm_state *state, rd_span codes,
                      uint8_t *out);

typedef struct adpcm16_channel {
    int32_t level, step;
} adpcm16_channel;

typedef struct adpcm16_state {
    bool is_stereo;
    adpcm16_channel left, right;
} adpcm16_state;

adpcm16_state voc_adpcm16_start(bool is_stereo);

/* Gives four bytes for each one. */
void voc_adpcm16_expand(adpcm16_state *state, rd_span codes, uint8_t *out);

#endif
