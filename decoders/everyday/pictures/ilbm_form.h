/* The chunks of an IFF picture, and what they say about its pixels and colours. */
#ifndef DECODERS_PICTURES_ILBM_FORM_H
#define DECODERS_PICTURES_ILBM_FORM_H

#include "shared/chunk.h"

enum { ILBM_MASK_PLANE = 1, ILBM_MASK_INDEX = 2 };

typedef enum ilbm_layout {
    ILBM_INTERLEAVED, /* ILBM: each row has a line of each plane */
    ILBM_CHUNKY,      /* PBM: a byte a pixel */
    ILBM_CONTIGUOUS,  /* ACBM: one whole plane after another */
    ILBM_NO_PICTURE
} ilbm_layout;

typedef enum ilbm_mode { ILBM_INDEXED, ILBM_EHB, ILBM_HAM, ILBM_RGB } ilbm_mode;

typedef struct ilbm_form {
    ilbm_layout layout;
    ilbm_mode mode;
    uint32_t width, height;
    unsigned planes, masking, transparent_index;
    bool is_packed, is_brush, has_palette;
    rd_aspect aspect;
    rd_palette palette;
    const char *line_palettes; /* the tag of a chunk that changes colours by the line, or NULL */
    rd_reader body;            /* as much of it as the file has */
    uint64_t stated_end;       /* by the FORM's size */
    uint64_t end;              /* of the last whole chunk */
    uint64_t lacking;          /* bytes of a chunk that is cut short */
} ilbm_form;

/* By the first FORM_HEAD_SIZE bytes of a file. */
ilbm_layout pictures_ilbm_layout(const uint8_t *head);

/* Fails the reader unless there is a picture to draw. Adds the ranges of cycling colours to a list
 * of facts, unless that is NULL. */
bool pictures_ilbm_read_form(ilbm_form *form, rd_reader *in, const rd_node *cycles);

/* The low bits of a HAM pixel, which are a level or an index. */
static inline unsigned ilbm_ham_bits(const ilbm_form *form) {
    return form->planes > 6 ? 6 : 4;
}

#endif
