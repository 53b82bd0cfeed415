/* A cartridge of Oracle of Seasons or Ages: its whole world, or one room of it. */
#include "oracle/chests.h"
#include "oracle/draw.h"
#include "oracle/dungeons.h"
#include "oracle/warps.h"
#include "shared/cartridge.h"

enum { ROOM_COUNT = ORACLE_GROUP_COUNT * ORACLE_GROUP_ROOMS };

enum { OPTION_ROOM, OPTION_SEASON };

static const rd_option options[] = {
    [OPTION_ROOM] = {.name = "room",
                     .description = "write only this room: 0xGRR is room RR of group G",
                     .type = RD_NUMBER,
                     .max = ROOM_COUNT - 1},
    [OPTION_SEASON] = {.name = "season",
                       .description = "the season of that one room",
                       .type = RD_CHOICE,
                       .choices = "spring|summer|autumn|winter",
                       .fallback = "spring"},
};

static rd_grade probe(const rd_glimpse *file) {
    return oracle_has_title(file) ? RD_BY_MAGIC : RD_NO;
}

static void put_game(const oracle_cartridge *rom, rd_node info) {
    static const char *const games[] = {"seasons", "ages"};
    static const char *const regions[] = {"us", "jp", "eu", "unknown"};
    rd_put_string(info, "game", games[rom->game]);
    rd_put_string(info, "region", regions[rom->region]);
}

static void save_room(const oracle_cartridge *rom, unsigned id, oracle_season season,
                      rd_node info) {
    rd_job *job = rom->image.job;
    oracle_room room;
    if (!oracle_find_room(rom, id, season, &room)) {
        return;
    }
    oracle_tileset tileset;
    bool can_draw = oracle_load_tileset(rom, &room.recipe, &tileset);
    rd_tileset sheet = oracle_sheet_tileset("tileset.png", 1);
    oracle_save_layout(job, &room.layout, can_draw ? &sheet : NULL);
    if (can_draw) {
        oracle_save_sheet(job, &tileset, sheet.image);
        oracle_save_room_picture(job, &tileset, &room.layout, "room.png");
    }
    rd_put_number(info, "tileset", room.recipe.number);
    rd_put_number(info, "layout_group", room.recipe.layout_group);
    rd_save_facts(info, "info.json");
}

/* Without one, the tables are not where they were taken to be, and nothing else can be trusted. */
static bool has_a_room(const oracle_cartridge *rom) {
    oracle_room room;
    for (unsigned id = 0; id < ROOM_COUNT; id++) {
        if (oracle_find_room(rom, id, ORACLE_SPRING, &room)) {
            return true;
        }
    }
    return false;
}

static void put_tables(const oracle_cartridge *rom, rd_node record) {
    for (unsigned table = 0; table < ORACLE_TABLE_COUNT; table++) {
        const oracle_place *place = &rom->places[table];
        if (place->offset != 0) {
            rd_node entry = rd_put_record(record, oracle_table_name((oracle_table)table));
            rd_put_number(entry, "offset", place->offset);
            rd_put_string(entry, "found_by", place->is_from_code ? "code" : "retail-offset");
        }
    }
}

static void save_info(const oracle_cartridge *rom, rd_node info) {
    rd_node groups = rd_put_list(info, "groups");
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        if (oracle_group_is_distinct(rom, group)) {
            rd_put_number(groups, NULL, group);
        }
    }
    oracle_describe_dungeons(rom, rd_put_list(info, "dungeons"));
    put_tables(rom, rd_put_record(info, "tables"));
    rd_save_facts(info, "info.json");
}

static void save_world(const oracle_cartridge *rom, rd_node info) {
    oracle_atlas *atlas = has_a_room(rom) ? oracle_open_atlas(rom) : NULL;
    if (atlas == NULL) {
        return;
    }
    save_info(rom, info);
    oracle_save_warps(rom);
    oracle_save_chests(rom);
    for (unsigned group = 0; group < ORACLE_GROUP_COUNT; group++) {
        if (oracle_group_is_distinct(rom, group)) {
            oracle_save_group(atlas, group);
        }
    }
    oracle_save_dungeons(rom, atlas);
}

static void decode(rd_job *job) {
    const rd_value *room = &job->options[OPTION_ROOM];
    oracle_cartridge rom;
    if (!oracle_open(&rom, job)) {
        return;
    }
    cartridge_image image = cartridge_behind(job, rom.image.start, CARTRIDGE_PLAIN);
    rd_node info = rd_facts(job);
    put_game(&rom, info);
    if (!cartridge_put_hashes(info, &image)) {
        return;
    }
    if (room->given) {
        save_room(&rom, (unsigned)room->number, (oracle_season)job->options[OPTION_SEASON].number,
                  info);
    } else {
        save_world(&rom, info);
    }
}

RD_FORMAT(oracle_rom_format, .id = "oracle-rom", .flags = RD_WHOLE_GAME,
          .description = "Zelda: Oracle of Seasons and Ages, a Game Boy Color cartridge image",
          .recognition = "the title ZELDA DIN or ZELDA NAYRU at offset 0x134, or 512 bytes later",
          .artifacts =
              "maps/groupG[-SEASON].tmj and .png, dungeons/NN-F.tmj and .png, "
              "tilesets/TT[-SEASON].png, warps.json, chests.json, info.json; for one room, "
              "room.bin, room.tmj, room.png, tileset.png, info.json",
          RD_OPTIONS(options), .memory = ORACLE_IMAGE_MAX + ORACLE_ATLAS_MEMORY, .probe = probe,
          .decode = decode);
