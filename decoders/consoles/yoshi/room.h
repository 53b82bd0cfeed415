/* One room of Yoshi's Island, as its object stream and its sprite stream describe it. */
#ifndef DECODERS_YOSHI_ROOM_H
#define DECODERS_YOSHI_ROOM_H

#include <retrodec/plugin.h>

enum {
    YOSHI_ROOM_WIDTH = 256, /* in tiles */
    YOSHI_ROOM_HEIGHT = 128,
    YOSHI_SLOTS = 0xDE,           /* rooms in the game; higher destinations are mini-games */
    YOSHI_HEADERLESS_SLOT = 0x38, /* the opening scene */
    YOSHI_STREAM_MAX = 64 * 1024,
    YOSHI_HEADER_SIZE = 10,
    YOSHI_HEADER_FIELDS = 15,
    YOSHI_OBJECT_IDS = 256,
    YOSHI_EXTENDED_ID = 0,
    YOSHI_OBJECT_SIZE = 4, /* and one byte more with both a width and a height */
    YOSHI_EXIT_SIZE = 5,
    YOSHI_SPRITE_SIZE = 3,
    YOSHI_TERMINATOR = 0xFF,
};

/* Which sizes an object stores. */
enum { YOSHI_WIDE = 'W', YOSHI_HIGH = 'H', YOSHI_BOTH = 'B', YOSHI_NO_OBJECT = '-' };

/* That letter for each object id, in the unedited game. */
extern const char yoshi_stock_shapes[YOSHI_OBJECT_IDS + 1];

typedef struct yoshi_field {
    const char *name;
    unsigned bits;
} yoshi_field;

extern const yoshi_field yoshi_header_fields[YOSHI_HEADER_FIELDS];

typedef struct yoshi_object {
    uint8_t id, extended_id;
    uint8_t x, y;
    int16_t width, height; /* negative: leftwards or upwards */
} yoshi_object;

typedef struct yoshi_exit {
    uint8_t screen;
    uint8_t destination;
    uint8_t x, y;
    uint8_t entrance; /* for a mini-game, the room to come back to */
} yoshi_exit;

typedef struct yoshi_sprite {
    uint16_t id;
    uint8_t x, y;
} yoshi_sprite;

/* The arrays hold as many records as fit in a stream. */
typedef struct yoshi_room {
    bool has_header, has_objects, has_sprites;
    uint8_t header[YOSHI_HEADER_FIELDS];
    uint32_t object_count, exit_count, sprite_count;
    yoshi_object objects[YOSHI_STREAM_MAX / YOSHI_OBJECT_SIZE];
    yoshi_exit exits[YOSHI_STREAM_MAX / YOSHI_EXIT_SIZE];
    yoshi_sprite sprites[YOSHI_STREAM_MAX / YOSHI_SPRITE_SIZE];
} yoshi_room;

/* Each replaces its part of the room, moves `in` over the stream, and gives the number of bytes
 * that are the stream's own. The whole records before a fault are kept. */
uint64_t yoshi_read_objects(rd_reader *in, const char *shapes, bool has_header, yoshi_room *room);
uint64_t yoshi_read_sprites(rd_reader *in, yoshi_room *room);

/* For a stream that is a file of its own: fails `in` if more than padding is left. */
void yoshi_expect_end(const rd_reader *in);

/* Writes level.json and level.tmj. The folder is empty or ends in a slash. */
void yoshi_save_room(rd_job *job, const yoshi_room *room, const char *folder);

#endif
