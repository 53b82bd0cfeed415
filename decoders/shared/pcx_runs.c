/* Runs and literals alternate too irregularly for a branch on each byte. So the input is taken in
 * blocks: a bit mask says where the runs are, and each costs two stores of a fixed size. */
#include "shared/pcx_runs.h"

#include "shared/planes.h"

enum {
    RUN_MARK = 0xC0,
    RUN_COUNT = 0x3F,
    RUN_SIZE = 2,
    BLOCK = 32,
    BLOCK_READS = 2 * BLOCK + 1, /* literals are copied a whole block at a time */
    BLOCK_WRITES = (BLOCK / RUN_SIZE) * 64 + BLOCK,
    HALF_RUN = 32,
};

/* Bit i is set if byte i of the block has both its top bits set. */
static inline uint32_t find_marks(const uint8_t *block) {
    uint32_t marks = 0;
    for (unsigned i = 0; i < BLOCK; i += 8) {
        uint64_t eight = rd_le64(block + i);
        uint64_t flags = eight & eight << 1 & UINT64_C(0x8080808080808080);
        marks |= (uint32_t)(flags * UINT64_C(0x0002040810204081) >> 56) << i;
    }
    return marks;
}

/* Bit i is set if a run starts at byte i. In a stretch of marks every second one is only a value.
 * An addition at a stretch's first bit carries through it, which picks those that start evenly. */
static inline uint32_t find_runs(const uint8_t *block) {
    const uint32_t even = 0x55555555;
    uint32_t marks = find_marks(block);
    uint32_t firsts = marks & ~(marks << 1);
    uint32_t even_stretches = marks & ~(marks + (firsts & even));
    return marks & (even_stretches ^ ~even);
}

/* Gives the end of its output, and moves `*packed` over the block and any run that straddles it. */
static inline uint8_t *unpack_block(const uint8_t **packed, uint8_t *out) {
    const uint8_t *block = *packed;
    size_t done = 0;
    for (uint32_t runs = find_runs(block); runs != 0; runs &= runs - 1) {
        size_t run = (size_t)__builtin_ctz(runs);
        size_t count = block[run] & RUN_COUNT;
        uint8_t value = block[run + 1];
        memcpy(out, block + done, BLOCK);
        out += run - done;
        memset(out, value, HALF_RUN);
        if (count > HALF_RUN) {
            memset(out + HALF_RUN, value, HALF_RUN);
        }
        out += count;
        done = run + RUN_SIZE;
    }
    size_t end = (size_t)rd_max(done, BLOCK);
    memcpy(out, block + done, BLOCK);
    *packed += end;
    return out + (end - done);
}

static inline size_t sum_of_bytes(uint64_t bytes) {
    const uint64_t every_other = UINT64_C(0x00FF00FF00FF00FF);
    uint64_t pairs = (bytes & every_other) + (bytes >> 8 & every_other);
    return (size_t)(pairs * UINT64_C(0x0001000100010001) >> 48);
}

/* Gives the block's unpacked size, and moves `*packed` as unpack_block does. */
static inline size_t measure_block(const uint8_t **packed) {
    const uint8_t *block = *packed;
    uint32_t runs = find_runs(block);
    uint64_t run_tally = 0;
    uint64_t counts = 0;
    for (unsigned i = 0; i < BLOCK; i += 8) {
        uint64_t ones = __builtin_bswap64(spread_bits((uint8_t)(runs >> i)));
        run_tally += ones;
        counts += rd_le64(block + i) & ones * RUN_COUNT;
    }
    size_t end = BLOCK + (runs >> (BLOCK - 1));
    *packed += end;
    return end - RUN_SIZE * sum_of_bytes(run_tally) + sum_of_bytes(counts);
}

/* Takes blocks for as long as the window and the room are sure to suffice. `out` may be NULL. */
static size_t take_blocks(rd_reader *in, uint8_t *out, size_t room) {
    rd_span window = rd_window(in, BLOCK_READS);
    const uint8_t *next = window.data;
    size_t done = 0;
    while (window.size - (size_t)(next - window.data) >= BLOCK_READS &&
           room - done >= BLOCK_WRITES) {
        done = out != NULL ? (size_t)(unpack_block(&next, out + done) - out)
                           : done + measure_block(&next);
    }
    rd_consume(in, (size_t)(next - window.data));
    return done;
}

static bool read_token(pcx_runs *runs) {
    uint8_t first = rd_u8(runs->in);
    runs->value = first >= RUN_MARK ? rd_u8(runs->in) : first;
    runs->pending = first >= RUN_MARK ? first & RUN_COUNT : 1;
    return rd_ok(runs->in);
}

/* Gives the number of bytes that there were. `out` may be NULL. */
static size_t take(pcx_runs *runs, uint8_t *out, size_t size) {
    size_t done = 0;
    for (bool has_token = rd_ok(runs->in); has_token; has_token = done < size && read_token(runs)) {
        size_t count = (size_t)rd_min(runs->pending, size - done);
        if (out != NULL) {
            memset(out + done, runs->value, count);
        }
        runs->pending -= count;
        done += count;
        if (size - done >= BLOCK_WRITES) {
            done += take_blocks(runs->in, out != NULL ? out + done : NULL, size - done);
        }
    }
    return done;
}

bool pcx_unpack(pcx_runs *runs, uint8_t *out, size_t size) {
    size_t done = take(runs, out, size);
    memset(out + done, 0, size - done);
    return rd_ok(runs->in);
}

bool pcx_skip(pcx_runs *runs, uint64_t size) {
    while (size > 0 && rd_ok(runs->in)) {
        size -= take(runs, NULL, (size_t)rd_min(size, SIZE_MAX));
    }
    return rd_ok(runs->in);
}

bool pcx_skip_pixels(rd_reader *in, const pcx_header *header) {
    uint64_t size = pcx_unpacked_size(header);
    return header->has_runs ? pcx_skip(&(pcx_runs){.in = in}, size) : rd_skip(in, size);
}
