/* A GIF as a series of images, each with what the blocks before it say about it. */
#ifndef DECODERS_PICTURES_GIF_BLOCKS_H
#define DECODERS_PICTURES_GIF_BLOCKS_H

#include <retrodec/plugin.h>

enum { GIF_NONE = -1, GIF_WIDEST_CODE = 12 };

/* What becomes of an image's rectangle once it has been shown. Any other value leaves it. */
enum { GIF_CLEAR = 2, GIF_RESTORE = 3 };

typedef struct gif_control {
    uint32_t delay_ms;
    uint8_t disposal;
    int transparent_index; /* or GIF_NONE */
} gif_control;

typedef struct gif_image {
    uint32_t x, y, width, height;
    bool is_interlaced;
    uint8_t literal_width;
    gif_control control;
    rd_reader colors; /* its own or the file's; may be empty */
    rd_reader data;   /* its sub-blocks, as far as the file has them */
    bool is_cut;
} gif_image;

/* A place in the file. Copy it to look ahead. */
typedef struct gif_walk {
    rd_reader in;
    uint32_t width, height;
    rd_aspect aspect;
    rd_reader colors;
    int32_t loops;    /* or GIF_NONE, so far */
    uint64_t lacking; /* what the last image's data wanted beyond the file's end */
    bool has_met_trailer;
} gif_walk;

bool gif_has_signature(const uint8_t *head, size_t size);

/* Reads the header. */
gif_walk gif_open(rd_reader in);

/* False at the end, or if the walk's reader has failed. An image whose data is cut is still given,
 * and the next call fails. */
bool gif_next_image(gif_walk *walk, gif_image *image);

#endif
