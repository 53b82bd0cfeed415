#include "targets/png_reader.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <retrodec/plugin.h>

#include "harness/verdict.h"
#include "support/put.h"

enum { SIGNATURE_SIZE = 8, TAG_AT = 4, BODY_AT = 8, OVERHEAD = 12, SEQUENCE_SIZE = 4 };

typedef struct png_reader {
    buffer rows, deflated; /* the second is of the open frame */
    size_t frame_size;
    uint32_t frames, stated_frames, sequence;
} png_reader;

static bool is_chunk(const uint8_t *chunk, const char *tag) {
    return memcmp(chunk + TAG_AT, tag, BODY_AT - TAG_AT) == 0;
}

static size_t measure_frame(const uint8_t *header) {
    enum { HEIGHT_AT = 4, COLOR_TYPE_AT = 9, RGB = 2, RGBA = 6 };
    uint8_t type = header[COLOR_TYPE_AT];
    size_t pixel_size = type == RGBA ? RD_RGBA : type == RGB ? RD_RGB : RD_INDEXED;
    return (1 + pixel_size * rd_be32(header)) * rd_be32(header + HEIGHT_AT);
}

static void end_frame(png_reader *self) {
    static struct inflate_state state;
    put_fill(&self->rows, 0, self->frame_size);
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = self->deflated.data;
    state.avail_in = (uint32_t)self->deflated.size;
    state.next_out = self->rows.data + self->rows.size - self->frame_size;
    state.avail_out = (uint32_t)self->frame_size;
    VERIFY(isal_inflate_stateless(&state) == ISAL_DECOMP_OK && state.avail_out == 0);
    buffer_free(&self->deflated);
    self->frames++;
}

static void read_chunk(png_reader *self, const uint8_t *chunk, size_t size) {
    const uint8_t *body = chunk + BODY_AT;
    if (is_chunk(chunk, "fcTL") || is_chunk(chunk, "fdAT")) {
        VERIFY(size >= SEQUENCE_SIZE && rd_be32(body) == self->sequence);
        self->sequence++;
    }
    if (is_chunk(chunk, "IHDR")) {
        self->frame_size = measure_frame(body);
    } else if (is_chunk(chunk, "acTL")) {
        self->stated_frames = rd_be32(body);
    } else if (is_chunk(chunk, "IDAT")) {
        put_bytes(&self->deflated, body, size);
    } else if (is_chunk(chunk, "fdAT")) {
        put_bytes(&self->deflated, body + SEQUENCE_SIZE, size - SEQUENCE_SIZE);
    } else if (is_chunk(chunk, "IEND") || (is_chunk(chunk, "fcTL") && self->sequence > 1)) {
        end_frame(self);
    }
}

buffer png_unpack_rows(const buffer *png) {
    png_reader self = {.stated_frames = 1};
    for (size_t at = SIGNATURE_SIZE; at < png->size;) {
        const uint8_t *chunk = png->data + at;
        VERIFY(png->size - at >= OVERHEAD && rd_be32(chunk) <= png->size - at - OVERHEAD);
        size_t size = rd_be32(chunk);
        VERIFY(rd_be32(chunk + BODY_AT + size) ==
               crc32_gzip_refl(0, chunk + TAG_AT, BODY_AT - TAG_AT + size));
        read_chunk(&self, chunk, size);
        at += OVERHEAD + size;
        VERIFY((at == png->size) == is_chunk(chunk, "IEND"));
    }
    VERIFY(self.frames == self.stated_frames);
    return self.rows;
}
