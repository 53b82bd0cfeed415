/* Our sprites are hidden among things that a cartridge also has: noise, text, maps and filler. */
#include "support/kit.h"

enum { TILE = 16, SIDE = 8, KIB = 1024, NES_HEADER = 16, TRAINER = 512 };

typedef enum console { GAME_BOY, NES } console;

/* A quarter of a creature of 16 by 16 pixels, in four colours. */
static void draw_sprite(uint8_t pixels[SIDE * SIDE], unsigned number) {
    uint8_t whole[2 * SIDE][2 * SIDE];
    art_sprite(&whole[0][0], 2 * SIDE, 2 * SIDE, number / 4, 0);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        uint8_t ink = whole[number / 2 % 2 * SIDE + i / SIDE][number % 2 * SIDE + i % SIDE];
        pixels[i] = ink == 0 ? 0 : (uint8_t)(1 + ink % 16 / 6);
    }
}

static void put_sprites(buffer *rom, console kind, unsigned count) {
    for (unsigned number = 0; number < count; number++) {
        uint8_t pixels[SIDE * SIDE];
        uint8_t tile[TILE] = {0};
        draw_sprite(pixels, number);
        for (size_t i = 0; i < 2 * sizeof pixels; i++) {
            size_t plane = i / sizeof pixels;
            size_t y = i / SIDE % SIDE;
            uint8_t *row = &tile[kind == NES ? SIDE * plane + y : 2 * y + plane];
            *row = (uint8_t)(*row << 1 | (pixels[i % sizeof pixels] >> plane & 1));
        }
        put_bytes(rom, tile, sizeof tile);
    }
}

static void put_noise_until(buffer *rom, size_t end) {
    rng random = {end};
    while (rom->size < end) {
        put_u8(rom, rng_byte(&random));
    }
}

/* 16 KiB of program, and no CHR. */
static buffer nes_file(buffer image, uint8_t flags) {
    buffer header = with_byte(followed_by(BYTES("NES\x1A\1"), 0, NES_HEADER - 5), 6, flags);
    return joined(header, image);
}

static const harness_result *search(console kind, buffer image, const char *options) {
    return decode_and_free((decode_case){.name = "art",
                                         .bytes = kind == NES ? nes_file(image, 0) : image,
                                         .format = kind == NES ? "nes-rom" : "gb-rom",
                                         .options = options});
}

static buffer sprites_at(console kind, size_t offset, unsigned count, size_t size) {
    buffer image = {0};
    put_noise_until(&image, offset);
    put_sprites(&image, kind, count);
    put_noise_until(&image, size);
    return image;
}

TEST(tiles_are_found_and_drawn_wherever_they_start) {
    uint8_t pixels[SIDE * SIDE];
    draw_sprite(pixels, 17);
    for (size_t offset = 1000; offset < 1000 + 2 * TILE; offset++) {
        console kind = offset < 1000 + TILE ? GAME_BOY : NES;
        const harness_result *result = search(kind, sprites_at(kind, offset, 32, 16 * KIB), NULL);
        expect_facts(result, "regions.json",
                     "{'regions': [{'layout': '%s', 'offset': %u, 'size': 512,"
                     " 'sheet': 'regions/000.png'}]}",
                     kind == NES ? "nes" : "gb", (unsigned)offset);
        expect_region(expect_picture(result, "regions/000.png", 16 * SIDE, 2 * SIDE, NULL), SIDE,
                      SIDE, SIDE, SIDE, pixels);
    }
}

TEST(tiles_may_touch_either_end) {
    expect_facts(search(GAME_BOY, sprites_at(GAME_BOY, 0, 32, KIB), NULL), "regions.json",
                 "{'regions': [{'offset': 0, 'size': 512}]}");
    expect_facts(search(GAME_BOY, sprites_at(GAME_BOY, 33001, 32, 0), NULL), "regions.json",
                 "{'regions': [{'offset': 33001, 'size': 512}]}");
}

TEST(a_change_of_step_starts_a_region_and_blank_tiles_do_not) {
    buffer image = followed_by(sprites_at(GAME_BOY, 500, 32, 0), 0, 4 * TILE);
    put_sprites(&image, GAME_BOY, 32);
    put_noise_until(&image, image.size + 5);
    put_sprites(&image, GAME_BOY, 32);
    expect_facts(search(GAME_BOY, image, NULL), "regions.json",
                 "{'regions': [{'offset': 500, 'size': 1088},"
                 " {'offset': 1593, 'size': 512, 'sheet': 'regions/001.png'}]}");
}

static buffer all_but_tiles(void) {
    buffer image = followed_by(filled(0, 3 * KIB), 0xFF, 3 * KIB);
    for (unsigned i = 0; i < KIB; i++) {
        put_u8(&image, art_level(i % 32, i / 32, 32));
    }
    for (unsigned i = 0; i < KIB; i++) {
        put_le16(&image, 0x4000 + 37 * i);
    }
    for (unsigned i = 0; i < 30; i++) {
        image = joined(image, BYTES("The hills lie under a wide sky. "));
    }
    put_noise_until(&image, 16 * KIB);
    return image;
}

TEST(filler_maps_pointers_text_and_noise_are_not_tiles) {
    expect_facts(search(GAME_BOY, all_but_tiles(), NULL), "regions.json", "{'regions': []}");
    expect_facts(search(NES, all_but_tiles(), NULL), "regions.json", "{'regions': []}");
}

TEST(offsets_count_a_trainer) {
    buffer image = sprites_at(NES, TRAINER + 3, 32, TRAINER + 16 * KIB);
    expect_facts(decode_named("art", nes_file(image, 4)), "regions.json",
                 "{'regions': [{'offset': 515, 'size': 512}]}");
}

TEST(a_cartridge_with_chr_is_not_searched) {
    buffer file = with_byte(nes_file(sprites_at(NES, 0, 32, 24 * KIB), 0), 5, 1);
    expect_no_artifact(decode_named("art", file), "regions.json");
}

TEST(tiles_none_leaves_out_the_sheets) {
    const harness_result *result = search(GAME_BOY, sprites_at(GAME_BOY, 7, 32, KIB), "tiles=none");
    expect_facts(result, "regions.json", "{'regions': [{'offset': 7}]}");
    expect_no_artifact(result, "regions/000.png");
}

CORPUS(regions) {
    buffer image = followed_by(sprites_at(NES, 101, 32, KIB), 0, 3 * KIB);
    add_seed(out, "nes-rom", "seeds/sprites.nes", NULL, nes_file(image, 0));
    add_seed(out, "gb-rom", "seeds/sprites.gb", "tiles=none", sprites_at(GAME_BOY, 405, 32, 0));
}
