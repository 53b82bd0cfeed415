/* Grand Theft Auto's sounds: a RAW of bare samples, and in its SDT an offset, a size and a rate for
 * each sound. */
#include "shared/names.h"
#include "shared/sound.h"

#define MENU_BANK "LEVEL000.*"

enum { ROW_SIZE = 12, LEAST_RATE = 1000, MOST_RATE = 96000, MENU_STEREO_SOUNDS = 3 };

static rd_grade probe(const rd_glimpse *file) {
    return file->size > 0 && name_ends_with(file->name, ".RAW") ? RD_BY_STRUCTURE : RD_NO;
}

/* Opens the SDT, if its sounds follow each other and have credible rates. */
static bool open_table(rd_job *job, rd_reader *table) {
    if (!rd_companion(job, table, "%s", name_with_extension(job, "SDT").chars)) {
        return false;
    }
    rd_reader rows = *table;
    uint64_t end = 0;
    while (rd_left(&rows) >= ROW_SIZE) {
        uint32_t offset = rd_u32le(&rows);
        uint32_t size = rd_u32le(&rows);
        uint32_t rate = rd_u32le(&rows);
        if (offset != end || rate < LEAST_RATE || rate > MOST_RATE) {
            return false;
        }
        end += size;
    }
    return end > 0;
}

static bool confirm(rd_job *job) {
    rd_reader table;
    return open_table(job, &table);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader table;
    if (!open_table(job, &table)) {
        rd_fail(&in, RD_MISSING_COMPANION, "no valid SDT of the same name lies beside it");
        return;
    }
    /* No field says that the menus' sounds have 16 bits. */
    bool is_menu = rd_name_matches(rd_name(job), MENU_BANK);
    for (unsigned i = 0; rd_left(&table) >= ROW_SIZE && rd_ok(&in); i++) {
        rd_skip(&table, sizeof(uint32_t));
        uint32_t size = rd_u32le(&table);
        rd_sound sound = sound_mono8(rd_u32le(&table));
        if (is_menu) {
            sound.bits = 16;
            sound.channels = i < MENU_STEREO_SOUNDS ? 2 : 1;
        }
        uint32_t whole_frames = size - size % (sound.channels * sound.bits / 8);
        rd_reader samples = rd_take(&in, size);
        if (whole_frames > 0 && rd_ok(&in) && rd_ok(&table)) {
            rd_begin_sound(job, sound, "sounds/%03u.wav", i);
            rd_copy(&samples, whole_frames);
            rd_end_if_ok(&samples);
        }
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_gta_sounds_format, .id = "gta-sounds", .description = "Grand Theft Auto sounds",
          .recognition = "the extension .RAW, and an SDT of sounds that follow each other",
          .artifacts = "sounds/NNN.wav", .probe = probe, .confirm = confirm, .decode = decode);
