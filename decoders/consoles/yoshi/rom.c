/* A whole cartridge: every room that its pointer table leads to. */
#include "shared/cartridge.h"
#include "shared/part.h"
#include "shared/text.h"
#include "yoshi/cartridge.h"

/* Describing a record is about as much work as reading this many bytes. It is charged because all
 * slots may point at one huge stream. */
enum { RECORD_COST = 1024 };

enum { OPTION_TABLE };

static const rd_option options[] = {
    [OPTION_TABLE] = {.name = "table",
                      .description = "offset of the level pointers, not counting a copier's "
                                     "header; the default depends on the game's version",
                      .type = RD_NUMBER,
                      .max = 16 * RD_MIB},
};

static rd_grade probe(const rd_glimpse *file) {
    return yoshi_has_title(file) ? RD_BY_MAGIC : RD_NO;
}

static bool follow_pointer(const yoshi_cartridge *cartridge, unsigned slot, rd_reader *table,
                           uint64_t *offset) {
    rd_reader pointer = *table;
    uint32_t address = rd_u24le(table);
    if (yoshi_locate(cartridge, address, offset)) {
        return true;
    }
    rd_damage(&pointer, RD_CORRUPT, "level %02X: its address %06X lies outside the image", slot,
              address);
    return false;
}

static void save_stream(const rd_reader *image, uint64_t offset, uint64_t size, const char *folder,
                        const char *name) {
    rd_reader in = rd_at(image, offset);
    rd_begin_data(in.job, "%s%s", folder, name);
    rd_copy(&in, size);
    rd_end_if_ok(&in);
}

/* Damage to one room does not stop the others. False if the room is left out. */
static bool decode_slot(const yoshi_cartridge *cartridge, unsigned slot, yoshi_room *room) {
    const rd_reader *image = &cartridge->image;
    rd_reader table = rd_at(image, cartridge->pointer_table + slot * YOSHI_SLOT_SIZE);
    uint64_t objects = 0;
    uint64_t sprites = 0;
    if (!follow_pointer(cartridge, slot, &table, &objects) ||
        !follow_pointer(cartridge, slot, &table, &sprites)) {
        return false;
    }
    rd_fault fault;
    rd_reader in = rd_attempt(image, &fault);
    rd_seek(&in, objects);
    bool has_header = slot != YOSHI_HEADERLESS_SLOT;
    uint64_t objects_size = yoshi_read_objects(&in, cartridge->shapes, has_header, room);
    part_settle(&in, "level %02X", slot);

    in = rd_attempt(image, &fault);
    rd_seek(&in, sprites);
    uint64_t sprites_size = yoshi_read_sprites(&in, room);
    part_settle(&in, "level %02X", slot);

    uint64_t records = (uint64_t)room->object_count + room->exit_count + room->sprite_count;
    if (objects_size == 0 || !rd_spend(image->job, records * RECORD_COST)) {
        return false;
    }
    rd_text folder = rd_print("levels/%02X/", slot);
    yoshi_save_room(image->job, room, folder.chars);
    save_stream(image, objects, objects_size, folder.chars, "objects.bin");
    save_stream(image, sprites, sprites_size, folder.chars, "sprites.bin");
    return true;
}

static void save_info(rd_node info, const yoshi_cartridge *cartridge, unsigned level_count) {
    put_cartridge_title(info, cartridge->title, YOSHI_TITLE_SIZE);
    rd_put_number(info, "region", cartridge->region);
    rd_put_number(info, "revision", cartridge->revision);
    rd_put_bool(info, "copier_header", cartridge->has_copier_header);
    rd_put_number(info, "pointer_table", (int64_t)cartridge->pointer_table);
    rd_put_number(info, "level_count", level_count);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    yoshi_room *room = rd_allocate(job, sizeof *room);
    yoshi_cartridge cartridge;
    if (room == NULL || !yoshi_open_cartridge(job, &job->options[OPTION_TABLE], &cartridge)) {
        return;
    }
    rd_node info = rd_facts(job);
    if (!cartridge_put_hashes(info, &(cartridge_image){cartridge.image, CARTRIDGE_PLAIN})) {
        return;
    }
    unsigned level_count = 0;
    for (unsigned slot = 0; slot < YOSHI_SLOTS && !job->halted; slot++) {
        level_count += decode_slot(&cartridge, slot, room);
    }
    if (level_count > 0) {
        save_info(info, &cartridge, level_count);
    }
}

RD_FORMAT(yoshi_rom_format, .id = "yoshi-rom", .flags = RD_WHOLE_GAME,
          .description = "Yoshi's Island (SNES) cartridge: all its levels",
          .recognition = "the title in the cartridge's header, with or without a copier's header",
          .artifacts = "info.json; levels/NN/ with level.json, level.tmj, objects.bin, sprites.bin",
          RD_OPTIONS(options), .memory = sizeof(yoshi_room), .probe = probe, .decode = decode);
