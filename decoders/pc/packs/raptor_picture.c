#include "packs/raptor_picture.h"

enum { WIDTH_AT = 12, HEIGHT_AT = 16, HEADER_SIZE = 20, SPRITE = 0, BLOCK = 1 };
enum { RUN_Y_AT = 4, RUN_OFFSET_AT = 8, RUN_COUNT_AT = 12, RUN_PIXELS_AT = 16 };

/* A run also has its offset on the screen, which serves only to mark the end. */
static bool draw_runs(const uint8_t *run, size_t left, raptor_picture *picture) {
    memset(picture->pixels, 0, (size_t)picture->width * picture->height);
    while (left >= RUN_PIXELS_AT) {
        if (rd_le32(run + RUN_OFFSET_AT) == UINT32_MAX) {
            return true;
        }
        uint32_t x = rd_le32(run);
        uint32_t y = rd_le32(run + RUN_Y_AT);
        uint32_t count = rd_le32(run + RUN_COUNT_AT);
        left -= RUN_PIXELS_AT;
        if (count > left || y >= picture->height || (uint64_t)x + count > picture->width) {
            return false;
        }
        memcpy(picture->pixels + (size_t)y * picture->width + x, run + RUN_PIXELS_AT, count);
        run += RUN_PIXELS_AT + count;
        left -= count;
    }
    return false;
}

bool packs_draw_raptor_picture(rd_span entry, raptor_picture *picture) {
    if (entry.size < HEADER_SIZE) {
        return false;
    }
    uint32_t kind = rd_le32(entry.data);
    picture->is_sprite = kind == SPRITE;
    picture->width = rd_le32(entry.data + WIDTH_AT);
    picture->height = rd_le32(entry.data + HEIGHT_AT);
    if (picture->width == 0 || picture->width > RAPTOR_WIDTH_MAX || picture->height == 0 ||
        picture->height > RAPTOR_HEIGHT_MAX) {
        return false;
    }
    size_t left = entry.size - HEADER_SIZE;
    if (kind == BLOCK && left == (size_t)picture->width * picture->height) {
        memcpy(picture->pixels, entry.data + HEADER_SIZE, left);
        return true;
    }
    return kind == SPRITE && draw_runs(entry.data + HEADER_SIZE, left, picture);
}
