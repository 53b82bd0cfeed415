/* HOCUS.SAV: the settings, nine saved games and the high scores. */
#include "shared/padding.h"
#include "shared/text.h"

enum {
    SWITCHES_AT = 0,
    SPEED_AT = 6,
    KEYS_AT = 22,
    EPISODES_AT = 30,
    LEVELS_AT = 48,
    SKILLS_AT = 66,
    SAVE_NAMES_AT = 84,
    SAVE_SCORES_AT = 328,
    HIGH_NAMES_AT = 364,
    HIGH_SCORES_AT = 884,
    VOLUMES_AT = 984,
    FILE_SIZE = 990
};

enum { SLOTS = 9, EPISODES = 4, LEVELS = 9, RANKS = 5, NAME_SIZE = 26, EMPTY_SLOT = UINT16_MAX };

static const char *const switches[] = {"sound", "music", "joystick"};
static const char *const volumes[] = {"sound_volume", "music_volume"};
static const char *const speeds[] = {"slow", "medium", "fast"};
static const char *const skills[] = {"easy", "moderate", "hard"};
static const char *const actions[] = {"left", "right", "jump",      "fire",
                                      "up",   "down",  "scroll_up", "scroll_down"};
static const char *const keys[] = {"left_shift", "right_shift", "ctrl",      "alt",    "caps_lock",
                                   "space",      "enter",       "insert",    "delete", "home",
                                   "end",        "page_up",     "page_down", "up",     "down",
                                   "left",       "right",       "keypad_5"};

static unsigned word_of(const uint8_t *file, size_t array_at, size_t index) {
    return rd_le16(file + array_at + 2 * index);
}

static int32_t score_of(const uint8_t *file, size_t array_at, size_t index) {
    return (int32_t)rd_le32(file + array_at + 4 * index);
}

static bool is_used(const uint8_t *file, size_t slot) {
    return word_of(file, EPISODES_AT, slot) != EMPTY_SLOT;
}

static bool settings_are_valid(const uint8_t *file) {
    bool is_valid = rd_le16(file + SPEED_AT) < RD_COUNT(speeds);
    for (size_t i = 0; i < RD_COUNT(switches); i++) {
        is_valid &= word_of(file, SWITCHES_AT, i) <= 1;
    }
    for (size_t i = 0; i < RD_COUNT(volumes); i++) {
        is_valid &= word_of(file, VOLUMES_AT, i) <= UINT8_MAX;
    }
    for (size_t i = 0; i < RD_COUNT(actions); i++) {
        is_valid &= file[KEYS_AT + i] < RD_COUNT(keys);
    }
    return is_valid;
}

static bool saves_are_valid(const uint8_t *file) {
    for (size_t slot = 0; slot < SLOTS; slot++) {
        if (is_used(file, slot) && (word_of(file, EPISODES_AT, slot) >= EPISODES ||
                                    word_of(file, LEVELS_AT, slot) >= LEVELS ||
                                    word_of(file, SKILLS_AT, slot) >= RD_COUNT(skills))) {
            return false;
        }
    }
    return true;
}

static rd_grade probe(const rd_glimpse *file) {
    if (fills_file(file, FILE_SIZE) && settings_are_valid(file->head) &&
        saves_are_valid(file->head) && score_of(file->head, HIGH_SCORES_AT, 0) > 0) {
        return RD_BY_STRUCTURE;
    }
    return rd_name_matches(file->name, "HOCUS.SAV") ? RD_BY_NAME : RD_NO;
}

static void describe_settings(rd_node info, const uint8_t *file) {
    for (size_t i = 0; i < RD_COUNT(switches); i++) {
        rd_put_bool(info, switches[i], word_of(file, SWITCHES_AT, i) != 0);
    }
    rd_put_string(info, "speed", speeds[rd_le16(file + SPEED_AT)]);
    for (size_t i = 0; i < RD_COUNT(volumes); i++) {
        rd_put_number(info, volumes[i], word_of(file, VOLUMES_AT, i));
    }
    rd_node chosen = rd_put_record(info, "keys");
    for (size_t i = 0; i < RD_COUNT(actions); i++) {
        rd_put_string(chosen, actions[i], keys[file[KEYS_AT + i]]);
    }
}

static void describe_saves(rd_node list, const uint8_t *file) {
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        if (!is_used(file, slot)) {
            continue;
        }
        rd_node save = rd_put_record(list, NULL);
        rd_put_number(save, "slot", slot + 1);
        put_text_field(save, "name", file + SAVE_NAMES_AT + slot * NAME_SIZE, NAME_SIZE);
        rd_put_number(save, "episode", word_of(file, EPISODES_AT, slot) + 1);
        rd_put_number(save, "level", word_of(file, LEVELS_AT, slot) + 1);
        rd_put_string(save, "skill", skills[word_of(file, SKILLS_AT, slot)]);
        rd_put_number(save, "score", score_of(file, SAVE_SCORES_AT, slot));
    }
}

static void describe_high_scores(rd_node list, const uint8_t *file) {
    for (unsigned i = 0; i < EPISODES * RANKS; i++) {
        rd_node entry = rd_put_record(list, NULL);
        rd_put_number(entry, "episode", i / RANKS + 1);
        put_text_field(entry, "name", file + HIGH_NAMES_AT + i * NAME_SIZE, NAME_SIZE);
        rd_put_number(entry, "score", score_of(file, HIGH_SCORES_AT, i));
    }
}

static bool read_file(rd_reader *in, uint8_t file[FILE_SIZE]) {
    if (!rd_bytes(in, file, FILE_SIZE)) {
        return false;
    }
    if (unpadded_size(in) > FILE_SIZE) {
        return rd_fail(in, RD_UNSUPPORTED, "it is longer than the known layout of %d bytes",
                       FILE_SIZE);
    }
    if (!settings_are_valid(file)) {
        return rd_fail(in, RD_CORRUPT, "a setting is out of its range");
    }
    return saves_are_valid(file) ||
           rd_fail(in, RD_CORRUPT, "a saved game has an impossible episode, level or skill");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t file[FILE_SIZE];
    if (!read_file(&in, file)) {
        return;
    }
    rd_node info = rd_facts(job);
    describe_settings(info, file);
    describe_saves(rd_put_list(info, "saves"), file);
    describe_high_scores(rd_put_list(info, "high_scores"), file);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(hocus_sav_format, .id = "hocus-sav",
          .description = "Hocus Pocus settings, saved games and high scores",
          .recognition = "990 bytes whose fields are all in range, or the name HOCUS.SAV",
          .artifacts = "info.json", .probe = probe, .decode = decode);
