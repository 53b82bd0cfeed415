#include "support/kit.h"

enum { WIDTH = 20, HEIGHT = 12 };

static buffer archive(member_list members) {
    buffer table = {0};
    buffer data = {0};
    for (size_t i = 0; i < members.count; i++) {
        put_text_field(&table, members.at[i].name, 12, 0);
        put_le32(&table, 16 * members.count + data.size);
        put_bytes(&data, members.at[i].bytes.data, members.at[i].bytes.size);
    }
    return joined(table, data);
}

static buffer picture(unsigned stated_width, unsigned stated_height) {
    buffer out = {0};
    put_le16(&out, stated_height);
    put_le16(&out, stated_width);
    return joined(out, art_scene_bytes(WIDTH, HEIGHT, 0));
}

static const harness_result *decode_with_palette(buffer file) {
    return decode_and_free((decode_case){
        .name = "HILL.RAW", .bytes = file, .companions = {{"MINE.PAL", art_palette_rgb()}}});
}

TEST(members_come_out) {
    expect_members(decode_named("SC2000.DAT", archive(sample_members())), "sc2000-dat",
                   sample_members());
}

TEST(marks_behind_the_rows_are_no_pixels) {
    uint8_t pixels[WIDTH * HEIGHT];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    for (unsigned i = 0; i < 3; i++) {
        unsigned width = WIDTH - (i > 0);
        unsigned height = HEIGHT - i / 2;
        const harness_result *result = decode_with_palette(picture(width, height));
        expect_ok(result, "sc2000-picture");
        const artifact *image = expect_picture(result, "image.png", width, height, NULL);
        for (unsigned y = 0; y < height; y++) {
            expect_region(image, 0, y, width, 1, pixels + (size_t)y * WIDTH);
        }
    }
}

TEST(other_raw_files_are_left_alone) {
    expect_unknown(decode_named("HILL.RAW", picture(WIDTH, HEIGHT)));
    expect_unknown(decode_with_palette(picture(WIDTH - 2, HEIGHT)));
}

CORPUS(sc2000) {
    add_file(out, "sc2000-dat", "SC2000.DAT", archive(sample_members()));
    add_file(out, "sc2000-picture", "city/HILL.RAW", picture(WIDTH - 1, HEIGHT - 1));
    add_file(out, NULL, "city/MINE.PAL", art_palette_rgb());
    add_seed(out, "sc2000-picture", "seeds/BARE.RAW", NULL, picture(WIDTH, HEIGHT));
    add_seed(out, "sc2000-picture", "seeds/ODD.RAW", NULL, picture(1, 1));
}
