#include "shared/run_delta.h"

enum { SHORT_FILL = 0, LONG_RUN = 0x80 };                                   /* first bytes */
enum { LONG_BYTES = 0x8000, LONG_FILL = 0xC000, LONG_COUNT_MASK = 0x3FFF }; /* a long run's word */

typedef struct run {
    enum { END, SKIP, BYTES, FILL } kind;
    size_t count;
} run;

static run read_run(rd_reader *in) {
    uint8_t code = rd_u8(in);
    if (code == SHORT_FILL) {
        return (run){FILL, rd_u8(in)};
    }
    if (code != LONG_RUN) {
        return (run){code < LONG_RUN ? BYTES : SKIP, code % LONG_RUN};
    }
    uint16_t word = rd_u16le(in);
    if (word < LONG_BYTES) {
        return (run){word == 0 ? END : SKIP, word};
    }
    return (run){word < LONG_FILL ? BYTES : FILL, word & LONG_COUNT_MASK};
}

static void replace_run(rd_reader *in, run next, uint8_t *pixels) {
    if (next.kind == FILL) {
        memset(pixels, rd_u8(in), next.count);
    } else {
        rd_bytes(in, pixels, next.count);
    }
}

static void xor_run(rd_reader *in, run next, uint8_t *restrict pixels) {
    if (next.kind == FILL) {
        uint8_t value = rd_u8(in);
        for (size_t i = 0; i < next.count; i++) {
            pixels[i] ^= value;
        }
        return;
    }
    const uint8_t *values = rd_borrow(in, next.count);
    for (size_t i = 0; values != NULL && i < next.count; i++) {
        pixels[i] ^= values[i];
    }
}

void run_delta_apply(rd_reader *in, run_delta_effect effect, uint8_t *canvas, size_t size) {
    uint64_t place = 0;
    for (run next = read_run(in); next.kind != END && rd_ok(in); next = read_run(in)) {
        if (next.kind != SKIP && place + next.count > size) {
            rd_fail(in, RD_CORRUPT, "a frame draws outside the picture");
        } else if (next.kind != SKIP) {
            (effect == RUN_DELTA_XOR ? xor_run : replace_run)(in, next, canvas + place);
        }
        place += next.count;
    }
}
