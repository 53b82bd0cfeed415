/* ROADS.LZS: a table of offsets and unpacked sizes, then each road's settings, colours and cells.
 */
#include "shared/palette.h"
#include "skyroads/lzs.h"
#include "skyroads/road.h"

enum { ENTRY_OFFSET = 0, ENTRY_UNPACKED_SIZE = 2, ENTRY_SIZE = 4, ROADS_MAX = 256 };

enum {
    GRAVITY_OFFSET = 0,
    FUEL_OFFSET = 2,
    OXYGEN_OFFSET = 4,
    LEVELS_OFFSET = 6,
    LEVELS_SIZE = 3 * ROAD_COLORS,
    HEADER_SIZE = LEVELS_OFFSET + LEVELS_SIZE,
};

/* The first road follows the table, so its offset is the table's size. */
static bool is_table_size(size_t size) {
    return size > 0 && size % ENTRY_SIZE == 0 && size <= ROADS_MAX * ENTRY_SIZE;
}

static bool is_whole_rows(size_t size) {
    return size > 0 && size % ROAD_ROW_SIZE == 0;
}

/* A table of one road could as well be the width and height of a picture. */
static bool has_valid_table(const rd_glimpse *file, size_t table_size) {
    if (table_size == ENTRY_SIZE || file->head_size < table_size + HEADER_SIZE) {
        return false;
    }
    size_t earliest = 0;
    for (const uint8_t *entry = file->head; entry < file->head + table_size; entry += ENTRY_SIZE) {
        size_t offset = rd_le16(entry + ENTRY_OFFSET);
        if (offset < earliest || offset >= file->size ||
            !is_whole_rows(rd_le16(entry + ENTRY_UNPACKED_SIZE))) {
            return false;
        }
        earliest = offset + HEADER_SIZE + LZS_HEADER_SIZE + 1;
    }
    return vga_levels_valid(file->head + table_size + LEVELS_OFFSET, LEVELS_SIZE);
}

/* Under its own name the file may be cut short or damaged. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < ENTRY_SIZE || !is_table_size(rd_le16(file->head))) {
        return RD_NO;
    }
    if (has_valid_table(file, rd_le16(file->head))) {
        return RD_BY_STRUCTURE;
    }
    return rd_name_matches(file->name, "ROADS.LZS") ? RD_BY_NAME : RD_NO;
}

static void describe(rd_node roads, const uint8_t *header, uint32_t rows) {
    rd_node road = rd_put_record(roads, NULL);
    rd_put_number(road, "gravity", rd_le16(header + GRAVITY_OFFSET));
    rd_put_number(road, "fuel", rd_le16(header + FUEL_OFFSET));
    rd_put_number(road, "oxygen", rd_le16(header + OXYGEN_OFFSET));
    rd_put_number(road, "rows", rows);
}

static bool decode_road(rd_reader *in, size_t size, unsigned number, rd_node roads) {
    uint8_t header[HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    uint8_t *cells = skyroads_unpack(in, size);
    if (cells == NULL) {
        return false;
    }
    rd_extent(in->job, in->position);
    skyroads_road road = {.cells = cells, .rows = (uint32_t)(size / ROAD_ROW_SIZE)};
    palette_from_vga(&road.palette, header + LEVELS_OFFSET, ROAD_COLORS);
    road.palette = palette_keyed(&road.palette, 0);
    skyroads_save_map(in->job, &road, number);
    if (rd_renders(in->job)) {
        skyroads_save_diagram(in->job, &road, number);
    }
    rd_release(in->job, cells);
    describe(roads, header, road.rows);
    return true;
}

static bool decode_entry(const rd_reader *file, rd_reader *table, unsigned number, rd_node roads) {
    rd_reader entry = *table;
    unsigned offset = rd_u16le(table);
    unsigned size = rd_u16le(table);
    if (offset < rd_size(table)) {
        return rd_fail(&entry, RD_CORRUPT, "road %u starts inside the table of roads", number);
    }
    if (!is_whole_rows(size)) {
        return rd_fail(&entry, RD_CORRUPT, "road %u has %u bytes, which are not rows of %d", number,
                       size, ROAD_ROW_SIZE);
    }
    rd_reader in = skyroads_open_entry(file, offset, *table);
    return decode_road(&in, size, number, roads);
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader first = file;
    unsigned table_size = rd_u16le(&first);
    if (!is_table_size(table_size)) {
        rd_fail(&file, RD_CORRUPT, "the table of roads cannot have %u bytes", table_size);
        return;
    }
    rd_reader table = rd_slice(&file, 0, table_size);
    rd_node info = rd_facts(job);
    rd_node roads = rd_put_list(info, "roads");
    unsigned count = 0;
    while (rd_more(&table)) {
        count += decode_entry(&file, &table, count, roads);
    }
    if (count > 0) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(skyroads_roads_format, .id = "skyroads-roads", .description = "SkyRoads levels",
          .recognition = "a table of rising offsets and of sizes in whole rows, then a VGA "
                         "palette; or the name ROADS.LZS",
          .artifacts = "roads/NN.png, roads/NN.tmj with roads/tiles/NN.png, info.json",
          .memory = LZS_MEMORY_16BIT + ROAD_DRAWING_MEMORY, .probe = probe, .decode = decode);
