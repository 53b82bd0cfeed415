#include "jazz/album.h"

#include "jazz/screen.h"
#include "shared/padding.h"
#include "shared/planes.h"

/* This many records that each obey their equations do not come about by chance. */
enum { CONVINCING_PICTURES = 8 };

static uint64_t area_of(jazz_shape shape) {
    return (uint64_t)shape.columns * (shape.rows + shape.spare_rows);
}

static uint32_t pixels_per_column(jazz_shape shape) {
    return shape.coding == JAZZ_PLAIN ? 1 : JAZZ_GROUP;
}

static uint64_t stored_size(jazz_shape shape) {
    if (shape.coding == JAZZ_MASKED) {
        return area_of(shape) + JAZZ_GROUP * shape.shown_groups;
    }
    return area_of(shape) * pixels_per_column(shape);
}

bool jazz_check_area(const rd_reader *record, jazz_shape shape, uint32_t area) {
    if (area != area_of(shape)) {
        return rd_fail(record, RD_CORRUPT, "a picture of %u by %u states an area of %u",
                       shape.columns, shape.rows + shape.spare_rows, area);
    }
    return rd_ok(record);
}

static uint32_t count_shown(const uint8_t *masks, size_t groups) {
    uint32_t count = 0;
    for (size_t i = 0; i < groups; i++) {
        count += masks[i] != 0;
    }
    return count;
}

static void unmask(uint8_t *pixels, const uint8_t *masks, jazz_shape shape, uint8_t key) {
    size_t groups = (size_t)area_of(shape);
    const uint8_t *planes = masks + groups;
    for (size_t group = 0; group < groups; group++) {
        for (size_t plane = 0; plane < JAZZ_GROUP; plane++) {
            *pixels++ = masks[group] >> plane & 1 ? planes[plane * shape.shown_groups] : key;
        }
        planes += masks[group] != 0;
    }
}

/* The pixels by rows, in the arena if they had to be rearranged. NULL on failure. */
static const uint8_t *arrange(const rd_reader *place, const uint8_t *stored, jazz_shape shape,
                              uint8_t key) {
    size_t groups = (size_t)area_of(shape);
    if (shape.coding == JAZZ_PLAIN) {
        return stored;
    }
    if (shape.coding == JAZZ_MASKED && count_shown(stored, groups) != shape.shown_groups) {
        rd_fail(place, RD_CORRUPT, "a sprite's mask shows %u groups of pixels, but %u are stored",
                count_shown(stored, groups), shape.shown_groups);
        return NULL;
    }
    uint8_t *pixels = rd_allocate(place->job, JAZZ_GROUP * groups);
    if (pixels == NULL) {
        return NULL;
    }
    if (shape.coding == JAZZ_MASKED) {
        unmask(pixels, stored, shape, key);
    } else {
        merge_byte_planes(pixels, stored, groups, groups);
    }
    return pixels;
}

void jazz_add_picture(rd_reader *in, jazz_album *album, jazz_shape shape, const char *folder,
                      uint32_t slot) {
    bool has_pixels = shape.columns > 0 && shape.rows > 0;
    album->has_more_than_dots |= has_pixels && shape.columns + shape.rows > 2;
    if (!has_pixels || album->palette == NULL) {
        album->picture_count += rd_skip(in, stored_size(shape)) && has_pixels;
        return;
    }
    rd_reader start = *in;
    uint8_t *stored = rd_load(in, stored_size(shape));
    const uint8_t *pixels = stored != NULL ? arrange(&start, stored, shape, album->key) : NULL;
    if (pixels != NULL) {
        uint32_t width = shape.columns * pixels_per_column(shape);
        rd_save_picture(in->job, jazz_picture(width, shape.rows, album->palette), pixels,
                        "%s/%03u.png", folder, slot);
        album->picture_count++;
    }
    rd_release(in->job, stored);
}

void jazz_add_glyph(rd_reader *in, jazz_album *album, uint32_t units_per_group, uint32_t slot) {
    rd_reader record = *in;
    jazz_shape shape = {.coding = JAZZ_PLANAR};
    shape.columns = (uint32_t)rd_groups(rd_u16le(in), units_per_group);
    shape.rows = rd_u16le(in);
    jazz_check_area(&record, shape, rd_u16le(in));
    if (rd_u16le(in) != 0) {
        rd_fail(&record, RD_CORRUPT, "the header of glyph %u does not end in zero", slot);
    }
    jazz_add_picture(in, album, shape, "glyphs", slot);
}

static bool is_slot_count(uint32_t count) {
    return count >= 1 && count <= JAZZ_SLOTS_MAX;
}

uint32_t jazz_read_slot_count(rd_reader *in) {
    rd_reader start = *in;
    uint32_t count = rd_u16le(in);
    if (!is_slot_count(count)) {
        rd_fail(&start, RD_CORRUPT, "it claims %u slots, where 1 to %d are possible", count,
                JAZZ_SLOTS_MAX);
        return 0;
    }
    return count;
}

bool jazz_head_has_slot_count(const rd_glimpse *file) {
    return file->head_size >= sizeof(uint16_t) && is_slot_count(rd_le16(file->head));
}

void jazz_check_last_slot(const rd_reader *in) {
    if (!only_padding_left(in)) {
        rd_fail(in, RD_CORRUPT, "%llu more bytes follow the last slot",
                (unsigned long long)rd_left(in));
    }
}

bool jazz_album_convinces(const jazz_album *album, const rd_reader *in, bool has_usual_name) {
    bool has_picture = album->picture_count > 0 && (has_usual_name || album->has_more_than_dots);
    int signs = rd_ok(in) + has_usual_name + has_picture;
    return signs >= 2 || album->picture_count >= CONVINCING_PICTURES;
}
