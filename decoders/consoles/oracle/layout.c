#include "oracle/layout.h"

#include "shared/grid.h"

/* Copies the next bytes, with zeros for those that the file lacks. The reader stays put. */
static const uint8_t *peek_padded(const rd_reader *in, uint8_t *padded, size_t size) {
    rd_span next = rd_window(in, size);
    size_t present = (size_t)rd_min(next.size, size);
    memcpy(padded, next.data, present);
    memset(padded + present, 0, size - present);
    return padded;
}

static oracle_usage unpack_large(const uint8_t *stream, const rd_reader *dictionary,
                                 uint8_t *tiles) {
    uint8_t padded[ORACLE_DICTIONARY_SPAN];
    rd_span held = rd_window(dictionary, sizeof padded);
    const uint8_t *bytes =
        held.size >= sizeof padded ? held.data : peek_padded(dictionary, padded, sizeof padded);
    return oracle_unpack(ORACLE_DICTIONARY, stream, bytes, tiles);
}

bool oracle_read_layout(rd_reader *in, oracle_mode mode, const rd_reader *dictionary,
                        oracle_layout *layout) {
    uint8_t stream[ORACLE_STREAM_SPAN];
    peek_padded(in, stream, sizeof stream);
    bool is_large = mode == ORACLE_DICTIONARY;
    layout->shape = is_large ? ORACLE_LARGE_ROOM : ORACLE_SMALL_ROOM;
    oracle_usage used = is_large ? unpack_large(stream, dictionary, layout->tiles)
                                 : oracle_unpack(mode, stream, NULL, layout->tiles);
    if (used.stream > rd_left(in)) {
        rd_skip(in, rd_left(in));
        return rd_fail(in, RD_TRUNCATED, "the file ends before the room is complete");
    }
    if (is_large && used.dictionary > rd_left(dictionary)) {
        return rd_fail(in, RD_CORRUPT, "the room needs %u bytes of a dictionary that has only %u",
                       (unsigned)used.dictionary, (unsigned)rd_left(dictionary));
    }
    return rd_consume(in, used.stream);
}

static uint32_t layout_cell(const void *layout, uint32_t x, uint32_t y) {
    return oracle_layout_at(layout, x, y) + 1U;
}

void oracle_save_layout(rd_job *job, const oracle_layout *layout, const rd_tileset *tileset) {
    rd_save_data(job, layout->tiles, layout->shape.stride * layout->shape.height, "room.bin");
    rd_map map = {.width = layout->shape.width,
                  .height = layout->shape.height,
                  .tile_width = ORACLE_METATILE_SIDE,
                  .tile_height = ORACLE_METATILE_SIDE,
                  .tileset_count = tileset != NULL,
                  .tilesets = tileset};
    rd_begin_map(job, map, "room.tmj");
    map_write_layers(job, &map, &(map_layer){.name = "tiles", .cell = layout_cell}, 1, layout);
    rd_end(job);
}
