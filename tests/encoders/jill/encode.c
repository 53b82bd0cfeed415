#include "encoders/jill/encode.h"

#include "support/rng.h"

void sha_add_tile(sha_set *set, unsigned width, unsigned height, const uint8_t *pixels) {
    put_u8(&set->tiles, width);
    put_u8(&set->tiles, height);
    put_u8(&set->tiles, 0);
    put_bytes(&set->tiles, pixels, width * height);
    set->tile_count++;
}

static void put_set(buffer *file, sha_set *set) {
    put_u8(file, set->tile_count);
    put_le16(file, 1);
    put_fill(file, 0, 6);
    put_u8(file, set->bits);
    put_le16(file, set->flags);
    for (unsigned pixel = 0; set->color_map != NULL && pixel < 1U << set->bits; pixel++) {
        put_u8(file, pixel % 4);
        put_u8(file, pixel % 16);
        put_le16(file, set->color_map[pixel]);
    }
    put_and_free(file, set->tiles);
    put_fill(file, 0, 3);
}

buffer sha_encode(sha_set *sets, size_t count) {
    enum { SIZES_AT = 512, DIRECTORY_SIZE = 768 };
    buffer file = {0};
    put_fill(&file, 0, DIRECTORY_SIZE);
    for (size_t i = 0; i < count; i++) {
        size_t offset = file.size;
        put_set(&file, &sets[i]);
        set_le32(&file, 4 * sets[i].number, offset);
        set_le16(&file, SIZES_AT + 2 * sets[i].number, file.size - offset);
    }
    return file;
}

void dma_add_entry(buffer *table, unsigned code, unsigned set, unsigned tile, unsigned flags,
                   const char *name) {
    enum { OPAQUE = 0x40 };
    put_le16(table, code);
    put_u8(table, tile);
    put_u8(table, set | OPAQUE);
    put_le16(table, flags);
    put_u8(table, strlen(name));
    put_text(table, name);
}

static void put_object(buffer *file, const map_object *object) {
    const int16_t words[10] = {object->x, object->y, 0, 0, object->width, object->height};
    put_u8(file, object->type);
    for (size_t i = 0; i < RD_COUNT(words); i++) {
        put_le16(file, (uint16_t)words[i]);
    }
    put_le16(file, 0);
    put_le32(file, object->text != NULL ? 0x4A2B0004 : 0);
    put_le32(file, 0);
}

static void put_player(buffer *file, const map_plan *map) {
    size_t end = file->size + (map->is_xargon ? 97 : 70);
    put_le16(file, (uint16_t)map->level);
    put_le16(file, 6);
    put_le16(file, (uint16_t)map->item_count);
    for (unsigned slot = 0; slot < 16; slot++) {
        put_le16(file, 10 + slot);
    }
    put_le32(file, map->score);
    put_until(file, 0, end);
}

buffer map_encode(const map_plan *map) {
    buffer file = {0};
    for (size_t i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++) {
        put_le16(&file, map->cells[i % MAP_HEIGHT][i / MAP_HEIGHT]);
    }
    put_le16(&file, map->object_count);
    for (size_t i = 0; i < map->object_count; i++) {
        put_object(&file, &map->objects[i]);
    }
    put_player(&file, map);
    for (size_t i = 0; i < map->object_count; i++) {
        const char *text = map->objects[i].text;
        if (text != NULL) {
            put_le16(&file, strlen(text));
            put_bytes(&file, text, strlen(text) + 1);
        }
    }
    return file;
}

void vcl_add_entry(buffer *file, unsigned number, unsigned rate, const void *bytes, size_t size) {
    enum { SOUND_SIZES = 200, RATES = 300, TEXT_OFFSETS = 400, TEXT_SIZES = 560, HEADER = 640 };
    if (file->size == 0) {
        put_fill(file, 0, HEADER);
    }
    set_le32(file, (rate != 0 ? 0 : TEXT_OFFSETS) + 4 * number, file->size);
    set_le16(file, (rate != 0 ? SOUND_SIZES : TEXT_SIZES) + 2 * number, size);
    if (rate != 0) {
        set_le16(file, RATES + 2 * number, rate);
    }
    put_bytes(file, bytes, size);
}

void mac_add_event(buffer *file, unsigned tick, unsigned mask, const int8_t values[5]) {
    if (tick >= 128) {
        put_u8(file, 128 + tick % 128);
        put_u8(file, tick / 128);
    } else if (file->size > 0) {
        put_u8(file, tick);
    }
    put_u8(file, mask);
    for (unsigned control = 0; control < 5; control++) {
        put_bytes(file, &values[control], mask >> control & 1);
    }
}

static void put_names(buffer *file, const char *const *names, size_t count, size_t room) {
    for (size_t i = 0; i < count; i++) {
        size_t end = file->size + room;
        put_text(file, names[i] != NULL ? names[i] : "");
        put_until(file, 0, end);
    }
}

buffer cfg_encode(const cfg_plan *settings) {
    enum { VGA = 4 };
    buffer file = {0};
    put_names(&file, settings->names, RD_COUNT(settings->names), 10);
    put_fill(&file, 0, 20);
    for (size_t i = 0; i < RD_COUNT(settings->scores); i++) {
        put_le32(&file, settings->scores[i]);
    }
    put_names(&file, settings->saves, RD_COUNT(settings->saves), 12);
    put_le16(&file, 0);
    put_le16(&file, settings->joystick);
    put_fill(&file, 0, 12);
    put_le16(&file, VGA);
    put_le16(&file, settings->music);
    put_le16(&file, settings->sound);
    return file;
}

buffer program_encode(const uint8_t levels[768], size_t offset) {
    buffer file = {0};
    rng random = {offset};
    put_text(&file, "MZ");
    put_until(&file, 0, offset);
    rng_fill(&random, file.data + 2, offset - 2);
    put_bytes(&file, levels, 768);
    return file;
}
