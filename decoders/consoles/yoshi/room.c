/* Writes a room twice from one description of its items: as facts, and as a map of rectangles. */
#include "yoshi/room.h"

enum { TILE_SIDE = 16, SCREEN_SIDE = 16, SCREEN_COLUMNS = 16, FIELDS_MAX = 5 };

typedef struct item {
    rd_text name;
    int32_t x, y, width, height;    /* in tiles */
    rd_property fields[FIELDS_MAX]; /* unused ones have no name */
} item;

typedef item describer(const yoshi_room *room, uint32_t index);

typedef struct item_list {
    const char *name, *count_name;
    bool is_present;
    uint32_t count;
    describer *describe;
} item_list;

/* A negative size reaches back from the object's own tile. */
static int32_t first_tile(int32_t place, int32_t size) {
    return size < 0 ? place + size + 1 : place;
}

static int32_t tile_count(int32_t size) {
    return size < 0 ? -size : size;
}

static item describe_object(const yoshi_room *room, uint32_t index) {
    const yoshi_object *object = &room->objects[index];
    item described = {.x = first_tile(object->x, object->width),
                      .y = first_tile(object->y, object->height),
                      .width = tile_count(object->width),
                      .height = tile_count(object->height),
                      .fields = {{"id", object->id}, {"x", object->x}, {"y", object->y}}};
    if (object->id == YOSHI_EXTENDED_ID) {
        described.name = rd_print("00.%02X", object->extended_id);
        described.fields[3] = (rd_property){"extended_id", object->extended_id};
    } else {
        described.name = rd_print("%02X", object->id);
        described.fields[3] = (rd_property){"width", object->width};
        described.fields[4] = (rd_property){"height", object->height};
    }
    return described;
}

static item describe_sprite(const yoshi_room *room, uint32_t index) {
    const yoshi_sprite *sprite = &room->sprites[index];
    return (item){.name = rd_print("%03X", sprite->id),
                  .x = sprite->x,
                  .y = sprite->y,
                  .width = 1,
                  .height = 1,
                  .fields = {{"id", sprite->id}, {"x", sprite->x}, {"y", sprite->y}}};
}

static item describe_exit(const yoshi_room *room, uint32_t index) {
    const yoshi_exit *way = &room->exits[index];
    item described = {.name = rd_print("%02X", way->screen),
                      .x = way->screen % SCREEN_COLUMNS * SCREEN_SIDE,
                      .y = way->screen / SCREEN_COLUMNS * SCREEN_SIDE,
                      .width = SCREEN_SIDE,
                      .height = SCREEN_SIDE,
                      .fields = {{"screen", way->screen}, {"x", way->x}, {"y", way->y}}};
    if (way->destination < YOSHI_SLOTS) {
        described.fields[3] = (rd_property){"level", way->destination};
        described.fields[4] = (rd_property){"entrance", way->entrance};
    } else {
        described.fields[3] = (rd_property){"minigame", way->destination - YOSHI_SLOTS};
        described.fields[4] = (rd_property){"return_level", way->entrance};
    }
    return described;
}

static uint32_t field_count(const item *described) {
    uint32_t count = 0;
    while (count < FIELDS_MAX && described->fields[count].name != NULL) {
        count++;
    }
    return count;
}

static void put_header(rd_node facts, const yoshi_room *room) {
    rd_node header = rd_put_record(facts, "header");
    for (size_t i = 0; i < YOSHI_HEADER_FIELDS; i++) {
        rd_put_number(header, yoshi_header_fields[i].name, room->header[i]);
    }
}

static void put_list(rd_node facts, const yoshi_room *room, const item_list *list) {
    rd_put_number(facts, list->count_name, list->count);
    rd_node records = rd_put_list(facts, list->name);
    for (uint32_t i = 0; i < list->count; i++) {
        item described = list->describe(room, i);
        rd_node record = rd_put_record(records, NULL);
        for (uint32_t field = 0; field < field_count(&described); field++) {
            rd_put_number(record, described.fields[field].name, described.fields[field].value);
        }
    }
}

static void write_layer(rd_job *job, const yoshi_room *room, const item_list *list) {
    rd_layer(job, list->name, RD_LAYER_OBJECTS);
    for (uint32_t i = 0; i < list->count; i++) {
        item described = list->describe(room, i);
        rd_add_object(job, (rd_object){.name = described.name.chars,
                                       .x = described.x * TILE_SIDE,
                                       .y = described.y * TILE_SIDE,
                                       .width = described.width * TILE_SIDE,
                                       .height = described.height * TILE_SIDE,
                                       .properties = described.fields,
                                       .property_count = field_count(&described)});
    }
}

void yoshi_save_room(rd_job *job, const yoshi_room *room, const char *folder) {
    const item_list lists[] = {
        {"objects", "object_count", room->has_objects, room->object_count, describe_object},
        {"sprites", "sprite_count", room->has_sprites, room->sprite_count, describe_sprite},
        {"exits", "exit_count", room->has_objects, room->exit_count, describe_exit},
    };
    const rd_map map = {.width = YOSHI_ROOM_WIDTH,
                        .height = YOSHI_ROOM_HEIGHT,
                        .tile_width = TILE_SIDE,
                        .tile_height = TILE_SIDE};
    rd_node facts = rd_facts(job);
    if (room->has_header) {
        put_header(facts, room);
    }
    rd_begin_map(job, map, "%slevel.tmj", folder);
    for (size_t i = 0; i < RD_COUNT(lists); i++) {
        write_layer(job, room, &lists[i]);
        if (lists[i].is_present) {
            put_list(facts, room, &lists[i]);
        }
    }
    rd_end(job);
    rd_save_facts(facts, "%slevel.json", folder);
}
