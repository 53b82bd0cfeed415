#include "shared/pcx_header.h"

enum {
    VERSION_AT = 1,
    CODING_AT = 2,
    BITS_AT = 3,
    LEFT_AT = 4,
    TOP_AT = 6,
    RIGHT_AT = 8,
    BOTTOM_AT = 10,
    X_RESOLUTION_AT = 12,
    Y_RESOLUTION_AT = 14,
    COLORS_AT = 16,
    PLANES_AT = 65,
    LINE_SIZE_AT = 66,
    PALETTE_INFO_AT = 68,

    VERSION_MAX = 5,
    SKIPPED_VERSION = 1,
    CODING_RUNS = 1,
    WIDTH_MAX = 65536,
};

static bool is_known_layout(const pcx_header *header) {
    static const uint8_t layouts[][2] = {{8, 1}, {1, 4}, {8, 3}, {1, 1}, {2, 1},
                                         {4, 1}, {1, 2}, {1, 3}, {8, 4}};
    for (size_t i = 0; i < RD_COUNT(layouts); i++) {
        if (header->bits == layouts[i][0] && header->planes == layouts[i][1]) {
            return true;
        }
    }
    return false;
}

/* Both ends are included; 0 if they are the wrong way round. */
static uint32_t extent(uint32_t first, uint32_t last) {
    return last >= first ? last - first + 1 : 0;
}

static void read_fields(pcx_header *header, const uint8_t *bytes) {
    *header = (pcx_header){.version = bytes[VERSION_AT],
                           .has_runs = bytes[CODING_AT] == CODING_RUNS,
                           .bits = bytes[BITS_AT],
                           .planes = bytes[PLANES_AT],
                           .left = rd_le16(bytes + LEFT_AT),
                           .top = rd_le16(bytes + TOP_AT),
                           .x_resolution = rd_le16(bytes + X_RESOLUTION_AT),
                           .y_resolution = rd_le16(bytes + Y_RESOLUTION_AT),
                           .line_size = rd_le16(bytes + LINE_SIZE_AT),
                           .palette_info = rd_le16(bytes + PALETTE_INFO_AT)};
    header->width = extent(header->left, rd_le16(bytes + RIGHT_AT));
    header->height = extent(header->top, rd_le16(bytes + BOTTOM_AT));
    memcpy(header->colors, bytes + COLORS_AT, sizeof header->colors);
}

const char *pcx_parse_header(pcx_header *header, const uint8_t bytes[PCX_HEADER_SIZE]) {
    if (bytes[0] != PCX_MAGIC || bytes[VERSION_AT] > VERSION_MAX ||
        bytes[VERSION_AT] == SKIPPED_VERSION || bytes[CODING_AT] > CODING_RUNS) {
        return "it does not start as a PCX file does";
    }
    read_fields(header, bytes);
    if (!is_known_layout(header)) {
        return "its bits and planes make no known kind of pixel";
    }
    header->is_width_inferred = header->width == 0;
    if (header->is_width_inferred) {
        header->width = header->line_size * 8 / header->bits;
    }
    if (header->width == 0 || header->width > WIDTH_MAX || header->height == 0) {
        return "the picture's corners are the wrong way round";
    }
    if (header->line_size < pcx_used_line_size(header)) {
        return "its lines are too short for the picture's width";
    }
    return NULL;
}
