/* ANIM.LZS, the intro: frames of patches that pile up on the first picture of INTRO.LZS. */
#include "shared/companion.h"
#include "shared/frames.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "skyroads/chunks.h"

#define BACKDROP_FILE "INTRO.LZS"

enum {
    COLORS_OFFSET = SKYROADS_TAG_SIZE + 2,
    SCREEN_SIZE = SKYROADS_SCREEN_WIDTH * SKYROADS_SCREEN_HEIGHT,
    FRAME_MS = 33, /* for viewers only: the file gives no pace */
};

typedef struct stage {
    uint8_t screen[SCREEN_SIZE];
    uint8_t patch[SCREEN_SIZE + LZS_SLACK];
} stage;

static rd_grade probe(const rd_glimpse *file) {
    bool has_tags = rd_head_has(file, 0, RD_LITERAL("ANIM")) &&
                    rd_head_has(file, COLORS_OFFSET, RD_LITERAL("CMAP"));
    return has_tags ? RD_BY_MAGIC : RD_NO;
}

/* A patch is opaque, index 0 included. */
static void draw_patch(rd_reader *in, stage *scene) {
    rd_reader start = *in;
    skyroads_area area;
    if (!skyroads_read_area(in, &area)) {
        return;
    }
    if (area.x + area.width > SKYROADS_SCREEN_WIDTH ||
        area.y + area.height > SKYROADS_SCREEN_HEIGHT) {
        rd_fail(&start, RD_CORRUPT, "a picture of %u by %u pixels at %u,%u leaves the screen",
                area.width, area.height, area.x, area.y);
        return;
    }
    if (!skyroads_unpack_into(in, scene->patch, (size_t)area.width * area.height)) {
        return;
    }
    for (size_t row = 0; row < area.height; row++) {
        memcpy(scene->screen + (area.y + row) * SKYROADS_SCREEN_WIDTH + area.x,
               scene->patch + row * area.width, area.width);
    }
}

/* The backdrop's own colours are the first of the animation's. */
static void draw_backdrop(rd_job *job, stage *scene) {
    rd_reader in;
    if (!open_companion(job, &in, BACKDROP_FILE, "the backdrop of the frames")) {
        return;
    }
    skyroads_colors unused;
    skyroads_read_colors(&in, &unused);
    draw_patch(&in, scene);
    rd_report(&in);
}

static void decode_frames(rd_reader *in, unsigned count, frame_writer *frames, stage *scene,
                          rd_node patch_counts) {
    while (frames->count < count) {
        unsigned patch_count = rd_u16le(in);
        for (unsigned i = 0; i < patch_count && rd_ok(in); i++) {
            draw_patch(in, scene);
        }
        if (!frames_add(frames, in, FRAME_MS)) {
            return;
        }
        rd_put_number(patch_counts, NULL, patch_count);
    }
    if (!only_padding_left(in)) {
        rd_fail(in, RD_CORRUPT, "the file goes on after its last frame");
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    skyroads_expect_tag(&in, "ANIM");
    unsigned count = rd_u16le(&in);
    if (count == 0) {
        rd_fail(&in, RD_CORRUPT, "the animation has no frames");
        return;
    }
    skyroads_colors colors;
    stage *scene = rd_allocate(job, sizeof *scene);
    if (scene == NULL || !skyroads_read_colors(&in, &colors)) {
        return;
    }
    draw_backdrop(job, scene);
    frame_writer frames = {.picture = {.width = SKYROADS_SCREEN_WIDTH,
                                       .height = SKYROADS_SCREEN_HEIGHT,
                                       .palette = &colors.palette,
                                       .aspect = ASPECT_320X200},
                           .canvas = scene->screen};
    rd_node info = rd_facts(job);
    decode_frames(&in, count, &frames, scene, rd_put_list(info, "patch_counts"));
    frames_save_info(&frames, info);
}

RD_FORMAT(skyroads_anim_format, .id = "skyroads-anim", .description = "SkyRoads intro animation",
          .recognition = "the tags ANIM and CMAP",
          .artifacts = "frames/NNN.png, on the backdrop from INTRO.LZS; info.json",
          .memory = sizeof(stage), .probe = probe, .decode = decode);
