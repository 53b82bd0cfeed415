/* Scorched Earth's scanned mountains: 16 colours, in columns that rise from the ground. */
#include "shared/palette.h"

#define SIGNATURE "MT\xBE\xEF"

enum { VERSION = 1, COLORS = 16, PALETTE_AT = 24, SKY = 0, SIDE_MAX = 4096 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

/* A count of pixels, and then two of them to a byte, the lower in the low bits. */
static void read_column(rd_reader *in, const rd_picture *shape, uint8_t *top) {
    size_t count = rd_u16le(in);
    if (count > shape->height) {
        rd_fail(in, RD_CORRUPT, "a column is higher than the mountain");
    }
    const uint8_t *pairs = rd_borrow(in, (count + 1) / 2);
    for (size_t i = 0; i < count && pairs != NULL; i++) {
        top[(shape->height - 1 - i) * shape->width] = pairs[i / 2] >> (i % 2 * 4) & 0xF;
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    bool has_signature = rd_accept(&in, RD_LITERAL(SIGNATURE));
    unsigned version = rd_u16be(&in);
    rd_palette palette;
    rd_picture shape = {.width = rd_u16le(&in), .palette = &palette};
    rd_skip(&in, 2); /* the lowest column's height */
    shape.height = rd_u16le(&in);
    if (!has_signature || version != VERSION || rd_u16le(&in) != COLORS) {
        rd_fail(&in, RD_UNSUPPORTED, "it is not a mountain of version 1 and 16 colours");
    }
    if (shape.width - 1 >= SIDE_MAX || shape.height - 1 >= SIDE_MAX) {
        rd_fail(&in, RD_CORRUPT, "a side is not 1 to %d pixels", SIDE_MAX);
    }
    rd_seek(&in, PALETTE_AT);
    palette_read_colors(&in, &palette, COLORS, 3);
    palette.colors[SKY].alpha = 0;
    uint8_t *pixels = rd_ok(&in) ? rd_allocate(job, (uint64_t)shape.width * shape.height) : NULL;
    if (pixels == NULL) {
        return;
    }
    for (size_t x = 0; x < shape.width && rd_ok(&in); x++) {
        read_column(&in, &shape, pixels + x);
    }
    rd_save_picture(job, shape, pixels, "image.png");
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_scorch_mtn_format, .id = "scorch-mtn", .description = "Scorched Earth mountain",
          .recognition = "the signature MT BE EF", .artifacts = "image.png",
          .memory = SIDE_MAX * SIDE_MAX, .probe = probe, .decode = decode);
