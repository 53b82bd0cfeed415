/* Reads the two streams of a room. */
#include "shared/bits.h"
#include "shared/padding.h"
#include "yoshi/room.h"

enum {
    BG1_TILESET_FIELD = 1,
    UNSIGNED_WIDTH_TILESET = 2,
    FIRST_NEGATIVE_SIZE = 0x80,
    SCREEN_COUNT = 0x80,
};

const char yoshi_stock_shapes[] = "-BHHBBBBBBHHHWHH"  /* 00 is the extended object */
                                  "BBBWBWBBBBWHHWWB"  /* 10 */
                                  "BBHHBHHBBBBHHHHH"  /* 20 */
                                  "HHBBWBHWBBBBHWHH"  /* 30 */
                                  "HWHHBBBBBHHHHHBB"  /* 40 */
                                  "HWBWBBBWBBBBBBBB"  /* 50 */
                                  "BBBWWWBBBBWBBHBH"  /* 60 */
                                  "WWWHHHHHBWBBWWWB"  /* 70 */
                                  "WWBWWBBBBBBBWHWB"  /* 80 */
                                  "BHHHBBBBBHHHHBWW"  /* 90 */
                                  "BBBBBHWBBHHHWWHW"  /* A0 */
                                  "BWWWWWWWWWWWHHHH"  /* B0 */
                                  "WWWWWHWWHWBBBBWW"  /* C0 */
                                  "WHWBHHWWWWBBBBHW"  /* D0 */
                                  "HBHBBBBBBBBBBBBB"  /* E0 */
                                  "BBBBHBB---------"; /* F0 */

const yoshi_field yoshi_header_fields[] = {
    {"background_color", 5}, {"bg1_tileset", 4}, {"bg1_palette", 5},       {"bg2_tileset", 5},
    {"bg2_palette", 6},      {"bg3_tileset", 6}, {"bg3_palette", 6},       {"sprite_tileset", 7},
    {"sprite_palette", 4},   {"level_mode", 5},  {"animation_tileset", 6}, {"animation_palette", 5},
    {"bg_scrolling", 5},     {"music", 4},       {"item_memory", 2},
};

/* This bound is what keeps a room's arrays from overflowing. */
static rd_reader open_stream(const rd_reader *in) {
    return rd_slice(in, rd_tell(in), rd_min(rd_left(in), YOSHI_STREAM_MAX));
}

/* The next byte, or 0 at the end. */
static uint8_t peek(rd_reader in) {
    return rd_more(&in) ? rd_u8(&in) : 0;
}

static const uint8_t *next_record(rd_reader *in, size_t size, const char *list) {
    if (size <= rd_left(in)) {
        return rd_borrow(in, size);
    }
    if (rd_size(in) < YOSHI_STREAM_MAX) {
        rd_fail(in, RD_TRUNCATED, "the file ends in the list of %s", list);
    } else {
        rd_fail(in, RD_CORRUPT, "the list of %s has no end within 64 KiB", list);
    }
    return NULL;
}

static bool read_header(rd_reader *in, yoshi_room *room) {
    if (rd_left(in) < YOSHI_HEADER_SIZE) {
        return rd_fail(in, RD_TRUNCATED, "the file ends in the level's header");
    }
    bit_reader bits = {.in = in};
    for (size_t i = 0; i < YOSHI_HEADER_FIELDS; i++) {
        room->header[i] = (uint8_t)bits_read(&bits, yoshi_header_fields[i].bits);
    }
    return rd_ok(in);
}

/* A size counts the object's own tile, so there is no 0 and no -1. */
static int16_t signed_size(uint8_t stored) {
    return (int16_t)(stored < FIRST_NEGATIVE_SIZE ? stored + 1 : stored - 257);
}

static int16_t width_in(const yoshi_room *room, uint8_t stored) {
    if (room->has_header && room->header[BG1_TILESET_FIELD] == UNSIGNED_WIDTH_TILESET) {
        return (int16_t)(stored + 1);
    }
    return signed_size(stored);
}

static yoshi_object parse_object(const uint8_t *record, char shape, const yoshi_room *room) {
    uint8_t screen = record[1];
    uint8_t place = record[2];
    yoshi_object object = {.id = record[0],
                           .x = (uint8_t)(screen << 4 | (place & 0x0F)),
                           .y = (uint8_t)((screen & 0xF0) | place >> 4),
                           .width = 1,
                           .height = 1};
    const uint8_t *rest = record + 3;
    if (object.id == YOSHI_EXTENDED_ID) {
        object.extended_id = *rest;
        return object;
    }
    if (shape != YOSHI_HIGH) {
        object.width = width_in(room, *rest++);
    }
    if (shape != YOSHI_WIDE) {
        object.height = signed_size(*rest);
    }
    return object;
}

/* False at the end of the list. */
static bool read_object(rd_reader *in, const char *shapes, yoshi_room *room) {
    uint8_t id = peek(*in);
    if (id == YOSHI_TERMINATOR) {
        rd_skip(in, 1);
        return false;
    }
    bool is_sized = id != YOSHI_EXTENDED_ID;
    if (is_sized && shapes[id] == YOSHI_NO_OBJECT) {
        return rd_fail(in, RD_CORRUPT, "the game has no object %02X", id);
    }
    bool is_long = is_sized && shapes[id] == YOSHI_BOTH;
    const uint8_t *record = next_record(in, YOSHI_OBJECT_SIZE + (size_t)is_long, "objects");
    if (record != NULL) {
        room->objects[room->object_count++] = parse_object(record, shapes[id], room);
    }
    return record != NULL;
}

/* The game ends the list at any number that is no screen. Room 7D counts on that: it has no
 * terminator, and is ended by the first byte of the next room, or here by the end of its file. */
static uint64_t read_exits(rd_reader *in, yoshi_room *room) {
    if (only_padding_left(in)) {
        return rd_tell(in);
    }
    while (peek(*in) < SCREEN_COUNT) {
        const uint8_t *record = next_record(in, YOSHI_EXIT_SIZE, "exits");
        if (record == NULL) {
            return rd_tell(in);
        }
        room->exits[room->exit_count++] =
            (yoshi_exit){record[0], record[1], record[2], record[3], record[4]};
    }
    uint64_t end = rd_tell(in);
    return rd_u8(in) == YOSHI_TERMINATOR ? end + 1 : end;
}

uint64_t yoshi_read_objects(rd_reader *in, const char *shapes, bool has_header, yoshi_room *room) {
    rd_reader stream = open_stream(in);
    room->object_count = room->exit_count = 0;
    room->has_header = has_header;
    room->has_objects = !has_header || read_header(&stream, room);
    while (rd_ok(&stream) && read_object(&stream, shapes, room)) {
    }
    uint64_t size = rd_ok(&stream) ? read_exits(&stream, room) : rd_tell(&stream);
    rd_skip(in, rd_tell(&stream));
    return size;
}

uint64_t yoshi_read_sprites(rd_reader *in, yoshi_room *room) {
    rd_reader stream = open_stream(in);
    room->sprite_count = 0;
    room->has_sprites = true;
    while (!rd_accept(&stream, RD_LITERAL("\xFF\xFF"))) {
        const uint8_t *record = next_record(&stream, YOSHI_SPRITE_SIZE, "sprites");
        if (record == NULL) {
            break;
        }
        room->sprites[room->sprite_count++] =
            (yoshi_sprite){.id = rd_le16(record) & 0x1FF, .y = record[1] >> 1, .x = record[2]};
    }
    rd_skip(in, rd_tell(&stream));
    return rd_tell(&stream);
}

void yoshi_expect_end(const rd_reader *in) {
    if (!only_padding_left(in)) {
        rd_fail(in, RD_CORRUPT, "the file goes on after its last list has ended");
    }
}
