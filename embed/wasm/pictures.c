/* Takes the place of the PNG encoder, whose deflater is assembly. JavaScript wants pixels anyway.
 * A picture becomes its palette, as 256 x RGBA, if it has one, and then its rows. */
#include <stdlib.h>
#include <string.h>

#include "encode/png.h"

struct png_encoder {
    record_writer *out;
};

png_encoder *png_create(void) {
    return malloc(sizeof(png_encoder));
}

void png_destroy(png_encoder *png) {
    free(png);
}

void png_begin(png_encoder *png, record_writer *out, const rd_picture *picture) {
    png->out = out;
    if (picture->pixels == RD_INDEXED) {
        rd_palette used = {0};
        memcpy(used.colors, picture->palette->colors, picture->palette->count * sizeof(rd_color));
        writer_data(out, used.colors, sizeof used.colors);
    }
}

void png_write(png_encoder *png, const uint8_t *pixels, size_t size) {
    writer_data(png->out, pixels, size);
}

void png_end(png_encoder *png) {
    (void)png;
}

/* An animation is such pictures in a row. */
void png_begin_animation(png_encoder *png, record_writer *out, const rd_picture *picture) {
    (void)picture;
    png->out = out;
}

void png_begin_frame(png_encoder *png, const rd_picture *picture, uint32_t milliseconds) {
    (void)milliseconds;
    png_begin(png, png->out, picture);
}

void png_end_frame(png_encoder *png) {
    png_end(png);
}

void png_end_animation(png_encoder *png) {
    png_end(png);
}
