/* Streams a map as Tiled JSON. A layer has too many numbers for a tree, so this writes text. */
#ifndef HOST_ENCODE_TILED_H
#define HOST_ENCODE_TILED_H

#include "protocol/writer.h"

typedef struct tiled_encoder {
    record_writer *out;
    uint32_t width, height, tile_width, tile_height;
    bool has_tilesets;
    uint64_t next_id;    /* the first beyond the tile sets */
    uint32_t highest_id; /* in any cell so far */
    uint64_t blank_at;   /* room for one more tile set, in case the cells need it */
    uint32_t layer_count, object_count;
    bool holds_objects; /* the open layer does */
    uint64_t items;     /* cells or objects in the open layer */
} tiled_encoder;

/* Each is false if it is called out of turn, after a tile layer that is not exactly full, or with
 * a name that is not UTF-8. */
bool tiled_begin(tiled_encoder *map, record_writer *out, const rd_map *shape);
bool tiled_layer(tiled_encoder *map, const char *name, uint32_t flags);
bool tiled_cells(tiled_encoder *map, const uint8_t *cells, size_t size);
bool tiled_object(tiled_encoder *map, const rd_object *object);
bool tiled_end(tiled_encoder *map);

#endif
