/* A level's info.json: its settings and its tables. */
#include "jazz/level_file.h"
#include "jazz/pascal.h"

enum {
    SETTING_SOUNDS = 153,
    SETTING_MUSIC = 505,
    SETTING_START_CUTSCENE = 518,
    SETTING_END_CUTSCENE = 531,
    SETTING_START_X = 583,
    SETTING_START_Y = 585,
    SETTING_NEXT_LEVEL = 587,
    SETTING_NEXT_WORLD = 588,
    SETTING_WATER_LEVEL = 593
};

enum { BACKGROUND_MODE, BACKGROUND_HAS_ORB, BACKGROUND_ORB_TILE };
enum { SOUNDS = 32, PLAYER_ANIMATIONS = 38 };

static const jazz_event_field event_fields[] = {
    {"difficulty", 0},      {"movement", 4}, {"left_animation", 5},
    {"right_animation", 6}, {"strength", 9}, {"modifier", 10},
    {"points", 11},         {"sound", 21},   {NULL, 0}};

static void put_file_name(rd_node info, const char *key, const uint8_t *field) {
    jazz_put_string(info, key, jazz_field(field, JAZZ_FILE_NAME_ROOM));
}

static void put_settings(rd_node info, const uint8_t *settings) {
    put_file_name(info, "music", settings + SETTING_MUSIC);
    put_file_name(info, "start_cutscene", settings + SETTING_START_CUTSCENE);
    put_file_name(info, "end_cutscene", settings + SETTING_END_CUTSCENE);
    rd_put_number(info, "start_x", rd_le16(settings + SETTING_START_X));
    rd_put_number(info, "start_y", rd_le16(settings + SETTING_START_Y));
    rd_put_number(info, "next_level", settings[SETTING_NEXT_LEVEL]);
    rd_put_number(info, "next_world", settings[SETTING_NEXT_WORLD]);
    rd_put_number(info, "water_level", rd_le16(settings + SETTING_WATER_LEVEL));
}

static void put_background(rd_node info, const uint8_t *background) {
    rd_put_number(info, "background_mode", background[BACKGROUND_MODE]);
    if (background[BACKGROUND_HAS_ORB]) {
        rd_put_number(info, "sky_orb", background[BACKGROUND_ORB_TILE]);
    } else {
        rd_put_null(info, "sky_orb");
    }
}

static void put_totals(rd_node info, const jazz_level *level) {
    rd_node enemies = rd_put_list(info, "enemies");
    for (size_t i = 0; i < RD_COUNT(level->enemies); i++) {
        rd_put_number(enemies, NULL, level->enemies[i]);
    }
    rd_put_number(info, "items", level->items);
}

static void put_player_animations(rd_node info, const uint8_t *pairs) {
    rd_node list = rd_put_list(info, "player_animations");
    for (size_t i = 0; i < PLAYER_ANIMATIONS; i++) {
        rd_put_number(list, NULL, pairs[2 * i]);
    }
}

static void put_points(rd_node points, const jazz_path *path, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rd_node point = rd_put_list(points, NULL);
        rd_put_number(point, NULL, path->points[i].x);
        rd_put_number(point, NULL, path->points[i].y);
    }
}

static void put_paths(rd_node info, const jazz_level *level) {
    rd_node table = rd_put_record(info, "paths");
    for (uint32_t slot = 0; slot < JAZZ_PATHS; slot++) {
        const jazz_path *path = &level->paths[slot];
        uint32_t count = rd_le16(path->count);
        if (count > JAZZ_PATH_POINTS_MAX) {
            rd_damage(&level->paths_place, RD_CORRUPT,
                      "path %u claims %u points, and has room for %d", slot, count,
                      JAZZ_PATH_POINTS_MAX);
        } else if (count > 0) {
            put_points(rd_put_list(table, rd_print("%u", slot).chars), path, count);
        }
    }
}

void jazz_save_level_facts(rd_job *job, const jazz_level *level) {
    jazz_event_table events = {.records = level->events,
                               .record_size = JAZZ_EVENT_SIZE,
                               .count = JAZZ_EVENTS,
                               .fields = event_fields,
                               .labels = level->event_labels};
    rd_node info = rd_facts(job);
    rd_put_number(info, "level", level->number);
    rd_put_number(info, "world", level->world);
    rd_put_string(info, "tileset", level->tile_set_name.chars);
    put_settings(info, level->settings);
    put_background(info, level->background);
    put_totals(info, level);
    put_player_animations(info, level->player_animations);
    jazz_put_sounds(info, level->settings + SETTING_SOUNDS, SOUNDS);
    put_paths(info, level);
    jazz_put_events(info, &events);
    jazz_put_animations(info, &level->animations_place, level->animations, level->animation_labels,
                        JAZZ_ANIMATIONS);
    rd_save_facts(info, "info.json");
}
