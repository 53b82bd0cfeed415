/* A section is read from its last byte to its first, and its output is written backwards too. */
#include "sections.h"

#include "shared/padding.h"

enum { AT_FIRST_BITS, AT_CHECKSUM, AT_SIZE, AT_STORED_SIZE = 6, HEADER_SIZE = 10 };

typedef struct unpacker {
    const uint8_t *packed;
    size_t unread;
    unsigned byte, bits_left;
    uint8_t *bytes;
    size_t size, unwritten;
    bool has_failed;
} unpacker;

static bool is_header(const uint8_t *header) {
    uint32_t size = rd_be32(header + AT_SIZE);
    uint32_t stored_size = rd_be32(header + AT_STORED_SIZE);
    return header[AT_FIRST_BITS] <= 8 && size - 1 < UINT16_MAX && stored_size > HEADER_SIZE &&
           stored_size <= UINT16_MAX;
}

uint32_t lemmings_first_size(const rd_glimpse *file) {
    bool fits = file->head_size > HEADER_SIZE && is_header(file->head) &&
                rd_be32(file->head + AT_STORED_SIZE) <= file->size;
    return fits ? rd_be32(file->head + AT_SIZE) : 0;
}

bool lemmings_has_section(const rd_reader *in) {
    if (only_padding_left(in)) {
        return false;
    }
    rd_span next = rd_window(in, HEADER_SIZE);
    /* The start of a header is enough, so that a cut in one is noticed. */
    return next.size > 0 &&
           (next.size < HEADER_SIZE ? next.data[AT_FIRST_BITS] <= 8 : is_header(next.data));
}

/* Bytes give their lowest bit first, and numbers take their highest first. */
static unsigned take_bits(unpacker *state, unsigned width) {
    unsigned number = 0;
    for (unsigned i = 0; i < width; i++) {
        if (state->bits_left == 0) {
            state->has_failed |= state->unread == 0;
            state->byte = state->has_failed ? 0 : state->packed[--state->unread];
            state->bits_left = 8;
        }
        number = number << 1 | (state->byte & 1);
        state->byte >>= 1;
        state->bits_left--;
    }
    return number;
}

static void put_literals(unpacker *state, size_t count) {
    state->has_failed |= count > state->unwritten;
    for (size_t i = 0; i < count && !state->has_failed; i++) {
        state->bytes[--state->unwritten] = (uint8_t)take_bits(state, 8);
    }
}

static void put_copy(unpacker *state, size_t count, unsigned distance_width) {
    size_t distance = take_bits(state, distance_width) + 1;
    state->has_failed |= count > state->unwritten || distance > state->size - state->unwritten;
    for (size_t i = 0; i < count && !state->has_failed; i++) {
        state->unwritten--;
        state->bytes[state->unwritten] = state->bytes[state->unwritten + distance];
    }
}

static void unpack_command(unpacker *state) {
    unsigned code = take_bits(state, 2);
    code = code < 2 ? code : code << 1 | take_bits(state, 1);
    switch (code) {
    case 0:
        put_literals(state, take_bits(state, 3) + 1);
        break;
    case 1:
        put_copy(state, 2, 8);
        break;
    case 4:
        put_copy(state, 3, 9);
        break;
    case 5:
        put_copy(state, 4, 10);
        break;
    case 6:
        put_copy(state, take_bits(state, 8) + 1, 12);
        break;
    default:
        put_literals(state, take_bits(state, 8) + 9);
    }
}

static uint8_t checksum_of(const uint8_t *bytes, size_t size) {
    uint8_t checksum = 0;
    for (size_t i = 0; i < size; i++) {
        checksum ^= bytes[i];
    }
    return checksum;
}

rd_span lemmings_load_section(rd_reader *in) {
    uint8_t header[HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    if (!is_header(header)) {
        rd_fail(in, RD_CORRUPT, "a section's header is not valid");
        return (rd_span){0};
    }
    size_t size = rd_be32(header + AT_SIZE);
    size_t stored_size = rd_be32(header + AT_STORED_SIZE) - HEADER_SIZE;
    unpacker state = {.bytes = rd_allocate(in->job, size), .size = size, .unwritten = size};
    state.packed = rd_borrow(in, stored_size);
    if (state.packed == NULL || checksum_of(state.packed, stored_size) != header[AT_CHECKSUM]) {
        rd_fail(in, RD_CORRUPT, "a section's checksum is wrong");
        return (rd_span){0};
    }
    state.unread = stored_size - 1;
    state.byte = state.packed[state.unread];
    state.bits_left = header[AT_FIRST_BITS];
    while (state.unwritten > 0 && !state.has_failed) {
        unpack_command(&state);
    }
    if (state.has_failed) {
        rd_fail(in, RD_CORRUPT, "a section does not unpack to its size");
        return (rd_span){0};
    }
    return (rd_span){state.bytes, size};
}

bool lemmings_confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return lemmings_load_section(&in).size > 0;
}

void lemmings_save_sections(rd_reader *in, unsigned number) {
    while (lemmings_has_section(in)) {
        void *mark = rd_allocate(in->job, 1);
        rd_span section = lemmings_load_section(in);
        if (section.size > 0) {
            rd_save_data(in->job, section.data, section.size, "sections/%u.bin", number++);
        }
        rd_release(in->job, mark);
    }
    rd_extent(in->job, rd_tell(in));
}

static rd_grade probe(const rd_glimpse *file) {
    return lemmings_first_size(file) > 0 ? RD_BY_GUESS : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!lemmings_has_section(&in)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with a section");
    }
    lemmings_save_sections(&in, 0);
}

RD_FORMAT(lemmings_packed_format, .id = "lemmings-packed",
          .description = "Lemmings packed file of any other kind",
          .recognition = "a first section that has the right checksum and unpacks",
          .artifacts = "sections/N.bin", .memory = LEMMINGS_SECTION_MEMORY, .probe = probe,
          .confirm = lemmings_confirm, .decode = decode);
