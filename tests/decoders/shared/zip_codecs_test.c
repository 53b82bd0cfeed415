/* Shrink and reduce. */
#include "support/codecs/bit_writer.h"
#include "support/codecs/reduce_pack.h"
#include "support/codecs/shrink_pack.h"
#include "trial.h"

enum { SHRINK = 0 /* in place of a factor of reduce */, FACTORS = 4 };

static void unpack_any(rd_reader *in, lz_window *window, const void *style) {
    const unsigned *factor = style;
    if (*factor == SHRINK) {
        shrink_unpack(in, window);
    } else {
        reduce_unpack(in, window, *factor);
    }
}

/* Frees the stream. */
static const harness_result *unpack(unsigned factor, buffer packed, size_t size) {
    return run_trial((trial_codec){unpack_any, &factor}, packed, streamed(size));
}

static void expect_round_trip(unsigned factor, rng *random, size_t size, unsigned bound) {
    buffer plain = compressible_bytes(random, size, bound);
    rd_span bytes = {plain.data, size};
    buffer packed = factor == SHRINK ? shrink_pack(bytes) : reduce_pack(bytes, factor);
    expect_stream((trial_codec){unpack_any, &factor}, packed, plain);
}

/* Codes of the first width, up to a 0. */
static buffer shrunk(const unsigned *codes) {
    buffer out = {0};
    for (bit_writer bits = {.out = &out}; *codes != 0; codes++) {
        put_number(&bits, LSB_FIRST, *codes, SHRINK_NARROWEST);
    }
    return out;
}

#define SHRUNK(...) shrunk((const unsigned[]){__VA_ARGS__, 0})

TEST(shrink_round_trips_through_many_clearings) {
    rng random = {1};
    expect_round_trip(SHRINK, &random, LZ_MEMORY + 999, 256);
    for (unsigned round = 0; round < 16; round++) {
        size_t size = rng_between(&random, 2, 2U << round);
        expect_round_trip(SHRINK, &random, size, round % 2 ? 256 : 4);
    }
}

TEST(shrink_reuses_the_lowest_freed_code) {
    /* 257 to 259 are ab, ba and abc. The last two are freed, and 258 becomes cd. */
    buffer packed = SHRUNK('a', 'b', 257, 'c', SHRINK_CONTROL, SHRINK_FREE_LEAVES, 'd', 258, 257);
    expect_bytes(unpack(SHRINK, packed, 10), "plain", "ababcdcdab", 10);
    expect_bytes(unpack(SHRINK, SHRUNK('a', 257, 258), 6), "plain", "aaaaaa", 6);
}

TEST(shrink_refuses_free_codes_circles_and_unknown_orders) {
    buffer circle = SHRUNK('a', 257, SHRINK_CONTROL, SHRINK_FREE_LEAVES, 'b', 257);
    expect_error(unpack(SHRINK, circle, 9), STATUS_FAILED, RD_CORRUPT, "means nothing");
    expect_error(unpack(SHRINK, SHRUNK(257), 9), STATUS_FAILED, RD_CORRUPT, "means nothing");
    expect_error(unpack(SHRINK, SHRUNK('a', 258), 9), STATUS_FAILED, RD_CORRUPT, "means nothing");
    expect_error(unpack(SHRINK, SHRUNK(SHRINK_CONTROL, 3), 9), STATUS_FAILED, RD_CORRUPT, "order");
}

TEST(reduce_round_trips_with_each_factor) {
    rng random = {2};
    for (unsigned round = 0; round < 40; round++) {
        size_t size = round == 0 ? LZ_MEMORY + 999 : rng_between(&random, 1, 400 * round);
        expect_round_trip(1 + round % FACTORS, &random, size, round % 3 ? 256 : 4);
    }
}

TEST(reduce_finds_zeros_before_the_start) {
    buffer packed = joined(filled(0, 192), BYTES("a\x90\0\x90\x01\x03"));
    expect_bytes(unpack(4, packed, 6), "plain", "a\x90\0\0a\x90", 6);
}

TEST(reduce_refuses_followers_that_cannot_be) {
    expect_error(unpack(1, filled(33, 999), 9), STATUS_FAILED, RD_CORRUPT, "too many");
    buffer packed = {0};
    bit_writer bits = {.out = &packed};
    for (unsigned byte = 256; byte-- > 0;) {
        put_number(&bits, LSB_FIRST, byte == 0, 6);
    }
    put_number(&bits, LSB_FIRST, 'a', 8);
    put_number(&bits, LSB_FIRST, 2, 2); /* the second of one */
    expect_error(unpack(1, packed, 1), STATUS_FAILED, RD_CORRUPT, "lacks");
}
