/* JILLn.CFG: high scores, the names of the saved games, and settings. */
#include "shared/padding.h"
#include "shared/text.h"

enum {
    HIGH_SCORES = 10,
    PLAYER_NAME_SIZE = 10,
    SCORES_AT = 120,
    SAVES = 6,
    SAVE_NAME_SIZE = 12,
    SAVE_NAMES_AT = 160,
    JOYSTICK_AT = 234,
    VIDEO_MODE_AT = 248,
    MUSIC_AT = 250,
    SOUND_AT = 252,
    FILE_SIZE = 254
};

static rd_grade probe(const rd_glimpse *file) {
    return file->size >= FILE_SIZE && rd_name_matches(file->name, "JILL*.CFG") ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return unpadded_size(&in) <= FILE_SIZE;
}

static void describe_names(rd_node info, const uint8_t *file) {
    rd_node scores = rd_put_list(info, "high_scores");
    for (size_t i = 0; i < HIGH_SCORES; i++) {
        rd_node score = rd_put_record(scores, NULL);
        put_text_field(score, "name", file + i * PLAYER_NAME_SIZE, PLAYER_NAME_SIZE);
        rd_put_number(score, "score", rd_le32(file + SCORES_AT + 4 * i));
    }
    rd_node saves = rd_put_list(info, "save_names");
    for (size_t i = 0; i < SAVES; i++) {
        put_text_field(saves, NULL, file + SAVE_NAMES_AT + i * SAVE_NAME_SIZE, SAVE_NAME_SIZE);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t file[FILE_SIZE];
    if (!rd_bytes(&in, file, sizeof file)) {
        return;
    }
    if (unpadded_size(&in) > FILE_SIZE) {
        rd_fail(&in, RD_UNSUPPORTED, "it is longer than Jill's settings, which have %d bytes",
                FILE_SIZE);
        return;
    }
    rd_node info = rd_facts(job);
    describe_names(info, file);
    rd_put_bool(info, "joystick", rd_le16(file + JOYSTICK_AT) != 0);
    rd_put_number(info, "video_mode", (int16_t)rd_le16(file + VIDEO_MODE_AT));
    rd_put_bool(info, "music", rd_le16(file + MUSIC_AT) != 0);
    rd_put_bool(info, "sound", rd_le16(file + SOUND_AT) != 0);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_cfg_format, .id = "jill-cfg",
          .description = "Jill of the Jungle high scores and settings",
          .recognition = "the name JILLn.CFG and a size of 254 bytes", .artifacts = "info.json",
          .probe = probe, .confirm = confirm, .decode = decode);
