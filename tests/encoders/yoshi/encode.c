#include "encoders/yoshi/encode.h"

#include "support/art.h"

enum { LANDSCAPE_HEIGHT = 24, LANDSCAPE_TOP = YOSHI_ROOM_HEIGHT - LANDSCAPE_HEIGHT };

void yoshi_put_header(buffer *out, const uint8_t fields[YOSHI_HEADER_FIELDS]) {
    bit_writer bits = {.out = out};
    for (size_t i = 0; i < YOSHI_HEADER_FIELDS; i++) {
        put_bits(&bits, fields[i], yoshi_header_fields[i].bits);
    }
}

static void put_size(buffer *out, int size) {
    put_u8(out, (uint8_t)(size > 0 ? size - 1 : size + 1));
}

void yoshi_put_object(buffer *out, yoshi_object object) {
    put_u8(out, object.id);
    put_u8(out, object.y / 16U * 16 + object.x / 16U);
    put_u8(out, object.y % 16U * 16 + object.x % 16U);
    if (object.id == YOSHI_EXTENDED_ID) {
        put_u8(out, object.extended_id);
        return;
    }
    if (yoshi_stock_shapes[object.id] != YOSHI_HIGH) {
        put_size(out, object.width);
    }
    if (yoshi_stock_shapes[object.id] != YOSHI_WIDE) {
        put_size(out, object.height);
    }
}

void yoshi_put_exit(buffer *out, yoshi_exit way) {
    put_bytes(out, (const uint8_t[]){way.screen, way.destination, way.x, way.y, way.entrance},
              YOSHI_EXIT_SIZE);
}

void yoshi_put_sprite(buffer *out, yoshi_sprite sprite) {
    put_le16(out, sprite.id + sprite.y * 512U);
    put_u8(out, sprite.x);
}

static void put_column(buffer *out, unsigned x) {
    enum { GROUND = 0x01, PILLAR = 0x02, LEDGE = 0x0D, GEM = 0x30 };
    for (unsigned y = 0; y < LANDSCAPE_HEIGHT; y++) {
        yoshi_object object = {.x = (uint8_t)x, .y = (uint8_t)(LANDSCAPE_TOP + y), .width = 2};
        unsigned tile = art_level(x, y, LANDSCAPE_HEIGHT);
        if (tile == ART_GRASS) {
            object.id = x % 16 == 14 ? PILLAR : GROUND;
            object.height = (int16_t)(LANDSCAPE_HEIGHT - y);
        } else if (tile == ART_BRICK) {
            object.id = LEDGE;
            object.width = -2;
        } else if (tile == ART_GEM) {
            object.extended_id = GEM;
        } else {
            continue;
        }
        yoshi_put_object(out, object);
    }
}

buffer yoshi_landscape_objects(unsigned columns, bool has_header) {
    static const uint8_t header[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 1};
    buffer out = {0};
    if (has_header) {
        yoshi_put_header(&out, header);
    }
    for (unsigned x = 2; x < columns; x += 2) {
        put_column(&out, x);
    }
    put_u8(&out, YOSHI_TERMINATOR);
    yoshi_put_exit(&out, (yoshi_exit){.screen = 0x70, .destination = YOSHI_SLOTS + 2, .y = 118});
    yoshi_put_exit(&out, (yoshi_exit){0x73, .destination = 1, .x = 2, .y = 118, .entrance = 4});
    put_u8(&out, YOSHI_TERMINATOR);
    return out;
}

buffer yoshi_landscape_sprites(unsigned columns) {
    buffer out = {0};
    for (unsigned x = 3; x < columns; x += 9) {
        yoshi_put_sprite(&out, (yoshi_sprite){(uint16_t)(x * 37 % 500), (uint8_t)x,
                                              (uint8_t)(LANDSCAPE_TOP + 12 + x % 3)});
    }
    put_fill(&out, YOSHI_TERMINATOR, 2);
    return out;
}

void yoshi_set_pointer(buffer *image, size_t pointer_table, unsigned slot, unsigned pointer,
                       uint32_t address) {
    size_t at = pointer_table + slot * YOSHI_SLOT_SIZE + pointer * YOSHI_POINTER_SIZE;
    set_le16(image, at, address);
    image->data[at + 2] = (uint8_t)(address >> 16);
}

/* Even slots get addresses in half banks and odd ones in whole banks. */
void yoshi_place_stream(buffer *image, size_t pointer_table, unsigned slot, unsigned pointer,
                        size_t offset, buffer stream) {
    size_t address =
        slot % 2 == 0 ? offset / 0x8000 << 16 | 0x8000 | offset % 0x8000 : 0x400000 + offset;
    yoshi_set_pointer(image, pointer_table, slot, pointer, (uint32_t)address);
    memcpy(image->data + offset, stream.data, stream.size);
    buffer_free(&stream);
}

static void set_header(buffer *image, const yoshi_image_plan *plan) {
    enum { CHIPS_AT = 0x7FD6, REGION_AT = 0x7FD9, REVISION_AT = 0x7FDB, SUPER_FX = 0x15 };
    const char *title = plan->title != NULL ? plan->title : "YOSHI'S ISLAND";
    memset(image->data + YOSHI_TITLE_AT, ' ', YOSHI_TITLE_SIZE);
    for (size_t i = 0; title[i] != '\0'; i++) {
        image->data[YOSHI_TITLE_AT + i] = (uint8_t)title[i];
    }
    image->data[CHIPS_AT] = SUPER_FX;
    image->data[REGION_AT] = plan->region;
    image->data[REVISION_AT] = plan->revision;
}

static void set_entrance_tables(buffer *image, size_t pointer_table) {
    static const uint16_t start[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 0, 0xD8, 0xDC};
    for (size_t i = 0; i < RD_COUNT(start); i++) {
        set_le16(image, pointer_table - 0x3DC + 2 * i, start[i]);
    }
}

buffer yoshi_encode_image(yoshi_image_plan plan) {
    enum { COLUMNS = 4, ROOM_SPACING = 80, SPRITES_WITHIN_ROOM = 64 };
    size_t table_end = plan.pointer_table + YOSHI_SLOTS * YOSHI_SLOT_SIZE;
    size_t smallest = rd_max(YOSHI_SMALLEST_IMAGE, rd_groups(table_end, RD_KIB) * RD_KIB);
    buffer image = {0};
    put_fill(&image, 0, rd_max(plan.size, smallest));
    set_header(&image, &plan);
    set_entrance_tables(&image, plan.pointer_table);
    for (unsigned slot = 0; slot < plan.slots; slot++) {
        size_t offset = YOSHI_FIRST_STREAM_AT + slot * ROOM_SPACING;
        yoshi_place_stream(&image, plan.pointer_table, slot, 0, offset,
                           yoshi_landscape_objects(COLUMNS, slot != YOSHI_HEADERLESS_SLOT));
        yoshi_place_stream(&image, plan.pointer_table, slot, 1, offset + SPRITES_WITHIN_ROOM,
                           yoshi_landscape_sprites(COLUMNS));
    }
    return image;
}

void yoshi_set_shapes(buffer *image, uint8_t id, char shape) {
    static const char letters[] = "WHB-";
    enum { OTHER_BITS = 0xFC };
    put_until(image, 0, YOSHI_SHAPES_AT + YOSHI_OBJECT_IDS);
    for (size_t i = 0; i < YOSHI_OBJECT_IDS; i++) {
        const char *letter = strchr(letters, i == id ? shape : yoshi_stock_shapes[i]);
        image->data[YOSHI_SHAPES_AT + i] = (uint8_t)(OTHER_BITS | (letter - letters));
    }
}

buffer yoshi_with_copier_header(buffer image) {
    buffer out = {0};
    put_le16(&out, image.size / (8 * RD_KIB));
    put_until(&out, 0, 512);
    put_and_free(&out, image);
    return out;
}
