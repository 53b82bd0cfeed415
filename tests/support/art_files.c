#include "support/art_files.h"

#include "support/pcx.h"
#include "support/variants.h"

buffer art_palette_bytes(void) {
    buffer levels = filled(0, 768);
    art_palette(levels.data);
    return levels;
}

buffer art_palette_rgb(void) {
    buffer levels = art_palette_bytes();
    for (size_t i = 0; i < levels.size; i++) {
        levels.data[i] = (uint8_t)(levels.data[i] << 2 | levels.data[i] >> 4);
    }
    return levels;
}

buffer art_scene_bytes(unsigned width, unsigned height, unsigned variant) {
    buffer pixels = filled(0, (size_t)width * height);
    art_scene(pixels.data, width, height, variant);
    return pixels;
}

buffer art_sprite_bytes(unsigned width, unsigned height, unsigned variant, uint8_t key) {
    buffer pixels = filled(0, (size_t)width * height);
    art_sprite(pixels.data, width, height, variant, key);
    return pixels;
}

buffer art_tiles_bytes(unsigned width, unsigned height, unsigned count) {
    size_t tile_size = (size_t)width * height;
    buffer pixels = filled(0, tile_size * count);
    for (unsigned number = 0; number < count; number++) {
        art_tile(pixels.data + number * tile_size, width, height, number);
    }
    return pixels;
}

buffer art_level_bytes(unsigned width, unsigned height) {
    buffer cells = {0};
    for (unsigned i = 0; i < width * height; i++) {
        put_u8(&cells, art_level(i % width, i / width, height));
    }
    return cells;
}

buffer art_tune_bytes(size_t count, unsigned variant) {
    buffer samples = filled(0, count);
    art_tune(samples.data, count, variant);
    return samples;
}

buffer art_story(void) {
    return BYTES("The sun comes up behind the violet hills.\r\n"
                 "A little creature walks over the green hills, and finds a gem.\r\n"
                 "A little creature walks over the red bricks, and finds another gem.\r\n"
                 "The sun goes down behind the violet hills.\r\n");
}

buffer art_pcx(unsigned width, unsigned height, unsigned variant) {
    buffer pixels = art_scene_bytes(width, height, variant);
    buffer colors = art_palette_rgb();
    buffer file = pcx_encode((pcx_picture){.version = 5,
                                           .bits = 8,
                                           .planes = 1,
                                           .width = width,
                                           .height = height,
                                           .pixels = pixels.data});
    pcx_put_trailer(&file, colors.data);
    buffer_free(&pixels);
    buffer_free(&colors);
    return file;
}

member_list sample_members(void) {
    static member_list members;
    if (members.count == 0) {
        members = (member_list){3,
                                {{"HILLS.PCX", art_pcx(64, 40, 0)},
                                 {"STORY.TXT", art_story()},
                                 {"TUNE.RAW", art_tune_bytes(1001, 0)}}};
    }
    return members;
}
