/* A picture of Warcraft or Warcraft II: two sides and the pixels. A cursor has its hot spot first.
 */
#include "warcraft/entries.h"

enum { SIDES_SIZE = 4, SPOT_SIZE = 4, WIDTH_MAX = 640, HEIGHT_MAX = 480 };

static bool has_sides_at(const uint8_t *head, size_t at, uint64_t size) {
    uint32_t width = rd_le16(head + at);
    uint32_t height = rd_le16(head + at + 2);
    return width <= WIDTH_MAX && height <= HEIGHT_MAX && at + SIDES_SIZE + width * height == size;
}

static bool is_either(const uint8_t *head, uint64_t size) {
    return size > SPOT_SIZE + SIDES_SIZE &&
           (has_sides_at(head, 0, size) || has_sides_at(head, SPOT_SIZE, size));
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits =
        is_either(file->head, file->size) && warcraft_number(file->name) != WARCRAFT_NO_NUMBER;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* Other games store pictures so too. */
static bool confirm(rd_job *job) {
    palette_poll poll = {0};
    return warcraft_poll(job, &poll);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t head[SPOT_SIZE + SIDES_SIZE];
    rd_bytes(&in, head, sizeof head);
    if (!is_either(head, rd_size(&in))) {
        rd_fail(&in, RD_CORRUPT, "the picture's sides disagree with the file's size");
        return;
    }
    palette_poll poll;
    if (palette_poll_open(job, &poll)) {
        warcraft_poll(job, &poll);
    }
    rd_palette palette = poll.palette;
    rd_picture picture = {.palette = &palette, .has_origin = !has_sides_at(head, 0, rd_size(&in))};
    rd_seek(&in, 0);
    if (picture.has_origin) {
        picture.origin_x = rd_u16le(&in);
        picture.origin_y = rd_u16le(&in);
        palette = palette_keyed(&palette, WARCRAFT_CLEAR);
    }
    picture.width = rd_u16le(&in);
    picture.height = rd_u16le(&in);
    picture.aspect = warcraft_is_first_game(job) ? ASPECT_320X200 : (rd_aspect){0};
    const uint8_t *pixels = rd_load(&in, rd_left(&in));
    if (pixels != NULL) {
        warcraft_save(job, &poll, picture, pixels, "image.png");
        warcraft_close_poll(job, &poll);
    }
}

RD_FORMAT(warcraft_picture_format, .id = "warcraft-picture",
          .description = "Warcraft or Warcraft II picture or cursor",
          .recognition = "NNN.bin, whose sides agree with its size, beside the game's palettes",
          .artifacts = "image.png", RD_OPTIONS(palette_options),
          .memory = (uint64_t)WIDTH_MAX * HEIGHT_MAX, .probe = probe, .confirm = confirm,
          .decode = decode);
