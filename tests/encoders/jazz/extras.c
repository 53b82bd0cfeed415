#include "encoders/jazz/extras.h"

#include "encoders/jazz/rle.h"
#include "encoders/jazz/tiles.h"
#include "support/art.h"

buffer jazz_encode_planet(const char *name, const uint8_t *pixels) {
    uint8_t levels[PALETTE_BYTES];
    art_palette(levels);
    buffer file = {0};
    put_le16(&file, 7);
    put_u8(&file, strlen(name));
    put_text(&file, name);
    put_bytes(&file, levels, sizeof levels);
    put_bytes(&file, pixels, PLANET_WIDTH * PLANET_HEIGHT);
    return file;
}

buffer jazz_encode_sounds(const sound_effect *sounds, size_t count) {
    buffer file = {0};
    buffer directory = {0};
    put_text(&file, "sfx\x1A");
    for (size_t number = 0; number < count; number++) {
        const sound_effect *sound = &sounds[number];
        put_text(&directory, sound->name);
        put_fill(&directory, 0, 12 - strlen(sound->name));
        put_le32(&directory, sound->samples != NULL ? file.size : 0 - file.size);
        put_le16(&directory, sound->count);
        for (size_t i = 0; sound->samples != NULL && i < sound->count; i++) {
            put_u8(&file, sound->samples[i] - 128U);
        }
    }
    put_le32(&directory, file.size);
    put_and_free(&file, directory);
    return file;
}

buffer jazz_encode_menu(const uint8_t *screen, const uint8_t *episode) {
    buffer file = {0};
    jazz_put_palette(&file, 0);
    jazz_put_block(&file, screen, JAZZ_SCREEN_BYTES);
    jazz_put_palette(&file, 16);
    jazz_put_block(&file, episode, 134 * 110);
    return file;
}

buffer jazz_encode_panel(const panel_plan *plan) {
    uint8_t cells[14][32][64] = {0};
    for (size_t weapon = 0; weapon < PANEL_WEAPONS; weapon++) {
        for (size_t y = 0; y < RD_COUNT(plan->weapons[0]); y++) {
            for (size_t x = 0; x < 64; x++) {
                cells[weapon][y][x / 4 + 16 * (x % 4)] = plan->weapons[weapon][y][x];
            }
        }
    }
    buffer plain = {0};
    put_bytes(&plain, plan->rows, sizeof plan->rows);
    put_bytes(&plain, cells, sizeof cells);
    buffer file = {0};
    jazz_put_block(&file, plain.data, plain.size);
    buffer_free(&plain);
    return file;
}

buffer jazz_encode_macro(bool is_bonus, const uint8_t *steps, size_t count) {
    buffer file = {0};
    put_le16(&file, is_bonus ? 0 : 0xFFFF);
    put_bytes(&file, RD_LITERAL("\1\0\2\0\3\0"));
    put_bytes(&file, steps, count);
    put_fill(&file, 0x80, MACRO_STEPS - count);
    return file;
}
