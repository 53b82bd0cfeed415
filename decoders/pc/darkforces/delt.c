/* The pictures of LucasArts' menus and cutscenes. DELT is a box on the screen and strokes of pixels
 * in it; ANIM is a list of those. */
#include "darkforces/pltt.h"
#include "shared/names.h"
#include "shared/part.h"

enum { BOX_SIZE = 8, SIDE_MAX = 2048, IS_PACKED = 1, IS_RUN = 1 };

typedef struct box {
    int32_t left, top, width, height;
} box;

/* ---- Pictures ------------------------------------------------------------------------------- */

static box parse_box(const uint8_t *edges) {
    box place = {.left = (int16_t)rd_le16(edges), .top = (int16_t)rd_le16(edges + 2)};
    place.width = (int16_t)rd_le16(edges + 4) - place.left + 1;
    place.height = (int16_t)rd_le16(edges + 6) - place.top + 1;
    return place;
}

static bool is_valid(box place) {
    return place.width > 0 && place.width <= SIDE_MAX && place.height > 0 &&
           place.height <= SIDE_MAX;
}

static void unpack_stroke(rd_reader *in, uint8_t *pixels, size_t length) {
    for (size_t x = 0; x < length && rd_ok(in);) {
        uint8_t code = rd_u8(in);
        size_t count = code >> 1;
        if (count > length - x) {
            rd_fail(in, RD_CORRUPT, "a run does not fit its stroke");
        } else if (code & IS_RUN) {
            memset(pixels + x, rd_u8(in), count);
        } else {
            rd_bytes(in, pixels + x, count);
        }
        x += count;
    }
}

/* Draws on a canvas of one colour, and marks those that the strokes use. */
static void draw(rd_reader *in, box place, uint8_t *canvas, bool is_used[PALETTE_COLORS]) {
    for (uint16_t head; (head = rd_u16le(in)) != 0;) {
        int32_t length = head >> 1;
        int32_t x = rd_s16le(in) - place.left;
        int32_t y = rd_s16le(in) - place.top;
        if (x < 0 || x + length > place.width || y < 0 || y >= place.height) {
            rd_fail(in, RD_CORRUPT, "a stroke lies outside its picture");
            return;
        }
        uint8_t *pixels = canvas + (ptrdiff_t)y * place.width + x;
        if (head & IS_PACKED) {
            unpack_stroke(in, pixels, (size_t)length);
        } else {
            rd_bytes(in, pixels, (size_t)length);
        }
        for (int32_t i = 0; i < length; i++) {
            is_used[pixels[i]] = true;
        }
    }
}

/* Strokes may have any colour, so what they leave clear gets the first that they do not use. With
 * none to spare, the result is PALETTE_COLORS. */
static unsigned draw_keyed(rd_reader *in, box place, uint8_t *canvas, size_t area) {
    bool is_used[PALETTE_COLORS + 1] = {false};
    rd_reader again = *in;
    draw(in, place, canvas, is_used);
    unsigned key = 0;
    while (is_used[key]) {
        key++;
    }
    if (key % PALETTE_COLORS != 0) {
        memset(canvas, (int)key, area);
        draw(&again, place, canvas, is_used);
    }
    return key;
}

static void save_picture(rd_reader *in, palette_poll *poll, const char *name) {
    uint8_t edges[BOX_SIZE];
    rd_bytes(in, edges, sizeof edges);
    box place = parse_box(edges);
    if (!is_valid(place)) {
        rd_fail(in, RD_CORRUPT, "a picture is %d by %d pixels", place.width, place.height);
        return;
    }
    size_t area = (size_t)place.width * (size_t)place.height;
    uint8_t *canvas = rd_spend(in->job, area / BOX_SIZE) ? rd_allocate(in->job, area) : NULL;
    unsigned key = canvas != NULL ? draw_keyed(in, place, canvas, area) : 0;
    if (rd_ok(in)) {
        rd_palette palette =
            key < PALETTE_COLORS ? palette_keyed(&poll->palette, (uint8_t)key) : poll->palette;
        rd_picture picture = {.width = (uint32_t)place.width,
                              .height = (uint32_t)place.height,
                              .palette = &palette,
                              .aspect = ASPECT_320X200,
                              .has_origin = true,
                              .origin_x = -place.left,
                              .origin_y = -place.top};
        palette_poll_check(poll, &picture, canvas);
        rd_save_picture(in->job, picture, canvas, "%s", name);
    }
    rd_release(in->job, canvas);
}

/* ---- DELT ----------------------------------------------------------------------------------- */

/* Outside their archives, tools have given both types extensions of three letters. */
static rd_grade probe_delt(const rd_glimpse *file) {
    bool is_named = name_ends_with(file->name, ".DELT") || name_ends_with(file->name, ".DLT");
    bool fits = is_named && file->head_size > BOX_SIZE && is_valid(parse_box(file->head));
    return fits ? RD_BY_NAME : RD_NO;
}

static void decode_delt(rd_job *job) {
    rd_reader in = rd_input(job);
    palette_poll poll;
    darkforces_open_poll(job, &poll);
    save_picture(&in, &poll, "image.png");
    darkforces_close_poll(job, &poll);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(darkforces_delt_format, .id = "lucas-delt",
          .description = "LucasArts picture (DELT: Dark Forces, TIE Fighter)",
          .recognition = "*.DELT or *.DLT, with a valid box", .artifacts = "image.png",
          RD_OPTIONS(palette_options), .memory = (uint64_t)SIDE_MAX * SIDE_MAX, .probe = probe_delt,
          .decode = decode_delt);

/* ---- ANIM ----------------------------------------------------------------------------------- */

static rd_grade probe_anim(const rd_glimpse *file) {
    bool is_named = name_ends_with(file->name, ".ANIM") || name_ends_with(file->name, ".ANM");
    return is_named ? RD_BY_NAME : RD_NO;
}

/* A frame may be empty, or have a box and no stroke. */
static bool is_blank(const rd_reader *frame) {
    return rd_size(frame) <= BOX_SIZE + 2;
}

/* Many formats have these names, so the first picture must have a box and an end mark. */
static bool confirm_anim(rd_job *job) {
    rd_reader in = rd_input(job);
    for (uint32_t left = rd_u16le(&in); left > 0 && rd_ok(&in); left--) {
        rd_reader frame = rd_take(&in, rd_u32le(&in));
        if (!is_blank(&frame)) {
            uint8_t edges[BOX_SIZE];
            rd_bytes(&frame, edges, sizeof edges);
            rd_seek(&frame, rd_size(&frame) - 2);
            return is_valid(parse_box(edges)) && rd_u16le(&frame) == 0;
        }
    }
    return false;
}

static void decode_anim(rd_job *job) {
    rd_reader in = rd_input(job);
    palette_poll poll;
    darkforces_open_poll(job, &poll);
    uint32_t count = rd_u16le(&in);
    for (uint32_t i = 0; i < count && rd_ok(&in); i++) {
        rd_reader stored = rd_take(&in, rd_u32le(&in));
        rd_fault fault;
        rd_reader frame = rd_attempt(&stored, &fault);
        if (!is_blank(&frame)) {
            save_picture(&frame, &poll, rd_print("sprites/%03u.png", i).chars);
            part_settle(&frame, "picture %u", i);
        }
    }
    darkforces_close_poll(job, &poll);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(darkforces_anim_format, .id = "lucas-anim",
          .description = "LucasArts pictures (ANIM: Dark Forces, TIE Fighter)",
          .recognition = "*.ANIM or *.ANM, whose first picture has a valid box and an end mark",
          .artifacts = "sprites/NNN.png", RD_OPTIONS(palette_options),
          .memory = (uint64_t)SIDE_MAX * SIDE_MAX, .probe = probe_anim, .confirm = confirm_anim,
          .decode = decode_anim);
