/* A token is one of these, highest bit first. A copy is at least 2 bytes long and 2 bytes back,
 * and far distances start where near ones end.
 *
 *     0  distance length     near copy
 *     10 distance length     far copy
 *     11 byte                literal */
#include "skyroads/lzs.h"

enum { LENGTH_WIDTH, NEAR_WIDTH, FAR_WIDTH };

/* A token's first two bits. In a near copy the second already belongs to the distance. */
enum { NEAR_0, NEAR_1, FAR, LITERAL, PREFIXES };

enum { SHORTEST_COPY = 2, NEAREST_COPY = 2, LITERAL_BITS = 10, STRIDE = 16 };

/* A word that is loaded from inside a byte has this many bits for certain; no token has over 34. */
enum { WORD_SIZE = 8, WORD_BITS = 57 };

typedef struct token_layout {
    uint32_t bits;
    uint32_t distance_mask;
    uint32_t nearest;
} token_layout;

typedef struct unpacker {
    token_layout layouts[PREFIXES];
    unsigned length_width;
    size_t longest_token;
    uint8_t *start, *out, *end;
    size_t bit; /* of the next token, counted from the reader's position */
} unpacker;

bool skyroads_is_lzs_header(const uint8_t header[LZS_HEADER_SIZE]) {
    return header[LENGTH_WIDTH] <= LZS_WIDTH_MAX && header[NEAR_WIDTH] <= LZS_WIDTH_MAX &&
           header[FAR_WIDTH] <= LZS_WIDTH_MAX;
}

static bool read_header(rd_reader *in, unpacker *state) {
    rd_reader start = *in;
    const uint8_t *widths = rd_field(in, LZS_HEADER_SIZE);
    if (!skyroads_is_lzs_header(widths)) {
        return rd_fail(&start, RD_CORRUPT, "a packed block has fields of more than %d bits",
                       LZS_WIDTH_MAX);
    }
    uint32_t near_count = UINT32_C(1) << widths[NEAR_WIDTH];
    uint32_t far_count = UINT32_C(1) << widths[FAR_WIDTH];
    state->length_width = widths[LENGTH_WIDTH];
    state->layouts[NEAR_0] = state->layouts[NEAR_1] =
        (token_layout){1 + state->length_width + widths[NEAR_WIDTH], near_count - 1, NEAREST_COPY};
    state->layouts[FAR] = (token_layout){2 + state->length_width + widths[FAR_WIDTH], far_count - 1,
                                         NEAREST_COPY + near_count};
    state->layouts[LITERAL] = (token_layout){.bits = LITERAL_BITS};
    state->longest_token =
        (size_t)rd_max(LITERAL_BITS, rd_max(state->layouts[NEAR_0].bits, state->layouts[FAR].bits));
    return rd_ok(in);
}

/* The next bit is the top one of the word. */
static inline uint64_t peek_bits(const uint8_t *packed, size_t bit) {
    const uint8_t *bytes = packed + bit / 8;
    return ((uint64_t)rd_be32(bytes) << 32 | rd_be32(bytes + 4)) << bit % 8;
}

/* Writes whole strides, and so up to LZS_SLACK bytes too many. */
static inline void repeat(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance;
    if (distance >= length && length <= STRIDE) {
        memmove(out, from, STRIDE);
        return;
    }
    /* Copying a short pattern once makes it a pattern of twice the length. */
    const uint8_t *end = out + length;
    for (; distance < STRIDE && out < end; distance *= 2) {
        memmove(out, from, STRIDE);
        out += distance;
    }
    for (; out < end; out += STRIDE) {
        memcpy(out, out - distance, STRIDE);
    }
}

/* Unpacks the tokens that start in the first `starts` bytes, each of which begins a readable word.
 * False at a copy from before the block. */
static bool unpack_tokens(unpacker *state, const uint8_t *packed, size_t starts) {
    unpacker run = *state; /* a local copy cannot be changed by the stores to the output */
    size_t length_mask = ((size_t)1 << run.length_width) - 1;
    bool is_valid = true;
    uint64_t word = 0;
    size_t reload_at = 0; /* from this bit on, the word may not hold a whole token */
    while (run.out < run.end && run.bit < 8 * starts) {
        if (run.bit >= reload_at) {
            word = peek_bits(packed, run.bit);
            reload_at = run.bit + WORD_BITS + 1 - run.longest_token;
        }
        uint64_t prefix = word >> 62;
        const token_layout *layout = &state->layouts[prefix];
        uint64_t token = word >> (64 - layout->bits);
        word <<= layout->bits;
        run.bit += layout->bits;
        if (prefix == LITERAL) {
            *run.out++ = (uint8_t)token;
            continue;
        }
        size_t distance = (token >> run.length_width & layout->distance_mask) + layout->nearest;
        size_t length =
            (size_t)rd_min((token & length_mask) + SHORTEST_COPY, (size_t)(run.end - run.out));
        if (distance > (size_t)(run.out - run.start)) {
            is_valid = false;
            break;
        }
        repeat(run.out, distance, length);
        run.out += length;
    }
    state->out = run.out;
    state->bit = run.bit;
    return is_valid;
}

/* The last bytes of the input are too few for a word, so they are read from a padded copy. */
static bool unpack_window(unpacker *state, rd_span window) {
    if (window.size >= WORD_SIZE) {
        return unpack_tokens(state, window.data, window.size - WORD_SIZE + 1);
    }
    uint8_t padded[2 * WORD_SIZE] = {0};
    memcpy(padded, window.data, window.size);
    return unpack_tokens(state, padded, window.size + 1);
}

bool skyroads_unpack_into(rd_reader *in, uint8_t *out, size_t size) {
    unpacker state = {.start = out, .out = out, .end = out + size};
    /* The output is charged too, because a few bits can stand for 64 KiB. */
    if (!read_header(in, &state) || !rd_spend(in->job, size)) {
        return false;
    }
    while (state.out < state.end && rd_ok(in)) {
        rd_span window = rd_window(in, WORD_SIZE);
        bool is_valid = unpack_window(&state, window);
        if (state.bit > 8 * window.size) {
            rd_consume(in, window.size);
            return rd_fail_short(in, 1);
        }
        rd_consume(in, state.bit / 8);
        state.bit %= 8;
        if (!is_valid) {
            return rd_fail(in, RD_CORRUPT, "a copy reaches back before the start of its block");
        }
    }
    return rd_consume(in, state.bit > 0);
}

uint8_t *skyroads_unpack(rd_reader *in, size_t size) {
    uint8_t *out = rd_ok(in) ? rd_allocate(in->job, size + LZS_SLACK) : NULL;
    if (out != NULL && !skyroads_unpack_into(in, out, size)) {
        rd_release(in->job, out);
        return NULL;
    }
    return out;
}

bool skyroads_save_block(rd_reader *in, size_t size, unsigned number) {
    uint8_t *block = skyroads_unpack(in, size);
    if (block == NULL) {
        return false;
    }
    rd_save_data(in->job, block, size, "blocks/%03u.bin", number);
    rd_release(in->job, block);
    return true;
}

rd_reader skyroads_open_entry(const rd_reader *file, uint64_t offset, rd_reader next_entry) {
    uint64_t next = rd_more(&next_entry) ? rd_u16le(&next_entry) : 0;
    bool is_bounded = next > offset && next < rd_size(file);
    return is_bounded ? rd_slice(file, offset, next - offset) : rd_from(file, offset);
}
