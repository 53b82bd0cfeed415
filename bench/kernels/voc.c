/* The codecs of the Creative Voice File, on a tune with the hiss of a real recording. */
#include "encoders/voc/samples.h"
#include "kernel.h"
#include "support/art.h"
#include "support/rng.h"

enum { SAMPLE_COUNT = 96 * 1024, HISS = 7 };

/* Each pass builds its table, as a file of this length would. */
typedef struct sound {
    const voc_codec *codec;
    rd_span data;
} sound;

static void expand_g711(const void *input, uint8_t *output) {
    const sound *coded = input;
    g711_table table;
    g711_build(&table, coded->codec->law);
    g711_expand(&table, kernel_cpu(), coded->data, output);
}

static void expand_adpcm(const void *input, uint8_t *output) {
    const sound *coded = input;
    adpcm_table table;
    voc_adpcm_build(&table, coded->codec->scheme);
    output[0] = coded->data.data[0];
    adpcm_state state = {.level = output[0]};
    rd_span codes = {coded->data.data + 1, coded->data.size - 1};
    voc_adpcm_expand(&table, kernel_cpu(), &state, codes, output + 1);
}

static void expand_adpcm16(const void *input, uint8_t *output) {
    const sound *coded = input;
    adpcm16_state state = voc_adpcm16_start(false);
    voc_adpcm16_expand(&state, coded->data, output);
}

static void expand_plainly(const void *input, uint8_t *output) {
    const sound *coded = input;
    voc_reference_decode(coded->codec->number, 1, coded->data, output);
}

static void measure_coded(const char *name, unsigned codec, kernel_pass *ours, rd_span data) {
    static uint8_t decoded[2 * SAMPLE_COUNT];
    sound coded = {voc_find_codec(codec), data};
    size_t size = voc_reference_decode(codec, 1, coded.data, decoded);
    kernel_measure((kernel){name, &coded, size, ours, expand_plainly});
}

static void measure(const char *name, unsigned codec, kernel_pass *ours, const uint8_t *samples) {
    buffer data = voc_encode(codec, samples, SAMPLE_COUNT);
    measure_coded(name, codec, ours, (rd_span){data.data, data.size});
    buffer_free(&data);
}

/* Random codes clip every few samples, and no branch on them can be predicted. */
static void measure_random_codes(rng *random) {
    static uint8_t codes[SAMPLE_COUNT / 2];
    rng_fill(random, codes, sizeof codes);
    measure_coded("voc-adpcm4-random", CODEC_ADPCM4, expand_adpcm, (rd_span){codes, sizeof codes});
}

void measure_kernels(char *const *files) {
    (void)files;
    static uint8_t samples[SAMPLE_COUNT];
    art_tune(samples, sizeof samples, 0);
    rng random = {1};
    for (size_t i = 0; i < sizeof samples; i++) {
        samples[i] = (uint8_t)(samples[i] + rng_below(&random, HISS) - HISS / 2);
    }
    measure("voc-mulaw", CODEC_MULAW, expand_g711, samples);
    measure("voc-adpcm4", CODEC_ADPCM4, expand_adpcm, samples);
    measure_random_codes(&random);
    measure("voc-adpcm26", CODEC_ADPCM26, expand_adpcm, samples);
    measure("voc-adpcm2", CODEC_ADPCM2, expand_adpcm, samples);
    measure("voc-adpcm16", CODEC_ADPCM16, expand_adpcm16, samples);
}
