#include "voc/codecs.h"

static const voc_codec codecs[] = {
    {"u8", CODEC_U8, .bits = 8, .flag = 1 << 0},
    {"adpcm4", CODEC_ADPCM4, .bits = 8, .flag = 1 << 1, .scheme = &voc_adpcm4},
    {"adpcm2.6", CODEC_ADPCM26, .bits = 8, .flag = 1 << 2, .scheme = &voc_adpcm26},
    {"adpcm2", CODEC_ADPCM2, .bits = 8, .flag = 1 << 3, .scheme = &voc_adpcm2},
    {"s16", CODEC_S16, .bits = 16, .flag = 1 << 4},
    {"alaw", CODEC_ALAW, .bits = 16, .flag = 1 << 5, .law = &g711_alaw},
    {"mulaw", CODEC_MULAW, .bits = 16, .flag = 1 << 6, .law = &g711_mulaw},
    {"adpcm16", CODEC_ADPCM16, .bits = 16, .flag = 1 << 7},
};

const voc_codec *voc_find_codec(unsigned number) {
    for (size_t i = 0; i < RD_COUNT(codecs); i++) {
        if (codecs[i].number == number) {
            return &codecs[i];
        }
    }
    return NULL;
}

/* Tables are charged for, because a loop can switch between two codecs every few bytes. */
void voc_expander_start(voc_expander *expander, rd_job *job, const voc_codec *codec,
                        uint32_t channels) {
    if (codec->scheme != NULL && codec->scheme != expander->adpcm_table.scheme) {
        voc_adpcm_build(&expander->adpcm_table, codec->scheme);
        rd_spend(job, sizeof expander->adpcm_table);
    }
    if (codec->law != NULL && codec->law != expander->g711_table.law) {
        g711_build(&expander->g711_table, codec->law);
        rd_spend(job, sizeof expander->g711_table);
    }
    expander->codec = codec;
    expander->awaits_reference = codec->scheme != NULL;
    expander->adpcm16 = voc_adpcm16_start(channels == 2);
}

/* The 8-bit ADPCM codecs begin with one plain sample, from which the codes go on. */
static rd_span read_reference(voc_expander *expander, rd_reader *data) {
    expander->samples[0] = rd_u8(data);
    expander->adpcm = (adpcm_state){.level = expander->samples[0]};
    expander->awaits_reference = false;
    return (rd_span){expander->samples, 1};
}

rd_span voc_expand(voc_expander *expander, rd_reader *data) {
    const voc_codec *codec = expander->codec;
    if (codec->number == CODEC_U8 || codec->number == CODEC_S16) {
        return rd_chunk(data, rd_left(data));
    }
    if (expander->awaits_reference) {
        return read_reference(expander, data);
    }
    rd_span codes = rd_chunk(data, EXPANDED_AT_ONCE);
    uint8_t *samples = expander->samples;
    if (codec->law != NULL) {
        g711_expand(&expander->g711_table, data->job->cpu, codes, samples);
        return (rd_span){samples, 2 * codes.size};
    }
    if (codec->scheme != NULL) {
        voc_adpcm_expand(&expander->adpcm_table, data->job->cpu, &expander->adpcm, codes, samples);
        return (rd_span){samples, codec->scheme->code_count * codes.size};
    }
    voc_adpcm16_expand(&expander->adpcm16, codes, samples);
    return (rd_span){samples, 4 * codes.size};
}
