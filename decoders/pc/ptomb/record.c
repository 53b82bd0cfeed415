#include "ptomb/record.h"

#include "shared/padding.h"

enum { MANTISSA_BITS = 40, WHOLE_EXPONENT = 128 + MANTISSA_BITS /* its lowest bit counts 1 */ };

bool ptomb_check_size(const rd_reader *in, unsigned size) {
    if (unpadded_size(in) > size) {
        return rd_fail(in, RD_CORRUPT, "it is longer than the %u bytes that it should have", size);
    }
    return rd_need(in, size);
}

int64_t ptomb_read_score(rd_reader *in) {
    const uint64_t top_bit = UINT64_C(1) << (MANTISSA_BITS - 1);
    const rd_reader start = *in;
    unsigned exponent = rd_u8(in);
    uint64_t mantissa = rd_u8(in);
    mantissa |= (uint64_t)rd_u32le(in) << 8;
    if (exponent == 0) {
        return 0;
    }
    /* The sign is stored in place of the top bit, which is always 1. */
    if ((mantissa & top_bit) != 0 || exponent > WHOLE_EXPONENT) {
        rd_fail(&start, RD_CORRUPT, "a score is negative or too large");
        return 0;
    }
    return (int64_t)((mantissa | top_bit) >> rd_min(WHOLE_EXPONENT - exponent, MANTISSA_BITS));
}
