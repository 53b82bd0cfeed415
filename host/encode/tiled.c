#include "encode/tiled.h"

#include <inttypes.h>
#include <retrodec/text.h>
#include <stdio.h>

#include "encode/json.h"

enum { CELL_TEXT_MAX = sizeof ",\n4294967295", CELLS_AT_ONCE = 512, POINTS_MAX = 65536 };
enum { TILE_ID_MASK = 0x0FFFFFFF /* the other bits of a cell flip its tile */ };
enum { PLACEHOLDER_TEXT_MAX = 160 };

RD_PRINTF(2) static void print(const tiled_encoder *map, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    writer_data(map->out, text, (size_t)length);
}

/* Tiled drops a cell that no tile set holds, and when it saves a map it closes the gaps between
 * tile sets, which renumbers cells. So the ids that have no sheet get a tile set without pictures.
 * Tiled takes its length from the highest tile that it lists. */
static rd_text placeholder(const tiled_encoder *map, uint64_t end_id) {
    unsigned long long first_id = map->next_id;
    unsigned long long count = end_id - first_id;
    return rd_print("%s\n{\"firstgid\":%llu,\"columns\":0,\"tilecount\":%llu,\"tilewidth\":%u,"
                    "\"tileheight\":%u,\"name\":\"numbers\",\"tiles\":[{\"id\":%llu}]}",
                    map->has_tilesets ? "," : "", first_id, count, map->tile_width,
                    map->tile_height, count - 1);
}

static bool write_tileset(tiled_encoder *map, const rd_tileset *set) {
    if (set->first_id > map->next_id) {
        print(map, "%s", placeholder(map, set->first_id).chars);
        map->has_tilesets = true;
    }
    writer_data(map->out, ",", map->has_tilesets);
    map->has_tilesets = true;
    map->next_id = rd_max(map->next_id, set->first_id + (uint64_t)set->columns * set->rows);
    print(map,
          "\n{\"firstgid\":%u,\"columns\":%u,\"tilecount\":%" PRIu64 ",\"tilewidth\":%u,"
          "\"tileheight\":%u,\"imagewidth\":%" PRIu64 ",\"imageheight\":%" PRIu64
          ",\"margin\":0,\"spacing\":0,\"name\":",
          set->first_id, set->columns, (uint64_t)set->columns * set->rows, map->tile_width,
          map->tile_height, (uint64_t)set->columns * map->tile_width,
          (uint64_t)set->rows * map->tile_height);
    const char *slash = strrchr(set->image, '/');
    bool is_text = json_write_string(map->out, slash != NULL ? slash + 1 : set->image);
    print(map, ",\"image\":");
    is_text = is_text && json_write_string(map->out, set->image);
    print(map, "}");
    return is_text;
}

bool tiled_begin(tiled_encoder *map, record_writer *out, const rd_map *shape) {
    *map = (tiled_encoder){.out = out,
                           .width = shape->width,
                           .height = shape->height,
                           .tile_width = shape->tile_width,
                           .tile_height = shape->tile_height,
                           .next_id = 1};
    print(map,
          "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
          "\"renderorder\":\"right-down\",\"infinite\":false,\n"
          "\"width\":%u,\"height\":%u,\"tilewidth\":%u,\"tileheight\":%u,\n\"tilesets\":[",
          shape->width, shape->height, shape->tile_width, shape->tile_height);
    for (uint32_t i = 0; i < shape->tileset_count; i++) {
        if (!write_tileset(map, &shape->tilesets[i])) {
            return false;
        }
    }
    map->blank_at = out->artifact_size;
    print(map, "%*s],\n\"layers\":[", PLACEHOLDER_TEXT_MAX, "");
    return true;
}

static uint64_t cell_count(const tiled_encoder *map) {
    return (uint64_t)map->width * map->height;
}

static bool close_layer(const tiled_encoder *map) {
    if (map->layer_count == 0) {
        return true;
    }
    print(map, "]}");
    return map->holds_objects || map->items == cell_count(map);
}

bool tiled_layer(tiled_encoder *map, const char *name, uint32_t flags) {
    if (!close_layer(map)) {
        return false;
    }
    writer_data(map->out, ",", map->layer_count > 0);
    map->layer_count++;
    map->holds_objects = (flags & RD_LAYER_OBJECTS) != 0;
    map->items = 0;
    print(map,
          "\n{\"id\":%u,\"x\":0,\"y\":0,\"opacity\":1,\"visible\":%s,\"name\":", map->layer_count,
          flags & RD_LAYER_HIDDEN ? "false" : "true");
    bool is_text = json_write_string(map->out, name);
    if (map->holds_objects) {
        print(map, ",\"type\":\"objectgroup\",\"draworder\":\"index\",\"objects\":[");
    } else {
        print(map, ",\"type\":\"tilelayer\",\"width\":%u,\"height\":%u,\"data\":[", map->width,
              map->height);
    }
    return is_text;
}

static char *put_decimal(char *text, uint32_t value) {
    size_t length = 1;
    for (uint32_t rest = value; rest >= 10; rest /= 10) {
        length++;
    }
    for (size_t i = length; i > 0; i--) {
        text[i - 1] = (char)('0' + value % 10);
        value /= 10;
    }
    return text + length;
}

/* One row of the map makes one line of text. */
static void write_cells(tiled_encoder *map, const uint8_t *cells, size_t count) {
    char text[CELLS_AT_ONCE * CELL_TEXT_MAX];
    char *end = text;
    uint32_t column = (uint32_t)(map->items % map->width);
    uint32_t highest_id = map->highest_id;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = 0;
        memcpy(&cell, cells + i * sizeof cell, sizeof cell);
        highest_id = (uint32_t)rd_max(highest_id, cell & TILE_ID_MASK);
        *end = ',';
        end += map->items + i > 0;
        *end = '\n';
        end += column == 0;
        end = put_decimal(end, cell);
        column = column + 1 == map->width ? 0 : column + 1;
    }
    map->highest_id = highest_id;
    map->items += count;
    writer_data(map->out, text, (size_t)(end - text));
}

bool tiled_cells(tiled_encoder *map, const uint8_t *cells, size_t size) {
    size_t count = size / sizeof(uint32_t);
    if (map->layer_count == 0 || map->holds_objects || size % sizeof(uint32_t) != 0 ||
        count > cell_count(map) - map->items) {
        return false;
    }
    for (size_t done = 0; done < count; done += CELLS_AT_ONCE) {
        write_cells(map, cells + done * sizeof(uint32_t),
                    (size_t)rd_min(CELLS_AT_ONCE, count - done));
    }
    return true;
}

/* A level may have a hundred thousand of these, which is too many for printf. */
static inline void write_number(const tiled_encoder *map, const char *before, size_t size,
                                int64_t value) {
    char text[sizeof "-9223372036854775808"];
    char *start = text + sizeof text;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0) {
        *--start = '-';
    }
    writer_data(map->out, before, size);
    writer_data(map->out, start, (size_t)(text + sizeof text - start));
}

static bool write_property(const tiled_encoder *map, const rd_property *property) {
    write_number(map, RD_LITERAL("{\"type\":\"int\",\"value\":"), property->value);
    writer_data(map->out, RD_LITERAL(",\"name\":"));
    bool is_text = json_write_string(map->out, property->name);
    writer_data(map->out, RD_LITERAL("}"));
    return is_text;
}

static bool has_outline(const rd_object *object) {
    if (object->outline == RD_POLYLINE) {
        return object->point_count >= 2 && object->point_count <= POINTS_MAX;
    }
    return object->outline == RD_RECTANGLE || object->outline == RD_POINT;
}

static void write_outline(const tiled_encoder *map, const rd_object *object) {
    if (object->outline == RD_POINT) {
        writer_data(map->out, RD_LITERAL(",\"point\":true"));
    } else if (object->outline == RD_POLYLINE) {
        writer_data(map->out, RD_LITERAL(",\"polyline\":["));
        for (uint32_t i = 0; i < object->point_count; i++) {
            const rd_point *point = &object->points[i];
            writer_data(map->out, ",", i > 0);
            write_number(map, RD_LITERAL("{\"x\":"), point->x);
            write_number(map, RD_LITERAL(",\"y\":"), point->y);
            writer_data(map->out, RD_LITERAL("}"));
        }
        writer_data(map->out, RD_LITERAL("]"));
    }
}

bool tiled_object(tiled_encoder *map, const rd_object *object) {
    if (!map->holds_objects || !has_outline(object)) {
        return false;
    }
    writer_data(map->out, ",", map->items++ > 0);
    write_number(map, RD_LITERAL("\n{\"id\":"), ++map->object_count);
    write_number(map, RD_LITERAL(",\"x\":"), object->x);
    write_number(map, RD_LITERAL(",\"y\":"), object->y);
    write_number(map, RD_LITERAL(",\"width\":"), object->width);
    write_number(map, RD_LITERAL(",\"height\":"), object->height);
    writer_data(map->out, RD_LITERAL(",\"rotation\":0,\"visible\":true,\"type\":\"\",\"name\":"));
    bool is_text = json_write_string(map->out, object->name != NULL ? object->name : "");
    write_outline(map, object);
    writer_data(map->out, RD_LITERAL(",\"properties\":["));
    for (uint32_t i = 0; i < object->property_count && is_text; i++) {
        writer_data(map->out, ",", i > 0);
        is_text = write_property(map, &object->properties[i]);
    }
    writer_data(map->out, RD_LITERAL("]}"));
    return is_text;
}

bool tiled_end(tiled_encoder *map) {
    bool is_whole = close_layer(map);
    print(map, "],\n\"nextlayerid\":%u,\"nextobjectid\":%u}\n", map->layer_count + 1,
          map->object_count + 1);
    if (map->highest_id >= map->next_id) {
        rd_text last = placeholder(map, map->highest_id + 1);
        writer_patch(map->out, map->blank_at, last.chars, last.length);
    }
    return is_whole;
}
