#include "jazz/movie.h"

#include "jazz/block.h"
#include "jazz/frames.h"
#include "jazz/pascal.h"
#include "shared/frames.h"
#include "shared/padding.h"

#define TAG(first, second) ((first) | (second) << 8)

/* Among the tags that are passed over are RC, the delta that leads back to the first frame, and
 * RR, which plays the frames backwards. */
enum {
    TAG_SOUND_LIST = TAG('S', 'L'),
    TAG_SOUND_CUE = TAG('S', 'T'),
    TAG_PALETTE = TAG('P', 'L'),
    TAG_PACKED_FRAME = TAG('1', '1'),
    TAG_FIRST_KEY_FRAME = TAG('1', 'L'),
    TAG_KEY_FRAME = TAG(']', '['),
    TAG_DELTA_FRAME = TAG('F', 'F'),
    TAG_REPEATED_FRAME = 0,
    TAG_END = TAG('_', 'E')
};

enum { CHUNK_HEADER_SIZE = 4 };

typedef struct movie {
    uint32_t item, frame_ms;
    frame_writer frames;
    rd_node sounds, cues;
    rd_palette palette;
    jazz_canvas canvas;
} movie;

static void read_sound_list(rd_reader *body, const movie *self) {
    for (uint32_t left = rd_u8(body); left > 0; left--) {
        rd_span name = jazz_read_string(body);
        if (rd_ok(body)) {
            jazz_put_string(self->sounds, NULL, name);
        }
    }
}

/* A cue follows the frame that it belongs to. */
static void read_cue(rd_reader *body, const movie *self) {
    uint8_t sound = rd_u8(body);
    if (rd_ok(body)) {
        rd_node cue = rd_put_list(self->cues, NULL);
        rd_put_number(cue, NULL, self->frames.count > 0 ? self->frames.count - 1 : 0);
        rd_put_number(cue, NULL, sound);
    }
}

static void read_palette(rd_reader *body, movie *self) {
    const uint8_t *levels = rd_borrow(body, PALETTE_BYTES);
    if (levels != NULL) {
        palette_from_vga(&self->palette, levels, PALETTE_COLORS);
    }
}

/* A chunk's length and body have the form of a block, and in a packed frame they are one. */
static void read_chunk(rd_reader *in, movie *self) {
    uint16_t tag = rd_u16le(in);
    rd_reader block = *in;
    rd_reader body = rd_take(in, rd_u16le(in));
    if ((tag == TAG_DELTA_FRAME || tag == TAG_REPEATED_FRAME) && self->frames.count == 0) {
        rd_fail(&block, RD_CORRUPT, "animation %u lacks its first frame", self->item);
    }
    switch (tag) {
    case TAG_SOUND_LIST:
        read_sound_list(&body, self);
        return;
    case TAG_SOUND_CUE:
        read_cue(&body, self);
        return;
    case TAG_PALETTE:
        read_palette(&body, self);
        return;
    case TAG_PACKED_FRAME:
        jazz_read_block(&block, jazz_screen_of(&self->canvas), JAZZ_SCREEN_BYTES);
        break;
    case TAG_FIRST_KEY_FRAME:
    case TAG_KEY_FRAME:
        jazz_read_key_frame(&body, &self->canvas);
        break;
    case TAG_DELTA_FRAME:
        jazz_read_delta_frame(&body, &self->canvas);
        break;
    case TAG_REPEATED_FRAME:
        break;
    default:
        return;
    }
    frames_add(&self->frames, in, self->frame_ms);
}

/* Zeros read as repeated frames: without this, padding would prolong an animation that is cut. */
static bool has_more_chunks(const rd_reader *in, uint64_t content_end) {
    if (rd_tell(in) >= content_end) {
        return rd_fail(in, RD_TRUNCATED, "the file ends inside an animation");
    }
    rd_reader ahead = *in;
    return rd_need(in, CHUNK_HEADER_SIZE) && rd_u16le(&ahead) != TAG_END;
}

void jazz_read_movie(rd_reader *in, uint32_t item, uint32_t frame_ms, rd_node record) {
    movie *self = rd_allocate(in->job, sizeof *self);
    if (self == NULL) {
        return;
    }
    self->item = item;
    self->frame_ms = frame_ms;
    rd_text folder = rd_print("animations/%03u", item);
    self->frames = (frame_writer){
        .picture = jazz_picture(JAZZ_SCREEN_WIDTH, JAZZ_SCREEN_HEIGHT, &self->palette),
        .canvas = jazz_screen_of(&self->canvas),
        .folder = folder.chars};
    self->sounds = rd_put_list(record, "sounds");
    self->cues = rd_put_list(record, "cues");
    palette_grey(&self->palette);
    uint64_t content_end = unpadded_size(in);
    while (has_more_chunks(in, content_end)) {
        read_chunk(in, self);
    }
    rd_skip(in, CHUNK_HEADER_SIZE); /* that of the end */
    rd_put_number(record, "frame_count", self->frames.count);
    rd_release(in->job, self);
}
