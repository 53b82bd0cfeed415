#include "duke1/graphics.h"

#include "shared/planes.h"

enum { COUNT_AT, WIDTH_AT, HEIGHT_AT };
enum { SMALL_SIDE = 8, BACKDROP_TILES = 130 };

static bool is_side(uint32_t pixels) {
    return pixels == SMALL_SIDE || pixels == DUKE1_TILE_SIDE;
}

bool duke1_parse_header(const uint8_t bytes[DUKE1_HEADER_SIZE], duke1_header *header) {
    if (rd_le24(bytes) == 0) {
        *header = (duke1_header){.count = BACKDROP_TILES,
                                 .width = DUKE1_TILE_SIDE,
                                 .height = DUKE1_TILE_SIDE,
                                 .is_backdrop = true};
        return true;
    }
    *header = (duke1_header){.count = bytes[COUNT_AT],
                             .width = (uint32_t)bytes[WIDTH_AT] * DUKE1_GROUP_PIXELS,
                             .height = bytes[HEIGHT_AT]};
    return header->count > 0 && is_side(header->width) && is_side(header->height);
}

bool duke1_read_header(rd_reader *in, duke1_header *header) {
    const rd_reader start = *in;
    uint8_t bytes[DUKE1_HEADER_SIZE];
    rd_bytes(in, bytes, sizeof bytes);
    if (!duke1_parse_header(bytes, header)) {
        rd_fail(&start, RD_CORRUPT, "it claims %u tiles of %ux%u, not some with sides of 8 or 16",
                header->count, header->width, header->height);
    }
    return rd_ok(in);
}

/* The holes in the mask become a fifth plane, whose bit alone is EGA_CLEAR. */
void duke1_unpack(uint8_t *pixels, const uint8_t *packed, size_t groups, bool is_masked) {
    for (size_t i = 0; i < groups; i++) {
        const uint8_t *group = packed + i * DUKE1_GROUP_SIZE;
        uint8_t opaque = is_masked ? group[0] : UINT8_MAX;
        uint8_t planes[EGA_PLANES + 1] = {[EGA_PLANES] = (uint8_t)~opaque};
        for (size_t plane = 0; plane < EGA_PLANES; plane++) {
            planes[plane] = group[1 + plane] & opaque;
        }
        merge_bit_planes(pixels + i * DUKE1_GROUP_PIXELS, planes, 1, sizeof planes, 1);
    }
}

uint32_t duke1_read_tiles(rd_reader *in, const duke1_header *header, bool is_masked,
                          uint8_t *pixels) {
    size_t groups = duke1_tile_groups(header);
    size_t tile_size = groups * DUKE1_GROUP_SIZE;
    uint32_t whole = (uint32_t)rd_min(header->count, rd_left(in) / tile_size);
    const uint8_t *packed = rd_borrow(in, whole * tile_size);
    if (packed == NULL) {
        return 0;
    }
    duke1_unpack(pixels, packed, whole * groups, is_masked);
    if (whole < header->count) {
        rd_fail(in, RD_TRUNCATED, "the file ends after %u of %u tiles", whole, header->count);
    }
    return whole;
}
