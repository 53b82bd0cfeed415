#include "shared/codecs/crc.h"
#include "support/cmocka_all.h"
#include "support/rng.h"

static uint32_t bit_by_bit(uint32_t crc, uint32_t polynomial, const uint8_t *bytes, size_t size) {
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bool differs = ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1) != 0;
        crc = crc >> 1 ^ (differs ? polynomial : 0);
    }
    return crc;
}

TEST(the_published_check_values_come_out) {
    assert_int_equal(crc16_add(0, (const uint8_t *)"123456789", 9), 0xBB3D);
    assert_int_equal(crc32_add(0, (const uint8_t *)"123456789", 9), 0xCBF43926);
}

TEST(any_size_and_split_gives_the_crc_of_the_definition) {
    uint8_t bytes[1200];
    rng random = {1};
    for (size_t size = 0; size <= sizeof bytes; size++) {
        rng_fill(&random, bytes, size);
        size_t split = rng_below(&random, size + 1);
        assert_int_equal(crc16_add(crc16_add(0, bytes, split), bytes + split, size - split),
                         bit_by_bit(0, 0xA001, bytes, size));
        assert_int_equal(crc32_add(crc32_add(0, bytes, split), bytes + split, size - split),
                         ~bit_by_bit(UINT32_MAX, 0xEDB88320, bytes, size));
    }
}
