#include "jazz/scene.h"

#include "jazz/block.h"
#include "jazz/screen.h"

enum { PAGE_COUNT = 23, PAGE_TABLE = 25, OFFSET_SIZE = 4 };
enum { STILL_WIDTH = 0, STILL_HEIGHT = 2, STILL_PIXELS = 4 };

bool jazz_head_has_scene_signature(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(JAZZ_SCENE_SIGNATURE));
}

bool jazz_head_has_page_table(const rd_glimpse *file) {
    if (file->head_size < PAGE_TABLE + OFFSET_SIZE) {
        return false;
    }
    uint32_t page_count = rd_le16(file->head + PAGE_COUNT);
    return rd_le32(file->head + PAGE_TABLE) == PAGE_TABLE + OFFSET_SIZE * page_count;
}

static bool save_still(const rd_reader *place, rd_span still, const rd_palette *palette,
                       const char *name) {
    if (still.size < STILL_PIXELS) {
        return rd_fail(place, RD_CORRUPT, "a picture is too short to hold its own size");
    }
    uint32_t width = rd_le16(still.data + STILL_WIDTH);
    uint32_t height = rd_le16(still.data + STILL_HEIGHT);
    size_t pixel_count = still.size - STILL_PIXELS;
    if (width * height != pixel_count) {
        return rd_fail(place, RD_CORRUPT, "a picture of %u by %u holds %u pixels", width, height,
                       (unsigned)pixel_count);
    }
    if (pixel_count > 0 && palette != NULL) {
        rd_save_picture(place->job, jazz_picture(width, height, palette), still.data + STILL_PIXELS,
                        "%s", name);
    }
    return pixel_count > 0;
}

bool jazz_read_still(rd_reader *in, size_t length, const rd_palette *palette, const char *folder,
                     uint32_t number) {
    rd_reader start = *in;
    uint8_t *still = rd_allocate(in->job, length);
    bool is_picture = still != NULL && jazz_read_block(in, still, length) &&
                      save_still(&start, (rd_span){still, length}, palette,
                                 rd_print("%s/%03u.png", folder, number).chars);
    rd_release(in->job, still);
    return is_picture;
}
