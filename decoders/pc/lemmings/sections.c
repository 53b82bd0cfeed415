#include "sections.h"

#include "shared/codecs/bytekiller.h"
#include "shared/padding.h"

enum { FIRST_BITS_AT, CHECKSUM_AT, SIZE_AT, STORED_SIZE_AT = 6, HEADER_SIZE = 10 };

static bool is_header(const uint8_t *header) {
    uint32_t size = rd_be32(header + SIZE_AT);
    uint32_t stored_size = rd_be32(header + STORED_SIZE_AT);
    return header[FIRST_BITS_AT] <= 8 && size - 1 < UINT16_MAX && stored_size > HEADER_SIZE &&
           stored_size <= UINT16_MAX;
}

uint32_t lemmings_first_size(const rd_glimpse *file) {
    bool fits = file->head_size > HEADER_SIZE && is_header(file->head) &&
                rd_be32(file->head + STORED_SIZE_AT) <= file->size;
    return fits ? rd_be32(file->head + SIZE_AT) : 0;
}

bool lemmings_has_section(const rd_reader *in) {
    if (only_padding_left(in)) {
        return false;
    }
    rd_span next = rd_window(in, HEADER_SIZE);
    /* The start of a header is enough, so that a cut in one is noticed. */
    return next.size > 0 &&
           (next.size < HEADER_SIZE ? next.data[FIRST_BITS_AT] <= 8 : is_header(next.data));
}

static uint8_t checksum_of(const uint8_t *bytes, size_t size) {
    uint8_t checksum = 0;
    for (size_t i = 0; i < size; i++) {
        checksum ^= bytes[i];
    }
    return checksum;
}

/* Only so many of the last byte's bits count. */
static bytekiller_stream open_stream(rd_span packed, unsigned first_bits) {
    uint32_t mark = 1U << first_bits;
    packed.size--;
    return (bytekiller_stream){packed, mark | packed.data[packed.size] % mark, .distance_bias = 1};
}

rd_span lemmings_load_section(rd_reader *in) {
    uint8_t header[HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    if (!is_header(header)) {
        rd_fail(in, RD_CORRUPT, "a section's header is not valid");
        return (rd_span){0};
    }
    size_t size = rd_be32(header + SIZE_AT);
    size_t stored_size = rd_be32(header + STORED_SIZE_AT) - HEADER_SIZE;
    uint8_t *bytes = rd_allocate(in->job, size);
    rd_span packed = {rd_borrow(in, stored_size), stored_size};
    if (packed.data == NULL || checksum_of(packed.data, packed.size) != header[CHECKSUM_AT]) {
        rd_fail(in, RD_CORRUPT, "a section's checksum is wrong");
        return (rd_span){0};
    }
    if (!bytekiller_unpack(open_stream(packed, header[FIRST_BITS_AT]), bytes, size)) {
        rd_fail(in, RD_CORRUPT, "a section does not unpack to its size");
        return (rd_span){0};
    }
    return (rd_span){bytes, size};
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
