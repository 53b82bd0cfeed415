/* Dynamix's BMP: files. INF: has a count, all the widths and all the heights. The pixels lie end to
 * end as in a screen, or else SCN: has drawing commands, and OFF: where each sprite's begin. */
#include "palette.h"
#include "pixels.h"
#include "shared/palette_option.h"

#define TAG "BMP:"

/* A command's top two bits; the others are a count. */
enum { NEXT_ROW, SKIP, FILL, COPY, COUNT_BITS = 6 };

typedef struct sprite_list {
    uint32_t count;
    rd_reader widths, heights;
    rd_palette palette;
} sprite_list;

static rd_grade probe(const rd_glimpse *file) {
    return dynamix_probe(file, TAG);
}

static rd_picture next_shape(sprite_list *list) {
    return (rd_picture){.width = rd_u16le(&list->widths),
                        .height = rd_u16le(&list->heights),
                        .palette = &list->palette};
}

static uint64_t area_of(rd_picture shape) {
    return (uint64_t)shape.width * shape.height;
}

static uint64_t total_area(sprite_list list) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        total += area_of(next_shape(&list));
    }
    return total;
}

static void paint(rd_reader *in, uint8_t *pixels, unsigned command, unsigned count, unsigned base) {
    if (command == FILL) {
        memset(pixels, (uint8_t)(base + rd_u8(in)), count);
        return;
    }
    unsigned pair = 0;
    for (unsigned i = 0; i < count; i++) {
        pair = i % 2 == 0 ? rd_u8(in) : pair << 4;
        pixels[i] = (uint8_t)(base + (pair >> 4 & 0x0F));
    }
}

static void draw(rd_reader *in, uint8_t *pixels, rd_picture shape) {
    unsigned base = rd_u8(in);
    uint64_t x = 0;
    uint64_t y = 0;
    bool is_row_new = false;
    while (y < shape.height && rd_ok(in)) {
        unsigned byte = rd_u8(in);
        unsigned command = byte >> COUNT_BITS;
        unsigned count = byte % (1U << COUNT_BITS);
        if (command == NEXT_ROW) {
            /* A second one gives the high bits of the way back. */
            bool is_second = is_row_new && count != 0;
            x -= is_second ? count << COUNT_BITS : count;
            y += !is_second;
        } else if (command == SKIP && count == 0) {
            return;
        } else if (x > shape.width || x + count > shape.width) {
            rd_fail(in, RD_CORRUPT, "a sprite is drawn outside its sides");
        } else {
            if (command != SKIP) {
                paint(in, pixels + y * shape.width + x, command, count, base);
            }
            x += count;
        }
        is_row_new = command == NEXT_ROW;
    }
}

static uint8_t *draw_all(rd_reader commands, rd_reader offsets, sprite_list list) {
    uint8_t *pixels = dynamix_new_pixels(&commands, total_area(list));
    uint64_t done = 0;
    for (uint32_t i = 0; i < list.count && rd_ok(&commands); i++) {
        rd_picture shape = next_shape(&list);
        rd_reader in = rd_at(&commands, rd_u32le(&offsets));
        draw(&in, pixels + done, shape);
        done += area_of(shape);
    }
    return rd_ok(&commands) ? pixels : NULL;
}

static const uint8_t *load_pixels(rd_reader chunks, const sprite_list *list) {
    rd_reader commands;
    rd_reader offsets;
    if (dynamix_find(chunks, "SCN:", &commands) && dynamix_find(chunks, "OFF:", &offsets)) {
        return draw_all(commands, offsets, *list);
    }
    return dynamix_load_pixels(chunks, total_area(*list));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader chunks = dynamix_open(&in, TAG);
    rd_reader sizes;
    if (!dynamix_find(chunks, "INF:", &sizes)) {
        rd_fail(&in, RD_CORRUPT, "the chunk INF: is missing");
        return;
    }
    sprite_list list = {.count = rd_u16le(&sizes)};
    list.widths = rd_take(&sizes, 2 * (uint64_t)list.count);
    list.heights = rd_take(&sizes, 2 * (uint64_t)list.count);
    const uint8_t *pixels = load_pixels(chunks, &list);
    if (pixels == NULL) {
        return;
    }
    dynamix_choose_palette(job, (rd_span){pixels, (size_t)total_area(list)}, &list.palette);
    list.palette = palette_keyed(&list.palette, 0);
    for (uint32_t i = 0; i < list.count; i++) {
        rd_picture shape = next_shape(&list);
        if (area_of(shape) > 0) {
            rd_save_picture(job, shape, pixels, "sprites/%03u.png", i);
        }
        pixels += area_of(shape);
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(dynamix_bitmaps_format, .id = "dynamix-bitmaps", .description = "Dynamix sprites",
          .recognition = "the tag BMP: around further chunks", .artifacts = "sprites/NNN.png",
          RD_OPTIONS(palette_options), .memory = DYNAMIX_MEMORY, .probe = probe, .decode = decode);
