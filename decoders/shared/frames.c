#include "shared/frames.h"

/* A picture without a delay would be no frame. Browsers give such a GIF the same pace. */
enum { UNTIMED_MS = 100 };

bool frames_add(frame_writer *frames, const rd_reader *in, uint32_t delay_ms) {
    if (!rd_ok(in)) {
        return false;
    }
    rd_picture picture = frames->picture;
    picture.frame_ms = delay_ms != FRAME_UNTIMED ? delay_ms : UNTIMED_MS;
    rd_save_picture(in->job, picture, frames->canvas,
                    frames->has_four_digits ? "%s/%04u.png" : "%s/%03u.png",
                    frames->folder != NULL ? frames->folder : "frames", frames->count++);
    return rd_ok(in);
}

void frames_save_info(const frame_writer *frames, rd_node info) {
    if (frames->count > 0) {
        rd_put_number(info, "frame_count", frames->count);
        rd_save_facts(info, "info.json");
    }
}
