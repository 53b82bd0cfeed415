#include "encoders/jazz/tiles.h"

#include "encoders/jazz/rle.h"
#include "shared/palette.h"
#include "support/art.h"

void jazz_put_palette(buffer *out, unsigned shift) {
    uint8_t twice[2 * PALETTE_BYTES];
    art_palette(twice);
    art_palette(twice + PALETTE_BYTES);
    jazz_put_block(out, twice + 3 * shift, PALETTE_BYTES);
}

static void get_tile(uint8_t *tile, const uint8_t *pixels, unsigned number) {
    if (pixels != NULL) {
        memcpy(tile, pixels + number * JAZZ_TILE_BYTES, JAZZ_TILE_BYTES);
    } else {
        art_tile(tile, JAZZ_TILE_SIDE, JAZZ_TILE_SIDE, number);
    }
}

buffer jazz_encode_tiles(const uint8_t *pixels, unsigned banks) {
    buffer file = {0};
    for (unsigned shift = 0; shift < JAZZ_TILE_PALETTES; shift++) {
        jazz_put_palette(&file, shift);
    }
    for (unsigned bank = 0; bank < JAZZ_BANKS; bank++) {
        bool is_used = banks >> bank & 1;
        put_text(&file, is_used ? "ok" : "  ");
        for (unsigned i = 0; is_used && i < JAZZ_BANK_TILES; i++) {
            uint8_t tile[JAZZ_TILE_BYTES];
            get_tile(tile, pixels, bank * JAZZ_BANK_TILES + i);
            jazz_put_block(&file, tile, sizeof tile);
        }
    }
    return file;
}

buffer jazz_encode_bonus_tiles(const uint8_t *horizon, const uint8_t *pixels) {
    uint8_t scene[JAZZ_HORIZON_BYTES];
    uint8_t screen[JAZZ_SCREEN_BYTES] = {0};
    art_scene(scene, JAZZ_HORIZON_STRIDE, JAZZ_HORIZON_BYTES / JAZZ_HORIZON_STRIDE, 0);
    for (unsigned i = 0; i < JAZZ_BANK_TILES; i++) {
        get_tile(screen + i * JAZZ_TILE_BYTES, pixels, i);
    }
    buffer file = {0};
    jazz_put_block(&file, horizon != NULL ? horizon : scene, sizeof scene);
    jazz_put_palette(&file, 0);
    jazz_put_block(&file, screen, sizeof screen);
    return file;
}
