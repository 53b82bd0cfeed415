/* Animations: a canvas that the decoder draws on, written whole after every frame. */
#ifndef DECODERS_SHARED_FRAMES_H
#define DECODERS_SHARED_FRAMES_H

#include <retrodec/plugin.h>

/* The delay of a frame whose file gives none. */
enum { FRAME_UNTIMED = 0 };

typedef struct frame_writer {
    rd_picture picture; /* its palette, like the canvas, may change between frames */
    const uint8_t *canvas;
    const char *folder;   /* NULL for "frames" */
    bool has_four_digits; /* in its names, in place of three */
    uint32_t count;       /* of the frames written */
} frame_writer;

/* Writes the canvas as the next FOLDER/NNN.png, unless the reader that drew it has failed, and says
 * which. So a loop that ends on false keeps just the frames before the damage. */
bool frames_add(frame_writer *frames, const rd_reader *in, uint32_t delay_ms);

/* Adds frame_count to the facts and writes them as info.json, unless there is no frame. */
void frames_save_info(const frame_writer *frames, rd_node info);

#endif
