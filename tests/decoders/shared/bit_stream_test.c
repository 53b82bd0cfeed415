/* The bit stream, and Huffman codes on it. Every case also runs in windows down to one byte. */
#include "support/codecs/huffman_code.h"
#include "support/decode.h"

static void (*reading)(rd_reader *in);
static bit_order order;

static void decode_bits(rd_job *job) {
    rd_reader in = rd_input(job);
    reading(&in);
}

static RD_FORMAT(bits_format, .id = "bits", .decode = decode_bits);
RD_PLUGIN(.name = "test", RD_FORMATS(&bits_format));

static const harness_result *run(void (*function)(rd_reader *in), buffer file) {
    reading = function;
    const harness_result *result =
        decode_with(&RD_ENTRY, (decode_case){.bytes = file, .format = "bits"});
    buffer_free(&file);
    return result;
}

static buffer file_of(const void *bytes, size_t size) {
    buffer file = {0};
    put_bytes(&file, bytes, size);
    return file;
}

static void read_known_bytes(rd_reader *in) {
    bit_stream bits = bits_open(in);
    assert_int_equal(bits_get(&bits, order, 4), order == LSB_FIRST ? 0x2 : 0x1);
    assert_int_equal(bits_get(&bits, order, 0), 0);
    assert_int_equal(bits_get(&bits, order, 16), order == LSB_FIRST ? 0x6341 : 0x2345);
    assert_true(bits_close(&bits));
    assert_int_equal(rd_u8(in), 0x78);
    assert_int_equal(bits_get(&bits, order, 8), 0x9A);
}

TEST(bits_come_in_the_stated_order_and_go_on_behind_whole_bytes) {
    for (order = LSB_FIRST; order <= MSB_FIRST; order++) {
        expect_ok(run(read_known_bytes, file_of(RD_LITERAL("\x12\x34\x56\x78\x9A"))), "bits");
    }
}

enum { PARTS = 3, TRAILER = 9 };
static unsigned number_count;

static uint32_t draw_number(rng *random, unsigned *width) {
    *width = rng_between(random, 0, 32);
    return rng_below(random, UINT64_C(1) << *width);
}

static void read_numbers_from_parts(rd_reader *in) {
    rng random = {number_count};
    rd_reader parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        parts[i] = *in;
        parts[i].start = parts[i].position = in->end * i / PARTS;
        parts[i].end = in->end * (i + 1) / PARTS;
    }
    bit_stream bits = bits_open_parts(parts, PARTS);
    uint64_t left = 8 * rd_size(in);
    for (unsigned i = 0, width; i < number_count; i++, left -= width) {
        uint32_t number = draw_number(&random, &width);
        assert_int_equal(bits_left(&bits), left);
        assert_int_equal(bits_get(&bits, order, width), number);
    }
    assert_true(bits_close(&bits));
    assert_int_equal(bits.in->position, in->end - TRAILER);
    assert_int_equal(bits_left(&bits), 8 * TRAILER);
}

TEST(numbers_of_any_width_cross_parts_and_unread_bytes_are_given_back) {
    for (number_count = 0; number_count < 80; number_count++) {
        order = number_count % 2 ? LSB_FIRST : MSB_FIRST;
        rng random = {number_count};
        buffer file = {0};
        bit_writer bits = {.out = &file};
        for (unsigned i = 0, width; i < number_count; i++) {
            uint32_t number = draw_number(&random, &width);
            put_number(&bits, order, number, width);
        }
        put_fill(&file, 0xFF, TRAILER);
        expect_ok(run(read_numbers_from_parts, file), "bits");
    }
}

static unsigned slack, excess;

static void read_past_the_end(rd_reader *in) {
    bit_stream bits = bits_open_padded(in, slack);
    for (uint64_t i = 0; i < 8 * (rd_size(in) + slack) + excess; i++) {
        assert_true(bits_ok(&bits));
        assert_int_equal(bits_get(&bits, order, 1), i < 8 * rd_size(in));
    }
    assert_int_equal(bits_left(&bits), 0);
    assert_int_equal(bits_close(&bits), excess == 0);
    assert_int_equal(rd_left(in), 0);
}

TEST(just_the_allowed_zeros_follow_the_end) {
    for (unsigned size = 1; size < 20; size++) {
        order = size % 2 ? LSB_FIRST : MSB_FIRST;
        for (slack = 0; slack < 10; slack += 3) {
            uint8_t ones[20];
            memset(ones, 0xFF, sizeof ones);
            excess = 0;
            expect_ok(run(read_past_the_end, file_of(ones, size)), "bits");
            excess = 1;
            expect_error(run(read_past_the_end, file_of(ones, size)), STATUS_FAILED, RD_TRUNCATED,
                         "early");
        }
    }
}

static huffman_table table;
static uint16_t expected[HUFFMAN_SYMBOLS_MAX + 1];
static size_t expected_count;

static void read_symbols(rd_reader *in) {
    bit_stream bits = bits_open(in);
    for (size_t i = 0; i < expected_count; i++) {
        assert_int_equal(huffman_get(&table, &bits, order), expected[i]);
    }
    assert_true(bits_close(&bits));
    assert_int_equal(rd_left(in), 0);
}

/* Takes away the last code, and gives its symbol. */
static size_t remove_last_code(uint8_t *lengths, size_t count) {
    size_t last = 0;
    for (size_t symbol = 0; symbol < count; symbol++) {
        last = lengths[symbol] >= lengths[last] ? symbol : last;
    }
    lengths[last] = 0;
    return last;
}

TEST(every_code_gives_its_symbol_and_a_missing_one_is_invalid) {
    for (unsigned seed = 0; seed < 96; seed++) {
        rng random = {seed};
        order = seed & 1 ? LSB_FIRST : MSB_FIRST;
        uint8_t lengths[HUFFMAN_SYMBOLS_MAX];
        uint32_t weights[HUFFMAN_SYMBOLS_MAX] = {1, 1, 1, 1};
        size_t count = rng_between(&random, 4, HUFFMAN_SYMBOLS_MAX);
        for (size_t symbol = 4; symbol < count; symbol++) {
            weights[symbol] = rng_below(&random, 1U << rng_below(&random, 20));
        }
        huffman_choose_lengths(lengths, weights, count, HUFFMAN_LENGTH_MAX);
        huffman_spec spec = {lengths, count, order, .is_complemented = seed & 2};
        huffman_code code = huffman_assign(lengths, count, spec.is_complemented);
        size_t missing = seed & 4 ? remove_last_code(lengths, count) : count;
        assert_int_equal(huffman_build(&table, spec),
                         missing < count ? HUFFMAN_INCOMPLETE : HUFFMAN_COMPLETE);
        buffer file = {0};
        bit_writer bits = {.out = &file};
        expected_count = 0;
        for (size_t symbol = 0; symbol < count; symbol++) {
            if (weights[symbol] > 0) {
                put_code(&bits, order, &code, symbol);
                expected[expected_count++] = symbol == missing ? HUFFMAN_INVALID : (uint16_t)symbol;
            }
        }
        expect_ok(run(read_symbols, file), "bits");
    }
}

static huffman_shape shape_of(const void *lengths, size_t count) {
    return huffman_build(&table, (huffman_spec){.lengths = lengths, .count = count});
}

TEST(sets_of_lengths_are_told_apart) {
    assert_int_equal(shape_of(RD_LITERAL("\0\0")), HUFFMAN_EMPTY);
    assert_int_equal(shape_of(RD_LITERAL("\0\1")), HUFFMAN_SINGLE);
    assert_int_equal(shape_of(RD_LITERAL("\0\2")), HUFFMAN_INCOMPLETE);
    assert_int_equal(shape_of(RD_LITERAL("\2\1\2")), HUFFMAN_COMPLETE);
    assert_int_equal(shape_of(RD_LITERAL("\1\1\20")), HUFFMAN_IMPOSSIBLE);
    assert_int_equal(shape_of(RD_LITERAL("\21")), HUFFMAN_IMPOSSIBLE);
}

TEST(a_constant_code_takes_no_bits) {
    huffman_build_constant(&table, 0);
    expected[0] = expected[1] = 0;
    expected_count = 2;
    expect_ok(run(read_symbols, (buffer){0}), "bits");
}
