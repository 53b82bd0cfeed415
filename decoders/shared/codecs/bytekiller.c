#include "bytekiller.h"

/* The first two commands have two bits, and the others three. The last, 7, is many literals. */
enum { FEW_LITERALS, COPY_2, COPY_3 = 4, COPY_4, LONG_COPY };

typedef struct unpacker {
    bytekiller_stream in;
    uint8_t *out;
    size_t size, unwritten;
    bool has_failed;
} unpacker;

static inline unsigned take_bits(unpacker *state, unsigned width) {
    bytekiller_stream *in = &state->in;
    unsigned number = 0;
    for (unsigned i = 0; i < width; i++) {
        if (in->bits <= 1) {
            state->has_failed |= in->bytes.size == 0;
            in->bits = 1U << 8 | (state->has_failed ? 0U : in->bytes.data[--in->bytes.size]);
        }
        number = number << 1 | (in->bits & 1);
        in->bits >>= 1;
    }
    return number;
}

static inline void put_literals(unpacker *state, size_t count) {
    state->has_failed |= count > state->unwritten && !state->in.may_be_cut;
    for (size_t left = (size_t)rd_min(count, state->unwritten); left > 0; left--) {
        state->out[--state->unwritten] = (uint8_t)take_bits(state, 8);
    }
}

static inline void put_copy(unpacker *state, size_t count, unsigned distance_width) {
    size_t distance = (size_t)take_bits(state, distance_width) + state->in.distance_bias;
    state->has_failed |= count > state->unwritten || distance - 1 >= state->size - state->unwritten;
    for (size_t i = 0; i < count && !state->has_failed; i++) {
        state->unwritten--;
        state->out[state->unwritten] = state->out[state->unwritten + distance];
    }
}

static inline void unpack_command(unpacker *state) {
    unsigned code = take_bits(state, 2);
    code = code <= COPY_2 ? code : code << 1 | take_bits(state, 1);
    switch (code) {
    case FEW_LITERALS:
        put_literals(state, take_bits(state, 3) + 1);
        break;
    case COPY_2:
        put_copy(state, 2, 8);
        break;
    case COPY_3:
        put_copy(state, 3, 9);
        break;
    case COPY_4:
        put_copy(state, 4, 10);
        break;
    case LONG_COPY:
        put_copy(state, take_bits(state, 8) + 1, 12);
        break;
    default:
        put_literals(state, take_bits(state, 8) + 9);
    }
}

bool bytekiller_unpack(bytekiller_stream stream, uint8_t *out, size_t size) {
    unpacker state = {.in = stream, .size = size, .unwritten = size};
    state.out = out;
    while (state.unwritten > 0 && !state.has_failed) {
        unpack_command(&state);
    }
    return !state.has_failed;
}
