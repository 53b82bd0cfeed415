/* The 128 bytes that open a PCX file. */
#ifndef DECODERS_SHARED_PCX_HEADER_H
#define DECODERS_SHARED_PCX_HEADER_H

#include <retrodec/plugin.h>

enum {
    PCX_MAGIC = 0x0A,
    PCX_HEADER_SIZE = 128,
    PCX_HEADER_COLORS = 16,
    PCX_TRAILER_MARK = 0x0C,
    PCX_TRAILER_SIZE = 1 + 3 * 256,
};

typedef struct pcx_header {
    unsigned version;
    bool has_runs;
    unsigned bits, planes; /* bits are those of a pixel in one plane */
    uint32_t left, top, width, height;
    bool is_width_inferred; /* the edges are the wrong way round, so it is all that a line holds */
    uint32_t x_resolution, y_resolution; /* dots an inch, the screen's size, or anything */
    uint32_t line_size;                  /* of one plane */
    unsigned palette_info;
    uint8_t colors[3 * PCX_HEADER_COLORS];
} pcx_header;

/* Gives NULL, or else why these bytes are not the header of a picture that can be read. */
const char *pcx_parse_header(pcx_header *header, const uint8_t bytes[PCX_HEADER_SIZE]);

/* The bytes of a line that hold pixels. */
static inline uint32_t pcx_used_line_size(const pcx_header *header) {
    return (header->width * header->bits + 7) / 8;
}

static inline size_t pcx_row_size(const pcx_header *header) {
    return (size_t)header->planes * header->line_size;
}

static inline uint64_t pcx_unpacked_size(const pcx_header *header) {
    return (uint64_t)pcx_row_size(header) * header->height;
}

static inline bool pcx_has_256_colors(const pcx_header *header) {
    return header->bits == 8 && header->planes == 1;
}

static inline rd_pixels pcx_pixels(const pcx_header *header) {
    return header->bits == 8 ? (rd_pixels)header->planes : RD_INDEXED;
}

#endif
