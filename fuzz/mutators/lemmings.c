/* A Lemmings section must unpack to an exact size before its contents are looked at, and its bits
 * lie on no byte's boundary. So one is unpacked by the decoder, changed and packed again. */
#include "harness/oracles.h"
#include "mutators/edit.h"
#include "support/put.h"

enum { STORED_SIZE_AT = 6, HEADER_SIZE = 10 };
enum { SHORT_LITERALS_MAX = 8, LITERALS_MAX = 264, COPY_MAX = 256, SHORTEST_COPY = 4 };

static harness_result unpack_sections(const fuzz_target *target, const buffer *file) {
    harness_job job = {.input = {"input", file->data, file->size},
                       .request = {.format = "lemmings-packed", .limits = oracle_limits(false)}};
    return harness_run(target_runtime(target), &job);
}

/* How many of the bytes before `left` repeat the one there. */
static size_t run_before(const buffer *plain, size_t left) {
    size_t count = 0;
    while (left < plain->size && count < rd_min(left, COPY_MAX) &&
           plain->data[left - 1 - count] == plain->data[left]) {
        count++;
    }
    return count;
}

static size_t put_literals(bit_writer *bits, const buffer *plain, size_t left) {
    size_t count = 1;
    while (count < rd_min(left, LITERALS_MAX) && run_before(plain, left - count) < SHORTEST_COPY) {
        count++;
    }
    if (count <= SHORT_LITERALS_MAX) {
        put_bits(bits, (uint32_t)count - 1, 2 + 3);
    } else {
        put_bits(bits, 7 << 8 | (uint32_t)(count - SHORT_LITERALS_MAX - 1), 3 + 8);
    }
    for (size_t i = 1; i <= count; i++) {
        put_bits(bits, plain->data[left - i], 8);
    }
    return count;
}

/* Literals and runs, from the last byte to the first. */
static buffer pack_forwards(const buffer *plain) {
    buffer stream = {0};
    bit_writer bits = {.out = &stream};
    for (size_t left = plain->size; left > 0;) {
        size_t run = run_before(plain, left);
        if (run >= SHORTEST_COPY) {
            put_bits(&bits, (6 << 8 | (uint32_t)(run - 1)) << 12, 3 + 8 + 12);
        }
        left -= run >= SHORTEST_COPY ? run : put_literals(&bits, plain, left);
    }
    return stream;
}

static uint8_t mirrored(uint8_t byte) {
    unsigned result = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        result = result << 1 | (byte >> bit & 1);
    }
    return (uint8_t)result;
}

/* Its checksum is left to the repair that follows. */
static buffer pack_section(const buffer *plain) {
    buffer stream = pack_forwards(plain);
    buffer section = {0};
    put_le16(&section, 8); /* the bits of the last byte */
    put_be32(&section, plain->size);
    put_be32(&section, HEADER_SIZE + stream.size);
    for (size_t i = stream.size; i > 0; i--) {
        put_u8(&section, mirrored(stream.data[i - 1]));
    }
    buffer_free(&stream);
    return section;
}

/* The sections up to this one have unpacked, so their sizes are right. */
static rd_span find_section(const buffer *file, size_t number) {
    rd_span section = {file->data, 0};
    for (size_t i = 0; i <= number; i++) {
        section.data += section.size;
        section.size = rd_be32(section.data + STORED_SIZE_AT);
    }
    return section;
}

void mutate_lemmings_section(mutation *change, buffer *file) {
    harness_result sections = unpack_sections(change->target, file);
    if (sections.artifact_count > 0) {
        size_t number = rng_below(&change->random, sections.artifact_count);
        buffer *plain = &sections.artifacts[number].bytes;
        edit_in_place(change, plain);
        buffer packed = pack_section(plain);
        edit_replace(file, find_section(file, number), packed.data, packed.size);
        buffer_free(&packed);
    } else {
        edit_blindly(change, file);
    }
    harness_free(&sections);
}
