/* Build's .MAP: the start, and then the sectors, walls and sprites, each list behind its count. */
#include "level.h"

enum {
    FIRST_VERSION = 7,
    LAST_VERSION = 9,
    SECTOR_COUNT_AT = 4 + BUILD_START_SIZE,
    SECTORS_AT = SECTOR_COUNT_AT + 2,
    SECTORS_MAX = 4096,
    WALLS_MIN = 3
};

static bool is_version(uint32_t version) {
    return version >= FIRST_VERSION && version <= LAST_VERSION;
}

/* A sector starts with the number of its first wall. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < SECTORS_AT + BUILD_SECTOR_SIZE || !is_version(rd_le32(file->head))) {
        return RD_NO;
    }
    uint32_t sector_count = rd_le16(file->head + SECTOR_COUNT_AT);
    return sector_count - 1 < SECTORS_MAX && rd_le16(file->head + SECTORS_AT) == 0 ? RD_BY_STRUCTURE
                                                                                   : RD_NO;
}

static bool read_up_to_sprites(rd_reader *in, buildengine_level *level) {
    *level = (buildengine_level){.version = rd_u32le(in)};
    if (!is_version(level->version)) {
        return rd_fail(in, RD_UNSUPPORTED, "maps of version %u are not supported", level->version);
    }
    rd_bytes(in, level->start, sizeof level->start);
    level->sector_count = rd_u16le(in);
    rd_skip(in, (uint64_t)level->sector_count * BUILD_SECTOR_SIZE);
    level->wall_count = rd_u16le(in);
    level->walls = rd_load(in, (uint64_t)level->wall_count * BUILD_WALL_SIZE);
    return rd_ok(in);
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    buildengine_level level;
    if (!read_up_to_sprites(&in, &level) || level.wall_count < WALLS_MIN) {
        return false;
    }
    if (rd_name_matches(rd_name(job), "*.MAP")) {
        return true;
    }
    uint64_t sprite_count = rd_u16le(&in);
    return rd_left(&in) == sprite_count * BUILD_SPRITE_SIZE;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    buildengine_level level;
    if (!read_up_to_sprites(&in, &level)) {
        return;
    }
    uint32_t stated_count = rd_u16le(&in);
    level.sprite_count = (uint32_t)rd_min(stated_count, rd_left(&in) / BUILD_SPRITE_SIZE);
    level.sprites = rd_load(&in, (uint64_t)level.sprite_count * BUILD_SPRITE_SIZE);
    rd_need(&in, (uint64_t)(stated_count - level.sprite_count) * BUILD_SPRITE_SIZE);
    rd_extent(job, rd_tell(&in));
    if (!job->halted) {
        buildengine_save_level(&in, &level);
    }
}

RD_FORMAT(buildengine_map_format, .id = "build-map", .description = "Build engine level",
          .recognition = "version 7, 8 or 9, and lists that end with the file or the name *.MAP",
          .artifacts = "level.tmj, level.png, info.json", .memory = BUILD_LEVEL_MEMORY,
          .probe = probe, .confirm = confirm, .decode = decode);
