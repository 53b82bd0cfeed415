/* EGASPRIT of Keen 1 to 3: the sprites, whose masks are a fifth plane. */
#include "keen/keen1_planes.h"
#include "shared/text.h"

enum {
    WIDTH_AT = 0,
    HEIGHT_AT = 2,
    OFFSET_AT = 4,
    PARAGRAPH_AT = 6,
    HITBOX_AT = 8,
    NAME_AT = 16,
    NAME_SIZE = 12,
    ENTRY_SIZE = 4 * 32 /* the last three quarters are for copies that the game shifts */
};

enum { PARAGRAPH_SIZE = 16, HITBOX_EDGES = 4 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "EGASPRIT.*") ? RD_BY_NAME : RD_NO;
}

static void save_sprite(const keen1_planes *planes, const uint8_t *entry, uint32_t number,
                        rd_node record) {
    uint32_t width = 8U * rd_le16(entry + WIDTH_AT);
    uint32_t height = rd_le16(entry + HEIGHT_AT);
    uint32_t offset = PARAGRAPH_SIZE * (uint32_t)rd_le16(entry + PARAGRAPH_AT);
    offset += rd_le16(entry + OFFSET_AT);
    keen1_save_picture(planes, offset, width, height, rd_print("sprites/%03u.png", number).chars);

    put_text_field(record, "name", entry + NAME_AT, NAME_SIZE);
    rd_put_number(record, "width", width);
    rd_put_number(record, "height", height);
    rd_node hitbox = rd_put_list(record, "hitbox");
    for (size_t edge = 0; edge < HITBOX_EDGES; edge++) {
        /* An edge counts 256ths of a pixel, so its high byte has the whole ones. */
        rd_put_number(hitbox, NULL, (int8_t)entry[HITBOX_AT + 2 * edge + 1]);
    }
}

static void decode(rd_job *job) {
    keen1_planes planes;
    if (!keen1_read_input(&planes, KEEN1_SPRITES, job)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_node list = rd_put_list(info, "sprites");
    uint8_t entry[ENTRY_SIZE];
    for (uint32_t i = 0; i < planes.sprites.count && rd_bytes(&planes.table, entry, ENTRY_SIZE);
         i++) {
        save_sprite(&planes, entry, i, rd_put_record(list, NULL));
    }
    rd_report(&planes.table);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(keen1_sprites_format, .id = "keen1-sprites",
          .description = "Commander Keen 1 to 3 sprites",
          .recognition = "the name EGASPRIT.*; it needs EGAHEAD",
          .artifacts = "sprites/NNN.png, info.json", .memory = KEEN1_PLANES_MEMORY, .probe = probe,
          .decode = decode);
