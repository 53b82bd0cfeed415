#include "pictures/animation.h"

/* A frame that changes nothing takes a few bytes and costs a whole screen. At this rate, a FLI of
 * nothing but such frames still passes, however long it is. */
enum { FREE_PIXELS = 64 * RD_MIB, PIXELS_PER_BYTE = 4096 };

animation animation_begin(rd_job *job, rd_picture screen, const uint8_t *canvas) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "width", screen.width);
    rd_put_number(info, "height", screen.height);
    return (animation){.frames = {.picture = screen, .canvas = canvas, .has_four_digits = true},
                       .info = info,
                       .delays = rd_put_list(info, "frames"),
                       .pixels_left = FREE_PIXELS + PIXELS_PER_BYTE * job->input->size};
}

bool animation_add(animation *film, const rd_reader *in, uint32_t delay_ms) {
    const rd_picture *screen = &film->frames.picture;
    uint64_t pixels = (uint64_t)screen->width * screen->height;
    if (pixels > film->pixels_left) {
        return rd_fail(in, RD_LIMIT,
                       "more than %u frames of %ux%u are too many for so small a file",
                       film->frames.count, screen->width, screen->height);
    }
    film->pixels_left -= pixels;
    if (!frames_add(&film->frames, in, delay_ms)) {
        return false;
    }
    rd_put_number(rd_put_record(film->delays, NULL), "delay_ms", delay_ms);
    return true;
}

void animation_end(const animation *film) {
    frames_save_info(&film->frames, film->info);
}

uint32_t animation_ms(uint16_t ticks, uint16_t ticks_a_second) {
    return ticks_a_second == 0 ? 0 : (1000U * ticks + ticks_a_second / 2U) / ticks_a_second;
}
