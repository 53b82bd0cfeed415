/* D/Generation's VGA files: a tree of offsets that groups the frames, and then the frames. */
#include "shared/names.h"
#include "shared/palette_option.h"

enum { KIND = 2, FRAMES_OFFSET_AT = 2, FRAMES_SIZE_AT = 4, HEADER_SIZE = 6 };
enum { POSITION_SIZE = 2, CLEAR = 0 };

typedef struct frame {
    uint32_t width, height;
    rd_reader pixels;
} frame;

static rd_reader open_frames(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader header = rd_at(&file, FRAMES_OFFSET_AT);
    uint16_t offset = rd_u16le(&header);
    return rd_slice(&file, offset, rd_u16le(&header));
}

static bool next_frame(rd_reader *in, frame *next) {
    if (!rd_more(in)) {
        return false;
    }
    rd_skip(in, POSITION_SIZE);
    next->width = rd_u8(in);
    next->height = rd_u8(in);
    uint32_t size = next->width * next->height;
    next->pixels = rd_take(in, size);
    return size > 0 ? rd_ok(in) : rd_fail(in, RD_CORRUPT, "a frame has no pixels");
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > HEADER_SIZE && rd_le16(file->head) == KIND &&
                rd_le16(file->head + FRAMES_SIZE_AT) > 0 && name_ends_with(file->name, ".VGA");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = open_frames(job);
    frame next;
    while (next_frame(&in, &next)) {
    }
    return rd_ok(&in);
}

static void decode(rd_job *job) {
    static const char *const palettes[] = {"DGEN.PAL"};
    rd_palette palette;
    palette_choose(job, &palette, palettes, RD_COUNT(palettes));
    palette.colors[CLEAR].alpha = 0;
    rd_reader in = open_frames(job);
    frame next;
    for (unsigned number = 0; next_frame(&in, &next); number++) {
        rd_picture shape = {.width = next.width,
                            .height = next.height,
                            .palette = &palette,
                            .aspect = ASPECT_320X200};
        rd_begin_picture(job, shape, "sprites/%03u.png", number);
        rd_copy(&next.pixels, rd_size(&next.pixels));
        rd_end_if_ok(&in);
    }
    rd_extent(job, in.end);
}

RD_FORMAT(singles_dgeneration_sprites_format, .id = "dgeneration-sprites",
          .description = "D/Generation sprites (VGA)",
          .recognition = "the name *.VGA, the word 2, and frames that just fill their stated size",
          .artifacts = "sprites/NNN.png", RD_OPTIONS(palette_options), .probe = probe,
          .confirm = confirm, .decode = decode);
