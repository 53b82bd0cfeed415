/* Turns the data of sound blocks into the samples of a WAV, whichever codec it is in. */
#ifndef DECODERS_VOC_CODECS_H
#define DECODERS_VOC_CODECS_H

#include "shared/codecs/g711.h"
#include "voc/adpcm.h"

enum {
    CODEC_U8 = 0,
    CODEC_ADPCM4 = 1,
    CODEC_ADPCM26 = 2,
    CODEC_ADPCM2 = 3,
    CODEC_S16 = 4,
    CODEC_ALAW = 6,
    CODEC_MULAW = 7,
    CODEC_ADPCM16 = 0x200
};

typedef struct voc_codec {
    const char *name;
    uint16_t number;
    uint8_t bits; /* of the samples that it gives */
    uint8_t flag; /* its own bit in a set of codecs */
    const adpcm_scheme *scheme;
    const g711_law *law;
} voc_codec;

/* NULL if there is no such codec. */
const voc_codec *voc_find_codec(unsigned number);

enum { EXPANDED_AT_ONCE = 2048, EXPANSION_MAX = 4 };

/* Starts out zeroed. A table is built when a block first needs it. */
typedef struct voc_expander {
    const voc_codec *codec; /* NULL before the first sound block */
    bool awaits_reference;
    adpcm_state adpcm;
    adpcm16_state adpcm16;
    g711_table g711_table;
    adpcm_table adpcm_table;
    uint8_t samples[EXPANDED_AT_ONCE * EXPANSION_MAX];
} voc_expander;

/* Forgets the state that the last sound has left. */
void voc_expander_start(voc_expander *expander, rd_job *job, const voc_codec *codec,
                        uint32_t channels);

/* Reads some of the data. Its samples live until the next read, and may end within a frame. */
rd_span voc_expand(voc_expander *expander, rd_reader *data);

#endif
