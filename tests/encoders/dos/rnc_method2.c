#include "encoders/dos/rnc_steps.h"

enum {
    PAIR_DISTANCE_MAX = 256,
    DISTANCE_MAX = 16 * 256,
    SHORT_LENGTH_MAX = 8,
    LENGTH_MAX = SHORT_LENGTH_MAX + 255,
    RUN_MIN = 12,
    RUN_STEP = 4,
};

size_t rnc_fit_method2(size_t distance, size_t length) {
    size_t reach = length == 2 ? PAIR_DISTANCE_MAX : DISTANCE_MAX;
    return distance <= reach ? (size_t)rd_min(length, LENGTH_MAX) : 0;
}

static void put_code(bit_writer *bits, const char *code) {
    for (; *code != '\0'; code++) {
        put_bits(bits, *code == '1', 1);
    }
}

static void put_run(bit_writer *bits, rnc_script *script, size_t run) {
    while (run > 0) {
        size_t count = 1;
        if (run >= RUN_MIN) {
            size_t steps = (size_t)rd_min((run - RUN_MIN) / RUN_STEP, 15);
            count = RUN_MIN + RUN_STEP * steps;
            put_code(bits, "10111");
            put_bits(bits, (uint32_t)steps, 4);
        } else {
            put_code(bits, "0");
        }
        rnc_put_literals(bits->out, script, count);
        run -= count;
    }
}

static void put_match(bit_writer *bits, size_t distance, size_t length) {
    static const char *const lengths[] = {[2] = "110", "1110",  "1000", "1010",
                                          "10010",     "10011", "10110"};
    static const char *const distances[] = {
        "0",      "110",    "1000",   "1001",   "10101",  "10111",  "11101",  "11111",
        "101000", "101001", "101100", "101101", "111000", "111001", "111100", "111101"};
    if (length <= SHORT_LENGTH_MAX) {
        put_code(bits, lengths[length]);
    } else {
        put_code(bits, "1111");
        put_u8(bits->out, length - SHORT_LENGTH_MAX);
    }
    put_code(bits, length > 2 ? distances[(distance - 1) / 256] : "");
    put_u8(bits->out, distance - 1);
}

size_t rnc_put_method2(buffer *out, rnc_script script) {
    bit_writer bits = {.out = out};
    put_bits(&bits, script.style.is_locked, 1);
    put_bits(&bits, script.style.key != 0, 1);
    size_t chunks = 0;
    for (size_t done = 1; script.step < script.end; done++) {
        rnc_step step = *script.step++;
        put_run(&bits, &script, step.run);
        if (step.length > 0) {
            put_match(&bits, step.distance, step.length);
            script.plain += step.length;
        }
        if (done % script.style.chunk_steps == 0 || script.step == script.end) {
            put_code(&bits, "1111");
            put_u8(out, 0);
            put_bits(&bits, script.step < script.end, 1);
            chunks++;
        }
    }
    return chunks;
}
