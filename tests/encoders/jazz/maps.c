#include "encoders/jazz/maps.h"

#include "encoders/jazz/rle.h"
#include "support/art.h"

enum { EVENT_GEM = 1, GREEN_EARTH = 9 * ART_TILE_KINDS + ART_EARTH };

void jazz_set_string(uint8_t *field, const char *text) {
    field[0] = (uint8_t)strlen(text);
    memcpy(field + 1, text, field[0]);
}

static void set_word(uint8_t *field, unsigned value) {
    field[0] = (uint8_t)value;
    field[1] = (uint8_t)(value >> 8);
}

static void plan_animation(uint8_t *animation, uint8_t *name) {
    enum { COUNT = 6, SPRITES = 7, X_OFFSETS = 26, Y_OFFSETS = 45 };
    jazz_set_string(name, "twinkle");
    animation[COUNT] = 2;
    animation[SPRITES] = 3;
    animation[SPRITES + 1] = 4;
    animation[X_OFFSETS + 1] = 5;
    animation[Y_OFFSETS + 1] = (uint8_t)-2;
}

static void plan_grid(level_plan *plan) {
    for (unsigned x = 0; x < 256; x++) {
        for (unsigned y = 0; y < 64; y++) {
            unsigned tile = art_level(x, y, 64);
            plan->grid[x][y][0] = (uint8_t)tile;
            plan->grid[x][y][1] = tile == ART_GEM ? EVENT_GEM : 0;
        }
    }
    memset(plan->masks[ART_GRASS] + 2, 0xFF, 6);
    memset(plan->masks[ART_EARTH], 0xFF, 8);
    memset(plan->masks[ART_BRICK], 0xFF, 8);
    memcpy(plan->masks[ART_GEM], RD_LITERAL("\0\0\x18\x3C\x3C\x18"));
}

static void plan_settings(uint8_t *settings) {
    set_word(settings + 153, 13000);
    jazz_set_string(settings + 217, "CHIME");
    jazz_set_string(settings + 505, "hills.psm");
    jazz_set_string(settings + 531, "SUNSET.0SC");
    set_word(settings + 583, 3);
    set_word(settings + 585, 40);
    settings[587] = 99;
    settings[588] = 98;
    set_word(settings + 593, 9999);
}

void jazz_plan_level(level_plan *plan) {
    memset(plan, 0, sizeof *plan);
    plan->number = 1;
    plan->tile_set = "999";
    plan_grid(plan);
    plan_settings(plan->settings);
    plan_animation(plan->animations[2], plan->animation_names[2]);
    memcpy(plan->paths[1], RD_LITERAL("\2\0\1\2\xFD\4"));
    jazz_set_string(plan->event_names[EVENT_GEM], "gem");
    for (size_t i = 0; i < sizeof plan->events[0]; i++) {
        plan->events[EVENT_GEM][i] = (uint8_t)i;
        plan->player_animations[i] = (uint8_t)i;
    }
    memcpy(plan->background, RD_LITERAL("\2\1\5"));
}

static void put_level_trailer(buffer *file, const level_plan *plan) {
    uint8_t tile_set[4] = {0};
    jazz_set_string(tile_set, plan->tile_set);
    put_fill(file, 0, 3);
    put_u8(file, plan->number ^ 210U);
    put_u8(file, plan->world ^ 4U);
    for (unsigned total = 10; total <= 40; total += 10) {
        put_le16(file, total);
    }
    put_bytes(file, tile_set, sizeof tile_set);
    put_text(file, "99");
}

buffer jazz_encode_level(const level_plan *plan) {
    buffer file = {0};
    put_text(&file, "DD\x1A");
    put_until(&file, '.', 39);
    jazz_put_block(&file, plan->grid, sizeof plan->grid);
    jazz_put_flat_block(&file, 0, 256);
    jazz_put_block(&file, plan->masks, sizeof plan->masks);
    jazz_put_block(&file, plan->paths, sizeof plan->paths);
    jazz_put_block(&file, plan->events, sizeof plan->events);
    jazz_put_block(&file, plan->event_names, sizeof plan->event_names);
    jazz_put_block(&file, plan->animations, sizeof plan->animations);
    jazz_put_block(&file, plan->animation_names, sizeof plan->animation_names);
    put_bytes(&file, plan->settings, sizeof plan->settings);
    jazz_put_block(&file, plan->player_animations, sizeof plan->player_animations);
    put_fill(&file, 0, 4);
    jazz_put_flat_block(&file, 0, 640);
    jazz_put_flat_block(&file, 0, 672);
    put_bytes(&file, plan->background, sizeof plan->background);
    jazz_put_flat_block(&file, 0, 32);
    put_level_trailer(&file, plan);
    return file;
}

static uint8_t stage_tile(unsigned x, unsigned y) {
    unsigned ring = (unsigned)rd_min(rd_min(x, 255 - x), rd_min(y, 255 - y)) / 8;
    if (x / 8 == 15 || y / 8 == 16 || ring % 4 == 1) {
        return ART_EARTH;
    }
    return ring % 4 == 3 ? ART_WATER : GREEN_EARTH;
}

void jazz_plan_stage(stage_plan *plan) {
    memset(plan, 0, sizeof *plan);
    plan->tile_set = "bonusy";
    plan_animation(plan->animations[2], plan->animation_names[2]);
    for (size_t i = 0; i < sizeof plan->events[0]; i++) {
        plan->events[EVENT_GEM][i] = (uint8_t)i;
    }
    for (unsigned y = 0; y < 256; y++) {
        for (unsigned x = 0; x < 256; x++) {
            plan->tiles[y][x] = stage_tile(x, y);
        }
        plan->cell_events[y][124] = y % 8 == 0 ? EVENT_GEM : 0;
    }
}

buffer jazz_encode_stage(const stage_plan *plan) {
    uint8_t header[134] = {0};
    jazz_set_string(header + 90, plan->tile_set);
    jazz_set_string(header + 121, "roads.psm");
    uint8_t trailer[198] = {0};
    set_word(trailer + 2, 14500);
    jazz_set_string(trailer + 32 + 9, "CHIME");
    memcpy(trailer + 176, RD_LITERAL("\xFF\xFF\x78\0\x1E\0\x7C\0\x09"));

    buffer file = {0};
    put_bytes(&file, header, sizeof header);
    put_bytes(&file, plan->animations, sizeof plan->animations);
    put_bytes(&file, plan->animation_names, sizeof plan->animation_names);
    jazz_put_block(&file, plan->tiles, sizeof plan->tiles - 1);
    jazz_put_block(&file, plan->events, sizeof plan->events);
    jazz_put_block(&file, plan->cell_events, sizeof plan->cell_events - 1);
    put_bytes(&file, trailer, sizeof trailer);
    return file;
}
