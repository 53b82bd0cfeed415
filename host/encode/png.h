/* Streams a picture as PNG, or frames as APNG, deflated by ISA-L. */
#ifndef HOST_ENCODE_PNG_H
#define HOST_ENCODE_PNG_H

#include "protocol/writer.h"

/* Its tables are large, so one encoder serves picture after picture. */
typedef struct png_encoder png_encoder;

png_encoder *png_create(void);
void png_destroy(png_encoder *png);

void png_begin(png_encoder *png, record_writer *out, const rd_picture *picture);
/* Takes pixels in pieces of any size, exactly the picture's bytes in all. */
void png_write(png_encoder *png, const uint8_t *pixels, size_t size);
void png_end(png_encoder *png);

/* An animation plays for ever, and has at least one frame. Each is a whole picture of the same
 * shape, written with png_write. */
void png_begin_animation(png_encoder *png, record_writer *out, const rd_picture *picture);
void png_begin_frame(png_encoder *png, const rd_picture *picture, uint32_t milliseconds);
void png_end_frame(png_encoder *png);
void png_end_animation(png_encoder *png);

#endif
