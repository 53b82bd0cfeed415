/* Every codec of the Creative Voice File against its plain reference. */
#include <stdlib.h>

#include "encoders/voc/writer.h"
#include "support/art.h"
#include "support/decode.h"

static const harness_result *decode_sound(voc_fields fields, rd_span data, size_t first_part) {
    buffer file = voc_begin(VOC_1_20);
    voc_put_new_sound(&file, fields, (rd_span){data.data, first_part});
    voc_put_block(&file, BLOCK_MORE_SOUND,
                  (rd_span){data.data + first_part, data.size - first_part});
    const harness_result *result = decode((decode_case){.name = "A.VOC", .bytes = file});
    buffer_free(&file);
    expect_ok(result, "voc");
    return result;
}

enum { DATA_MAX = 3 * EXPANDED_AT_ONCE };

static const artifact *expect_as_reference(voc_fields fields, rd_span data, size_t first_part) {
    static uint8_t samples[EXPANSION_MAX * DATA_MAX];
    unsigned bits = voc_reference_bits(fields.codec);
    size_t size = voc_reference_decode(fields.codec, fields.channels, data, samples);
    size -= size % (fields.channels * bits / 8);
    const artifact *sound =
        expect_bytes(decode_sound(fields, data, first_part), "sound.wav", samples, size);
    assert_int_equal(sound->shape.rate, fields.rate);
    assert_int_equal(sound->shape.channels, fields.channels);
    assert_int_equal(sound->shape.bits, bits);
    return sound;
}

TEST(noise_split_anywhere_decodes_as_the_reference_does) {
    rng random = {1};
    for (unsigned round = 0; round < 6 * VOC_CODEC_COUNT; round++) {
        voc_fields fields = {.codec = voc_codec_numbers[round % VOC_CODEC_COUNT]};
        fields.rate = rng_between(&random, 1, 96000);
        fields.channels = rng_between(&random, 1, voc_find_codec(fields.codec)->scheme ? 1 : 2);
        uint8_t data[DATA_MAX];
        size_t size = rng_between(&random, 4, sizeof data);
        rng_fill_compressible(&random, data, size, 256);
        expect_as_reference(fields, (rd_span){data, size}, rng_below(&random, size + 1));
    }
}

/* Few kinds of byte make long climbs, falls and rests, so that stretches end at a bound, between
 * the bounds without having met one, and between them after having met one. */
TEST(adpcm_of_few_or_many_kinds_of_byte_decodes_as_the_reference_does) {
    static const uint16_t codecs[] = {CODEC_ADPCM4, CODEC_ADPCM26, CODEC_ADPCM2};
    rng random = {2};
    for (unsigned round = 0; round < 180; round++) {
        uint8_t kinds[UINT8_MAX + 1];
        rng_fill(&random, kinds, sizeof kinds);
        unsigned kind_count = 1U << rng_below(&random, 9);
        uint8_t data[DATA_MAX];
        for (size_t i = 0; i < sizeof data; i++) {
            data[i] = kinds[rng_below(&random, kind_count)];
        }
        voc_fields fields = {8000, 1, codecs[round % RD_COUNT(codecs)]};
        expect_as_reference(fields, (rd_span){data, sizeof data}, rng_below(&random, sizeof data));
    }
}

TEST(a_tune_survives_every_codec) {
    enum { MEAN_ERROR_MAX = 4 };
    uint8_t tune[2401];
    art_tune(tune, sizeof tune, 0);
    for (size_t i = 0; i < VOC_CODEC_COUNT; i++) {
        voc_fields fields = {8000, 1, voc_codec_numbers[i]};
        buffer data = voc_encode(fields.codec, tune, sizeof tune);
        const artifact *sound = expect_as_reference(fields, (rd_span){data.data, data.size}, 100);
        const uint8_t *samples = sound->bytes.data;
        int error = 0;
        for (size_t at = 0; at < sizeof tune; at++) {
            int level = sound->shape.bits == 8 ? samples[at] : samples[2 * at + 1] ^ 0x80;
            error += abs(level - tune[at]);
        }
        assert_in_range(error, 0, MEAN_ERROR_MAX * sizeof tune);
        buffer_free(&data);
    }
}

TEST(every_alaw_and_mulaw_byte_is_right) {
    uint8_t bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)i;
    }
    rd_span all = {bytes, sizeof bytes};
    const artifact *alaw = expect_as_reference((voc_fields){8000, 1, CODEC_ALAW}, all, 0);
    assert_int_equal(rd_le16(alaw->bytes.data + 2 * 0xAA), 32256);
    assert_int_equal(rd_le16(alaw->bytes.data + 2 * 0xD5), 8);
    const artifact *mulaw = expect_as_reference((voc_fields){8000, 1, CODEC_MULAW}, all, 0);
    assert_int_equal((int16_t)rd_le16(mulaw->bytes.data), -32124);
    assert_int_equal(rd_le16(mulaw->bytes.data + 2 * 0xFF), 0);
}

static void expect_samples(uint16_t codec, rd_span data, const uint8_t *samples, size_t count) {
    expect_bytes(decode_sound((voc_fields){8000, 1, codec}, data, data.size), "sound.wav", samples,
                 count);
}

TEST(the_reference_byte_is_the_first_sample) {
    const uint8_t samples[] = {126, 126, 126, 125, 124, 125, 126, 126, 126};
    expect_samples(CODEC_ADPCM2, VOC_DATA("\x7E\x0E\x40"), samples, sizeof samples);
}

TEST(the_third_code_of_2_6_bit_adpcm_is_not_doubled) {
    expect_samples(CODEC_ADPCM26, VOC_DATA("\x80\x01"), (const uint8_t[]){128, 128, 128, 129}, 4);
}

TEST(adpcm_clips_at_both_ends) {
    expect_samples(CODEC_ADPCM4, VOC_DATA("\xFC\x79"), (const uint8_t[]){252, 255, 252}, 3);
    expect_samples(CODEC_ADPCM4, VOC_DATA("\x03\xF1"), (const uint8_t[]){3, 0, 3}, 3);
}
