#include "shared/codecs/crc.h"
#include "shared/codecs/ima.h"
#include "support/cmocka_all.h"
#include "support/rng.h"

/* The CRC is that of what Python's audioop.adpcm2lin gives, with the nibbles exchanged. */
TEST(every_pair_of_codes_at_every_step_agrees_with_audioop) {
    uint32_t crc = 0;
    for (unsigned index = 0; index <= IMA_LAST_INDEX; index++) {
        for (int pair = 0; pair < 256; pair++) {
            ima_state channel = {(int16_t)((pair - 128) * 256), (uint8_t)index};
            int16_t samples[2];
            ima_decode(&channel, (rd_span){&(uint8_t){(uint8_t)pair}, 1}, samples, 1);
            crc = crc32_add(crc, (const uint8_t *)samples, sizeof samples);
        }
    }
    assert_int_equal(crc, 0x1628C56C);
}

TEST(pieces_and_strides_give_the_same_samples) {
    enum { SIZE = 100 };
    rng random = {1};
    for (size_t split = 0; split <= SIZE; split++) {
        uint8_t codes[SIZE];
        int16_t mono[2 * SIZE];
        int16_t stereo[2 * SIZE][2] = {0};
        rng_fill(&random, codes, SIZE);
        ima_decode(&(ima_state){.index = IMA_LAST_INDEX}, (rd_span){codes, SIZE}, mono, 1);
        ima_state channel = {.index = UINT8_MAX};
        int16_t *left = (int16_t *)stereo;
        ima_decode(&channel, (rd_span){codes, split}, left, 2);
        ima_decode(&channel, (rd_span){codes + split, SIZE - split}, left + 4 * split, 2);
        for (size_t i = 0; i < RD_COUNT(mono); i++) {
            assert_int_equal(stereo[i][0], mono[i]);
            assert_int_equal(stereo[i][1], 0);
        }
    }
}
