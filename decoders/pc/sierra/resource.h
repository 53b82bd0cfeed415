/* What the resources of AGI and SCI have in common. */
#ifndef DECODERS_PC_SIERRA_RESOURCE_H
#define DECODERS_PC_SIERRA_RESOURCE_H

#include <retrodec/plugin.h>

/* AGI has 160 pixels in a row of the screen. */
#define ASPECT_AGI ((rd_aspect){5, 3})

enum {
    SIERRA_RESOURCE_MAX = 65536 + 512, /* with the header of a patch */
    SIERRA_CEL_MAX = 320 * 256,

    /* A resource of SCI in a file of its own, a patch, starts with its type and this mark, and
     * then with the number of further bytes to skip. */
    SCI_PATCH_MARK = 0x80,
    SCI_VIEW = 0,
    SCI_PICTURE = 1,
};

/* A volume's extension is its number. */
static inline unsigned sierra_volume_number(const char *name) {
    unsigned number = 0;
    for (const char *digit = rd_extension(name); rd_char_matches(*digit, '#'); digit++) {
        number = number * 10 + (unsigned)(*digit - '0');
    }
    return number;
}

/* The input, unless it is too large for a resource. */
static inline rd_reader sierra_open_resource(rd_job *job) {
    rd_reader in = rd_input(job);
    if (rd_size(&in) > SIERRA_RESOURCE_MAX) {
        rd_fail(&in, RD_LIMIT, "a resource may have up to %d bytes", SIERRA_RESOURCE_MAX);
    }
    return in;
}

static inline rd_reader sierra_open_patch(rd_job *job) {
    rd_reader in = sierra_open_resource(job);
    rd_skip(&in, 1);
    rd_skip(&in, rd_u8(&in));
    return in;
}

/* One frame of a view. */
typedef struct sierra_cel {
    uint32_t width, height;
    uint8_t key; /* the transparent colour */
    bool is_mirrored;
    rd_aspect aspect;
    uint8_t pixels[SIERRA_CEL_MAX];
} sierra_cel;

/* Reads a cel of SCI0. One that is inside a picture has `spare` bytes more in its header. */
bool sierra_read_sci_cel(rd_reader *in, sierra_cel *cel, unsigned spare);

/* Writes loopNN/NNN.png, unless the cel is empty or the reader has failed. NULL is the EGA's
 * colours. */
void sierra_save_cel(const rd_reader *in, sierra_cel *cel, const rd_palette *colors, unsigned loop,
                     unsigned number);

#endif
