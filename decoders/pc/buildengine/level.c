#include "level.h"

#include "shared/plan.h"

enum { WALL_NEXT_AT = 8, WALL_NEXT_SECTOR_AT = 12, MAP_SCALE = 16, LEAST_SCALE = 32 };

static const plan_field wall_fields[] = {{"next_sector", WALL_NEXT_SECTOR_AT, PLAN_I16},
                                         {"flags", 14, PLAN_U16},
                                         {"tile", 16, PLAN_I16},
                                         {"lotag", 26, PLAN_I16},
                                         {"hitag", 28, PLAN_I16},
                                         {0}};

static const plan_field sprite_fields[] = {{"z", 8, PLAN_I32},      {"flags", 12, PLAN_U16},
                                           {"tile", 14, PLAN_I16},  {"sector", 24, PLAN_I16},
                                           {"angle", 28, PLAN_I16}, {"lotag", 38, PLAN_I16},
                                           {"hitag", 40, PLAN_I16}, {0}};

static const plan_field start_fields[] = {
    {"z", 8, PLAN_I32}, {"angle", 12, PLAN_I16}, {"sector", 14, PLAN_I16}, {0}};

/* Walls, sprites and the start all begin with their place. */
static rd_point point_of(const uint8_t *record) {
    return (rd_point){(int32_t)rd_le32(record), (int32_t)rd_le32(record + 4)};
}

static bool read_wall(const void *context, uint32_t index, plan_item *line) {
    const buildengine_level *level = context;
    const uint8_t *wall = level->walls + (size_t)index * BUILD_WALL_SIZE;
    size_t next = rd_le16(wall + WALL_NEXT_AT);
    if (next >= level->wall_count) {
        return false;
    }
    line->record = wall;
    line->fields = wall_fields;
    line->at = point_of(wall);
    line->to = point_of(level->walls + next * BUILD_WALL_SIZE);
    line->ink = (int16_t)rd_le16(wall + WALL_NEXT_SECTOR_AT) < 0 ? PLAN_WALL : PLAN_OPENING;
    return true;
}

/* The start follows the sprites. */
static bool read_thing(const void *context, uint32_t index, plan_item *thing) {
    const buildengine_level *level = context;
    bool is_start = index == level->sprite_count;
    thing->record = is_start ? level->start : level->sprites + (size_t)index * BUILD_SPRITE_SIZE;
    thing->fields = is_start ? start_fields : sprite_fields;
    thing->at = point_of(thing->record);
    thing->ink = is_start ? PLAN_START : PLAN_THING;
    return true;
}

static void save_info(rd_job *job, const buildengine_level *level, const plan *lines) {
    rd_node info = rd_facts(job);
    rd_put_number(info, "version", level->version);
    rd_put_number(info, "sector_count", level->sector_count);
    rd_put_number(info, "wall_count", level->wall_count);
    rd_put_number(info, "sprite_count", level->sprite_count);
    rd_put_number(info, "start_x", point_of(level->start).x);
    rd_put_number(info, "start_y", point_of(level->start).y);
    rd_put_number(info, "left", lines->left);
    rd_put_number(info, "top", lines->top);
    rd_save_facts(info, "info.json");
}

void buildengine_save_level(const rd_reader *in, const buildengine_level *level) {
    plan lines = {.line = read_wall,
                  .thing = read_thing,
                  .context = level,
                  .line_count = level->wall_count,
                  .thing_count = level->sprite_count + 1,
                  .map_scale = MAP_SCALE,
                  .least_scale = LEAST_SCALE};
    if (!plan_measure(&lines)) {
        rd_damage(in, RD_CORRUPT, "the level has no whole wall");
        return;
    }
    if (lines.kept_line_count < lines.line_count) {
        rd_damage(in, RD_CORRUPT, "some walls end at a wall that does not exist: %u of %u",
                  lines.line_count - lines.kept_line_count, lines.line_count);
    }
    plan_save(in->job, &lines, "level");
    save_info(in->job, level, &lines);
}
