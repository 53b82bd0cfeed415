/* Writes Yoshi's Island rooms and cartridge images. */
#ifndef TESTS_ENCODERS_YOSHI_ENCODE_H
#define TESTS_ENCODERS_YOSHI_ENCODE_H

#include "support/put.h"
#include "yoshi/cartridge.h"

enum {
    YOSHI_TITLE_AT = 0x7FC0,
    YOSHI_SHAPES_AT = 0x904EC,
    YOSHI_SMALLEST_IMAGE = 0x8000,
    YOSHI_FIRST_STREAM_AT = 0x1000,
};

void yoshi_put_header(buffer *out, const uint8_t fields[YOSHI_HEADER_FIELDS]);
/* In the shape that the unedited game gives its id. */
void yoshi_put_object(buffer *out, yoshi_object object);
void yoshi_put_exit(buffer *out, yoshi_exit way);
void yoshi_put_sprite(buffer *out, yoshi_sprite sprite);

/* The streams of a stretch of hills, platforms and gems, `columns` tiles long. */
buffer yoshi_landscape_objects(unsigned columns, bool has_header);
buffer yoshi_landscape_sprites(unsigned columns);

typedef struct yoshi_image_plan {
    const char *title; /* NULL for the usual one */
    uint8_t region, revision;
    size_t pointer_table; /* the start of the entrance tables is put before it */
    size_t size;          /* 0 for the smallest that holds everything */
    unsigned slots;       /* the first so many get a small room, the others null pointers */
} yoshi_image_plan;

/* An image without code, graphics or sound. */
buffer yoshi_encode_image(yoshi_image_plan plan);

/* Stores a stream in an image, points a slot's pointer (0 objects, 1 sprites) at it, frees it. */
void yoshi_place_stream(buffer *image, size_t pointer_table, unsigned slot, unsigned pointer,
                        size_t offset, buffer stream);
void yoshi_set_pointer(buffer *image, size_t pointer_table, unsigned slot, unsigned pointer,
                       uint32_t address);

/* Gives an image its own table of shapes, in which one id differs from the unedited game's. */
void yoshi_set_shapes(buffer *image, uint8_t id, char shape);

/* Frees the image and gives it back behind a copier's header. */
buffer yoshi_with_copier_header(buffer image);

#endif
