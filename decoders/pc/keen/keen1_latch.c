/* EGALATCH of Keen 1 to 3: the font, the tiles and the pictures, none of which has a mask. */
#include "keen/keen1_planes.h"
#include "shared/text.h"

enum { WIDTH_AT = 0, HEIGHT_AT = 2, OFFSET_AT = 4, NAME_AT = 8, NAME_SIZE = 8, ENTRY_SIZE = 16 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "EGALATCH.*") ? RD_BY_NAME : RD_NO;
}

static void save_pictures(keen1_planes *planes, rd_node list) {
    uint8_t entry[ENTRY_SIZE];
    for (uint32_t i = 0; i < planes->pictures.count && rd_bytes(&planes->table, entry, ENTRY_SIZE);
         i++) {
        uint32_t width = 8U * rd_le16(entry + WIDTH_AT);
        uint32_t height = rd_le16(entry + HEIGHT_AT);
        uint64_t offset = (uint64_t)planes->pictures.offset + rd_le32(entry + OFFSET_AT);
        keen1_save_picture(planes, offset, width, height, rd_print("pictures/%03u.png", i).chars);
        rd_node record = rd_put_record(list, NULL);
        put_text_field(record, "name", entry + NAME_AT, NAME_SIZE);
        rd_put_number(record, "width", width);
        rd_put_number(record, "height", height);
    }
    rd_report(&planes->table);
}

static void decode(rd_job *job) {
    keen1_planes planes;
    if (!keen1_read_input(&planes, KEEN1_LATCH, job)) {
        return;
    }
    tile_sheet sheet;
    if (keen1_draw_tiles(&planes, &sheet)) {
        sheet_save(job, &sheet, "tiles.png");
    }
    if (keen1_draw_font(&planes, &sheet)) {
        sheet_save(job, &sheet, "font.png");
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "tile_count", planes.tiles.count);
    save_pictures(&planes, rd_put_list(info, "pictures"));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(keen1_latch_format, .id = "keen1-latch",
          .description = "Commander Keen 1 to 3 tiles, font and pictures",
          .recognition = "the name EGALATCH.*; it needs EGAHEAD",
          .artifacts = "tiles.png, font.png, pictures/NNN.png, info.json",
          .memory = KEEN1_PLANES_MEMORY, .probe = probe, .decode = decode);
