/* A Jazz block must end at its stated size and unpack to an exact length, which hardly any blind
 * change leaves true. So a block is unpacked, changed and packed again. */
#include "mutators/edit.h"
#include "support/put.h"

enum { SIZE_FIELD = 2, END_CODE = 0, END_SIZE = 2, RUN_FLAG = 0x80, COUNT_MAX = 0x7F };
enum { SHORTEST_RUN = 3, SEARCH_STEPS = 1 << 18 };

/* The size of the block that starts here, or 0. Each token that it looks at costs a step. */
static size_t measure_block(const uint8_t *block, size_t left, size_t *steps) {
    if (left < SIZE_FIELD || rd_le16(block) > left - SIZE_FIELD) {
        return 0;
    }
    size_t end = SIZE_FIELD + (size_t)rd_le16(block);
    size_t at = SIZE_FIELD;
    for (; at < end && block[at] != END_CODE; ++*steps) {
        at += block[at] & RUN_FLAG ? 2 : 1 + (size_t)block[at];
    }
    return at > SIZE_FIELD && at + END_SIZE == end ? end : 0;
}

static rd_span find_block(rng *random, const buffer *file) {
    size_t start = rng_below(random, file->size);
    for (size_t i = 0, steps = 0; i < file->size && steps < SEARCH_STEPS; i++, steps++) {
        size_t at = (start + file->size - i) % file->size;
        size_t size = measure_block(file->data + at, file->size - at, &steps);
        if (size > 0) {
            return (rd_span){file->data + at, size};
        }
    }
    return (rd_span){0};
}

static buffer unpack_block(const uint8_t *block) {
    buffer plain = {0};
    const uint8_t *token = block + SIZE_FIELD;
    while (*token != END_CODE) {
        if (*token & RUN_FLAG) {
            put_fill(&plain, token[1], *token & COUNT_MAX);
            token += 2;
        } else {
            put_bytes(&plain, token + 1, *token);
            token += 1 + *token;
        }
    }
    put_u8(&plain, token[1]);
    return plain;
}

static size_t run_length(const uint8_t *bytes, size_t left) {
    size_t length = 1;
    while (length < rd_min(left, COUNT_MAX) && bytes[length] == bytes[0]) {
        length++;
    }
    return length;
}

static size_t literal_length(const uint8_t *bytes, size_t left) {
    size_t length = 0;
    while (length < rd_min(left, COUNT_MAX) &&
           run_length(bytes + length, left - length) < SHORTEST_RUN) {
        length++;
    }
    return length;
}

static buffer pack_block(const buffer *plain) {
    buffer block = {0};
    put_le16(&block, 0);
    size_t last = plain->size - 1;
    for (size_t at = 0; at < last;) {
        size_t literals = literal_length(plain->data + at, last - at);
        size_t run = literals > 0 ? 0 : run_length(plain->data + at, last - at);
        put_u8(&block, literals > 0 ? literals : RUN_FLAG | run);
        put_bytes(&block, plain->data + at, literals > 0 ? literals : 1);
        at += literals + run;
    }
    put_u8(&block, END_CODE);
    put_u8(&block, plain->data[last]);
    set_le16(&block, 0, block.size - SIZE_FIELD);
    return block;
}

void mutate_jazz_block(mutation *change, buffer *file) {
    rd_span old = find_block(&change->random, file);
    if (old.size == 0) {
        edit_blindly(change, file);
        return;
    }
    buffer plain = unpack_block(old.data);
    edit_in_place(change, &plain);
    buffer block = pack_block(&plain);
    edit_replace(file, old, block.data, block.size);
    buffer_free(&block);
    buffer_free(&plain);
}
