#include "encoders/voc/samples.h"

#include <limits.h>
#include <stdlib.h>

const uint16_t voc_codec_numbers[VOC_CODEC_COUNT] = {CODEC_U8,     CODEC_ADPCM4, CODEC_ADPCM26,
                                                     CODEC_ADPCM2, CODEC_S16,    CODEC_ALAW,
                                                     CODEC_MULAW,  CODEC_ADPCM16};

typedef struct predictor {
    int level, step;
} predictor;

static int within(int value, int low, int high) {
    return value < low ? low : (value > high ? high : value);
}

static int alaw_sample(int byte) {
    int code = byte ^ 0x55;
    int exponent = code >> 4 & 7;
    int value = (code & 15) * 16 + 8;
    if (exponent > 0) {
        value = (value + 256) << (exponent - 1);
    }
    return code & 0x80 ? value : -value;
}

static int mulaw_sample(int byte) {
    int code = byte ^ 0xFF;
    int value = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132;
    return code & 0x80 ? -value : value;
}

static int dsp_sample(predictor *state, int code, int width, int large, int top_step) {
    int sign = 1 << (width - 1);
    int magnitude = code % sign;
    int delta = magnitude * state->step + state->step / 2;
    state->level = within(code >= sign ? state->level - delta : state->level + delta, 0, 255);
    if (magnitude == 0 && state->step > 1) {
        state->step /= 2;
    } else if (magnitude >= large && state->step < top_step) {
        state->step *= 2;
    }
    return state->level;
}

static int adpcm16_sample(predictor *state, int code) {
    static const int factors[] = {230, 230, 230, 230, 307, 409, 512, 614};
    int delta = (2 * (code & 7) + 1) * state->step / 8;
    int kept = state->level * 254 >> 8;
    state->level = within(code & 8 ? kept - delta : kept + delta, -32768, 32767);
    state->step = within(state->step * factors[code & 7] / 256, 511, 32767);
    return state->level;
}

static inline int decode_code(unsigned codec, predictor *state, int code, int width) {
    switch (codec) {
    case CODEC_ADPCM4:
        return dsp_sample(state, code, width, 5, 8);
    case CODEC_ADPCM26:
        return dsp_sample(state, code, width, 3, 16);
    case CODEC_ADPCM2:
        return dsp_sample(state, code, width, 1, 32);
    case CODEC_ALAW:
        return alaw_sample(code);
    case CODEC_MULAW:
        return mulaw_sample(code);
    default:
        return adpcm16_sample(state, code);
    }
}

/* The width of the next code, when this many bits of its byte are left. */
static int code_width(unsigned codec, int bits_left) {
    switch (codec) {
    case CODEC_ADPCM26:
        return bits_left > 2 ? 3 : 2;
    case CODEC_ADPCM2:
        return 2;
    case CODEC_ALAW:
    case CODEC_MULAW:
        return 8;
    default:
        return 4;
    }
}

static bool has_reference_byte(unsigned codec) {
    return codec >= CODEC_ADPCM4 && codec <= CODEC_ADPCM2;
}

static predictor first_state(unsigned codec, uint8_t reference) {
    return has_reference_byte(codec) ? (predictor){reference, 1} : (predictor){0, 511};
}

unsigned voc_reference_bits(unsigned codec) {
    return codec >= CODEC_S16 ? 16 : 8;
}

size_t voc_reference_decode(unsigned codec, unsigned channels, rd_span data, uint8_t *out) {
    if (codec == CODEC_U8 || codec == CODEC_S16) {
        memcpy(out, data.data, data.size);
        return data.size;
    }
    predictor states[] = {first_state(codec, data.data[0]), first_state(codec, data.data[0])};
    size_t size = 0;
    if (has_reference_byte(codec)) {
        out[size++] = data.data[0];
    }
    for (size_t i = size; i < data.size; i++) {
        for (int bits_left = 8; bits_left > 0;) {
            predictor *state = &states[channels == 2 && bits_left < 8];
            int width = code_width(codec, bits_left);
            bits_left -= width;
            int code = data.data[i] >> bits_left & ((1 << width) - 1);
            int sample = decode_code(codec, state, code, width);
            out[size++] = (uint8_t)sample;
            if (voc_reference_bits(codec) == 16) {
                out[size++] = (uint8_t)(sample >> 8);
            }
        }
    }
    return size;
}

static int closest_code(unsigned codec, predictor state, int width, int wanted) {
    int best = 0;
    int least_error = INT_MAX;
    for (int code = 0; code < 1 << width; code++) {
        predictor trial = state;
        int error = abs(decode_code(codec, &trial, code, width) - wanted);
        if (error < least_error) {
            least_error = error;
            best = code;
        }
    }
    return best;
}

buffer voc_encode(unsigned codec, const uint8_t *samples, size_t count) {
    buffer data = {0};
    bit_writer bits = {.out = &data};
    predictor state = first_state(codec, samples[0]);
    for (size_t i = 0; i < count; i++) {
        int wanted = voc_reference_bits(codec) == 16 ? (samples[i] - 128) * 256 : samples[i];
        if (codec == CODEC_U8 || (i == 0 && has_reference_byte(codec))) {
            put_u8(&data, samples[i]);
        } else if (codec == CODEC_S16) {
            put_le16(&data, (uint16_t)wanted);
        } else {
            int width = code_width(codec, bits.room > 0 ? (int)bits.room : 8);
            int code = closest_code(codec, state, width, wanted);
            decode_code(codec, &state, code, width);
            put_bits(&bits, (uint32_t)code, (unsigned)width);
        }
    }
    return data;
}
