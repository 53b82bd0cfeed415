/* Finds matches, and frames what the codings make of them. */
#include "encoders/dos/rnc.h"

#include <stdlib.h>

#include "encoders/dos/rnc_steps.h"

enum {
    CHUNK_COUNT_AT = 17,
    PAIRS = 1 << 16,
    TRIES = 8,
    RUN_MAX = 0xFFFF,
    USUAL_CHUNK_STEPS = 1500
};

/* Chains of the places where each pair of bytes has been seen, counted from 1. */
typedef struct matcher {
    rd_span plain;
    size_t (*fit)(size_t distance, size_t length);
    uint32_t *latest, *earlier;
} matcher;

static rnc_step longest_match(const matcher *seen, size_t at) {
    const uint8_t *bytes = seen->plain.data;
    rnc_step best = {0};
    size_t place = at + 1 < seen->plain.size ? seen->latest[rd_le16(bytes + at)] : 0;
    for (unsigned tries = 0; tries < TRIES && place > 0; tries++, place = seen->earlier[place]) {
        size_t distance = at + 1 - place;
        size_t most = seen->fit(distance, seen->plain.size - at);
        size_t length = 0;
        while (length < most && bytes[at + length] == bytes[at + length - distance]) {
            length++;
        }
        length = seen->fit(distance, length);
        if (length > rd_max(best.length, 1)) {
            best = (rnc_step){.distance = distance, .length = length};
        }
    }
    return best;
}

static void remember(matcher *seen, size_t from, size_t to) {
    for (size_t at = from; at < to && at + 1 < seen->plain.size; at++) {
        uint32_t *latest = &seen->latest[rd_le16(seen->plain.data + at)];
        seen->earlier[at + 1] = *latest;
        *latest = (uint32_t)(at + 1);
    }
}

/* Gives an array of rnc_step. */
static buffer find_steps(rd_span plain, rnc_style style) {
    matcher seen = {.plain = plain, .latest = calloc(PAIRS + plain.size + 1, sizeof(uint32_t))};
    if (seen.latest == NULL) {
        abort();
    }
    seen.earlier = seen.latest + PAIRS;
    seen.fit = style.method == 1 ? rnc_fit_method1 : rnc_fit_method2;
    seen.fit = style.is_old ? rnc_fit_old : seen.fit;
    buffer steps = {0};
    size_t run = 0;
    for (size_t at = 0; at < plain.size;) {
        rnc_step step = longest_match(&seen, at);
        size_t end = at + (size_t)rd_max(step.length, 1);
        remember(&seen, at, end);
        at = end;
        run += step.length == 0;
        if (step.length > 0 || run == RUN_MAX) {
            step.run = run;
            put_bytes(&steps, &step, sizeof step);
            run = 0;
        }
    }
    put_bytes(&steps, &(rnc_step){.run = run}, sizeof(rnc_step));
    free(seen.latest);
    return steps;
}

static buffer reversed(const uint8_t *bytes, size_t size) {
    buffer out = {0};
    while (size > 0) {
        put_u8(&out, bytes[--size]);
    }
    return out;
}

void rnc_put_literals(buffer *out, rnc_script *script, size_t count) {
    uint16_t key = script->style.key;
    for (size_t i = 0; i < count; i++) {
        put_u8(out, *script->plain++ ^ key);
    }
    if (count > 0) {
        script->style.key = (uint16_t)(key >> 1 | key << 15);
    }
}

void rnc_seal(buffer *stream) {
    size_t packed_size = stream->size - RNC_HEADER_SIZE;
    set_be32(stream, RNC_PACKED_SIZE_AT, packed_size);
    set_be16(stream, RNC_PACKED_CRC_AT,
             rnc_reference_crc(stream->data + RNC_HEADER_SIZE, packed_size));
}

static void put_old_body(buffer *out, rd_span plain, rnc_script script) {
    buffer backwards = reversed(plain.data, plain.size);
    buffer packed = {0};
    script.plain = backwards.data;
    rnc_put_old(&packed, script);
    put_be32(out, packed.size);
    put_and_free(out, reversed(packed.data, packed.size));
    buffer_free(&packed);
    buffer_free(&backwards);
}

static void put_new_body(buffer *out, rd_span plain, rnc_script script) {
    put_until(out, 0, RNC_HEADER_SIZE);
    set_be16(out, RNC_CRC_AT, rnc_reference_crc(plain.data, plain.size));
    size_t chunks =
        script.style.method == 1 ? rnc_put_method1(out, script) : rnc_put_method2(out, script);
    out->data[CHUNK_COUNT_AT] = (uint8_t)chunks; /* other unpackers rely on it */
    rnc_seal(out);
}

buffer rnc_pack_steps(rd_span plain, const rnc_step *steps, size_t count, rnc_style style) {
    style.chunk_steps = style.chunk_steps > 0 ? style.chunk_steps : USUAL_CHUNK_STEPS;
    rnc_script script = {.plain = plain.data, .step = steps, .end = steps + count, .style = style};
    buffer out = {0};
    put_text(&out, "RNC");
    put_u8(&out, style.method);
    put_be32(&out, plain.size);
    if (style.is_old) {
        put_old_body(&out, plain, script);
    } else {
        put_new_body(&out, plain, script);
    }
    return out;
}

buffer rnc_pack(rd_span plain, rnc_style style) {
    buffer backwards = reversed(plain.data, style.is_old ? plain.size : 0);
    buffer steps = find_steps(style.is_old ? (rd_span){backwards.data, plain.size} : plain, style);
    buffer stream =
        rnc_pack_steps(plain, (const rnc_step *)steps.data, steps.size / sizeof(rnc_step), style);
    buffer_free(&steps);
    buffer_free(&backwards);
    return stream;
}
