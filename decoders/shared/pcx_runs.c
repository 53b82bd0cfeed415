/* Runs and literals alternate too irregularly for a branch on each byte. So the input is taken in
 * blocks: a bit mask says where the runs are, and each costs two stores of a fixed size. */
#include "shared/pcx_runs.h"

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

/* Drops the first mark, and the byte after it, which is a value whatever it looks like. */
static inline uint32_t drop_run(uint32_t marks) {
    return marks & ~(3 * (marks & (0 - marks)));
}

/* Gives the end of its output, and moves `*packed` over the block and any run that straddles it. */
static inline uint8_t *unpack_block(const uint8_t **packed, uint8_t *out) {
    const uint8_t *block = *packed;
    size_t done = 0;
    for (uint32_t marks = find_marks(block); marks != 0; marks = drop_run(marks)) {
        size_t run = (size_t)__builtin_ctz(marks);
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

/* Gives the block's unpacked size, and moves `*packed` as unpack_block does. */
static inline size_t measure_block(const uint8_t **packed) {
    const uint8_t *block = *packed;
    size_t size = 0;
    size_t done = 0;
    for (uint32_t marks = find_marks(block); marks != 0; marks = drop_run(marks)) {
        size_t run = (size_t)__builtin_ctz(marks);
        size += run - done + (block[run] & RUN_COUNT);
        done = run + RUN_SIZE;
    }
    size_t end = (size_t)rd_max(done, BLOCK);
    *packed += end;
    return size + (end - done);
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
