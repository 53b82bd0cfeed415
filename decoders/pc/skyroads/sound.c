/* Unsigned 8-bit mono sound: SFX.SND is a bank of five effects, and INTRO.SND is bare samples. */
#include "shared/sound.h"
#include "shared/padding.h"

enum { EFFECTS = 5, BOUND_SIZE = 2, TABLE_SIZE = (EFFECTS + 1) * BOUND_SIZE };
enum { INTRO_SIZE = 32100, INTRO_RATE = 6024 };

/* Where an effect starts, which is where the one before it ends. */
static size_t bound(const uint8_t *table, size_t effect) {
    return rd_le16(table + effect * BOUND_SIZE);
}

static bool is_bank_table(const uint8_t table[TABLE_SIZE]) {
    for (size_t effect = 0; effect < EFFECTS; effect++) {
        if (bound(table, effect) >= bound(table, effect + 1)) {
            return false;
        }
    }
    return bound(table, 0) == TABLE_SIZE;
}

static bool read_bank_table(rd_reader in, uint8_t table[TABLE_SIZE]) {
    return rd_left(&in) >= TABLE_SIZE && rd_bytes(&in, table, TABLE_SIZE) && is_bank_table(table);
}

static bool is_padded_from(const rd_reader *file, uint64_t size) {
    rd_reader rest = rd_at(file, size);
    return only_padding_left(&rest);
}

/* Other games have an INTRO.SND too, so the size counts as much as the name. */
static bool is_intro(const rd_reader *file) {
    return rd_name_matches(rd_name(file->job), "INTRO.SND") && rd_size(file) >= INTRO_SIZE &&
           is_padded_from(file, INTRO_SIZE);
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size >= TABLE_SIZE && is_bank_table(file->head)) {
        return bound(file->head, EFFECTS) == file->size ? RD_BY_STRUCTURE : RD_BY_NAME;
    }
    return rd_name_matches(file->name, "INTRO.SND") ? RD_BY_NAME : RD_NO;
}

/* Only under its own name may the bank be cut or padded. */
static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    uint8_t table[TABLE_SIZE];
    if (!read_bank_table(file, table)) {
        return is_intro(&file);
    }
    return bound(table, EFFECTS) == rd_size(&file) || rd_name_matches(rd_name(job), "SFX.SND");
}

static bool save_sound(rd_reader *in, uint64_t size, uint32_t rate, unsigned number) {
    rd_begin_sound(in->job, sound_mono8(rate), "sounds/%03u.wav", number);
    rd_copy(in, size);
    return rd_end_if_ok(in);
}

/* An effect opens with its time constant. */
static unsigned decode_bank(rd_reader *in, const uint8_t table[TABLE_SIZE]) {
    rd_skip(in, TABLE_SIZE);
    for (unsigned effect = 0; effect < EFFECTS; effect++) {
        uint32_t rate = sound_blaster_rate(rd_u8(in));
        if (!save_sound(in, bound(table, effect + 1) - bound(table, effect) - 1, rate, effect)) {
            return effect;
        }
    }
    if (!only_padding_left(in)) {
        rd_fail(in, RD_CORRUPT, "the file goes on after its last sound");
    }
    return EFFECTS;
}

static unsigned decode_bare(rd_reader *in) {
    uint64_t size = is_intro(in) ? INTRO_SIZE : rd_size(in);
    return rd_need(in, 1) && save_sound(in, size, INTRO_RATE, 0);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t table[TABLE_SIZE];
    unsigned count = read_bank_table(in, table) ? decode_bank(&in, table) : decode_bare(&in);
    if (count > 0) {
        rd_node info = rd_facts(job);
        rd_put_number(info, "sound_count", count);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(skyroads_sound_format, .id = "skyroads-sound",
          .description = "SkyRoads sound effects and intro sound",
          .recognition = "six rising offsets from 12 to the file's size; or the name INTRO.SND "
                         "and 32,100 bytes",
          .artifacts = "sounds/NNN.wav, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
