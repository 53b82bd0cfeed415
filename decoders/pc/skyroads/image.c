/* Backdrops, menus and ships: pictures to the end of the file, each in the palette before it. */
#include "shared/names.h"
#include "shared/padding.h"
#include "shared/palette.h"
#include "skyroads/chunks.h"

enum { COUNT_OFFSET = SKYROADS_TAG_SIZE, LEVELS_OFFSET = COUNT_OFFSET + 1 };

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < LEVELS_OFFSET || !rd_head_has(file, 0, RD_LITERAL("CMAP"))) {
        return RD_NO;
    }
    size_t count = file->head[COUNT_OFFSET];
    size_t next = LEVELS_OFFSET + count * SKYROADS_COLOR_SIZE;
    if (file->head_size < next + SKYROADS_TAG_SIZE) {
        return name_ends_with(file->name, ".LZS") ? RD_BY_NAME : RD_NO;
    }
    bool has_second_tag =
        rd_head_has(file, next, RD_LITERAL("PICT")) || rd_head_has(file, next, RD_LITERAL("CMAP"));
    return has_second_tag && vga_levels_valid(file->head + LEVELS_OFFSET, 3 * count) ? RD_BY_MAGIC
                                                                                     : RD_NO;
}

/* Everything else is drawn over something, with index 0 left out. */
static bool is_backdrop(const skyroads_area *area) {
    return area->x == 0 && area->y == 0 && area->width == SKYROADS_SCREEN_WIDTH;
}

static void describe(rd_node pictures, const skyroads_area *area, const skyroads_colors *colors) {
    rd_node picture = rd_put_record(pictures, NULL);
    rd_put_number(picture, "x", area->x);
    rd_put_number(picture, "y", area->y);
    rd_put_number(picture, "width", area->width);
    rd_put_number(picture, "height", area->height);
    rd_put_number(picture, "color_count", colors->count);
}

static bool decode_picture(rd_reader *in, const skyroads_colors *colors, unsigned number,
                           rd_node pictures) {
    skyroads_area area;
    skyroads_read_area(in, &area);
    uint8_t *pixels = skyroads_unpack(in, (size_t)area.width * area.height);
    if (pixels == NULL) {
        return false;
    }
    rd_palette palette = is_backdrop(&area) ? colors->palette : palette_keyed(&colors->palette, 0);
    rd_picture picture = {
        .width = area.width, .height = area.height, .palette = &palette, .aspect = ASPECT_320X200};
    rd_save_picture(in->job, picture, pixels, "pictures/%03u.png", number);
    rd_release(in->job, pixels);
    describe(pictures, &area, colors);
    return true;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_node info = rd_facts(job);
    rd_node pictures = rd_put_list(info, "pictures");
    skyroads_colors colors;
    unsigned count = 0;
    do {
        if (count == 0 || skyroads_colors_follow(&in)) {
            skyroads_read_colors(&in, &colors);
        }
        count += decode_picture(&in, &colors, count, pictures);
    } while (rd_ok(&in) && !only_padding_left(&in));
    if (count > 0) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(skyroads_image_format, .id = "skyroads-image",
          .description = "SkyRoads pictures: backdrops, menus, the dashboard and the ship",
          .recognition = "a CMAP chunk of VGA colours, then PICT or another CMAP",
          .artifacts = "pictures/NNN.png, info.json",
          .memory = SKYROADS_SCREEN_WIDTH * UINT16_MAX + LZS_SLACK, .probe = probe,
          .decode = decode);
