/* Songs for the AdLib's FM chip. Some of the players take any bytes, so the kind is decided here.
 */
#include "music/a2m.h"
#include "music/chip_sizes.h"
#include "shared/names.h"

#define A2M_KIND "a2m"

enum { BANK_SIZE_MAX = 3 << 20 }; /* 65,535 instruments */
enum { VGM_VERSION_AT = 8, VGM_DATA_AT = 0x34, VGM_OPL2_AT = 0x50, VGM_OPL3_AT = 0x5C };
enum { VGM_WITH_OPL = 0x151 };
enum { IMF_RECORD = 4, IMF_RECORDS_MIN = 16, IMF_RECORDS_TRIED = 1024, IMF_NOTES_MIN = 4 };
enum { IMF_DELAY_AT = 2, IMF_LONG_PAUSE = 2048, IMF_NOTES_A_LONG_PAUSE = 4 };
enum { HSC_HEADER = 1587, HSC_PATTERN = 1152, HSC_PATTERNS_MAX = 50 };
enum { OPL_KEYS = 0xB0, OPL_CHANNELS = 9, OPL_KEY_ON = 0x20 };
enum { HEAD_SIZE = sizeof(uint16_t) + IMF_RECORDS_TRIED * IMF_RECORD }; /* the most a rule sees */

static const music_mark marks[] = {
    MUSIC_MARK(0, "RAD by REALiTY!!", "rad", NULL),
    MUSIC_MARK(0, "_A2module_", A2M_KIND, NULL),
    MUSIC_MARK(0, "SAdT", "sa2", NULL),
    MUSIC_MARK(0, "DBRAWOPL", "dro", music_dro_size),
    MUSIC_MARK(0, "RAWADATA", "raw", music_raw_size),
    MUSIC_MARK(0, "JCH\x26\x02\x66", "d00", music_d00_size),
    MUSIC_MARK(1062, "<o\xEFQU\xEERoR", "amd", music_amd_size),
    MUSIC_MARK(1062, "MaDoKaN96", "amd", music_amd_size),
};

/* A header ends where the data starts, so a short one has other bytes in a clock's place. */
static bool has_vgm_clock(const rd_glimpse *file, size_t clock_at) {
    size_t end = clock_at + sizeof(uint32_t);
    return file->head_size >= end && rd_le32(file->head + VGM_VERSION_AT) >= VGM_WITH_OPL &&
           rd_le32(file->head + VGM_DATA_AT) >= end - VGM_DATA_AT &&
           rd_le32(file->head + clock_at) != 0;
}

static bool is_opl_vgm(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("Vgm ")) &&
           (has_vgm_clock(file, VGM_OPL2_AT) || has_vgm_clock(file, VGM_OPL3_AT));
}

/* Register 0 is none, and serves as a pause. */
static bool is_opl2_register(uint8_t number) {
    /* A bit for each register of a row of 32. */
    enum { GLOBALS = 0x11F, OPERATORS = 0x3FFFFF, CHANNELS = 0x1FF, RHYTHM = 1 << 0x1D };
    static const uint32_t rows[] = {GLOBALS,   OPERATORS, OPERATORS,
                                    OPERATORS, OPERATORS, CHANNELS | CHANNELS << 16 | RHYTHM,
                                    CHANNELS,  OPERATORS};
    return (rows[number / 32] >> number % 32 & 1) != 0;
}

static bool is_imf_size(uint16_t first_word, uint64_t file_size) {
    return first_word != 0 && first_word % IMF_RECORD == 0 &&
           first_word + sizeof first_word <= file_size;
}

/* id Software's: records of a register, a value and a delay, perhaps after their size. The pixels
 * of a picture may all be registers, but they make pauses of many seconds. */
static bool is_imf(const rd_glimpse *file) {
    if (file->head_size < IMF_RECORDS_MIN * IMF_RECORD) {
        return false;
    }
    uint16_t stated = rd_le16(file->head);
    bool is_sized = is_imf_size(stated, file->size);
    const uint8_t *record = file->head + (is_sized ? sizeof(uint16_t) : 0);
    uint64_t count = (is_sized ? stated : file->size) / IMF_RECORD;
    unsigned notes = 0;
    unsigned long_pauses = 0;
    for (uint64_t i = 0; i < rd_min(count, IMF_RECORDS_TRIED); i++, record += IMF_RECORD) {
        if (!is_opl2_register(record[0])) {
            return false;
        }
        notes += record[0] >= OPL_KEYS && record[0] < OPL_KEYS + OPL_CHANNELS &&
                 (record[1] & OPL_KEY_ON) != 0;
        long_pauses += rd_le16(record + IMF_DELAY_AT) >= IMF_LONG_PAUSE;
    }
    return count >= IMF_RECORDS_MIN && notes >= IMF_NOTES_MIN &&
           long_pauses <= notes / IMF_NOTES_A_LONG_PAUSE;
}

/* Offsets of programs and instruments, counted from the table, the first of which follows it. */
static bool has_adl_table(const rd_glimpse *file, size_t start, size_t count) {
    size_t table_size = count * sizeof(uint16_t);
    if (file->head_size < start + table_size) {
        return false;
    }
    bool is_followed = false;
    for (size_t i = 0; i < count; i++) {
        size_t offset = rd_le16(file->head + start + i * sizeof(uint16_t));
        if (offset != 0 && offset != UINT16_MAX &&
            (offset < table_size || start + offset >= file->size)) {
            return false;
        }
        is_followed |= offset == table_size;
    }
    return is_followed;
}

/* Westwood's, in its three versions. */
static bool is_adl(const rd_glimpse *file) {
    return has_adl_table(file, 120, 300) || has_adl_table(file, 120, 500) ||
           has_adl_table(file, 500, 1000);
}

static bool is_hsc(const rd_glimpse *file) {
    return file->size >= HSC_HEADER + HSC_PATTERN &&
           file->size <= HSC_HEADER + HSC_PATTERNS_MAX * HSC_PATTERN + 1 &&
           (file->size - HSC_HEADER) % HSC_PATTERN <= 1 && name_ends_with(file->name, ".hsc");
}

static bool is_rol(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("\0\0\4\0")) && name_ends_with(file->name, ".rol");
}

/* Ken Silverman's: the tracks' settings, a count, and the notes. */
static bool is_ksm(const rd_glimpse *file) {
    enum { COUNT_AT = 80, NOTES_AT = 82, NOTE_SIZE = 4 };
    return file->head_size > NOTES_AT && rd_le16(file->head + COUNT_AT) > 0 &&
           file->size >= NOTES_AT + (uint64_t)rd_le16(file->head + COUNT_AT) * NOTE_SIZE &&
           name_ends_with(file->name, ".ksm");
}

typedef struct verdict {
    rd_grade grade;
    const char *kind;
    const char *variant; /* the player's name for it, where that is another */
    const char *bank;    /* the companion that has its instruments, if any */
    music_measure *measure;
    bool is_imf;
} verdict;

/* Nothing but its name tells that an IMF is at Wolfenstein's 700 ticks a second, and not 560. */
static verdict imf_verdict(const rd_glimpse *file, rd_grade grade) {
    return (verdict){.grade = grade,
                     .kind = "imf",
                     .variant = name_ends_with(file->name, ".wlf") ? "wlf" : NULL,
                     .is_imf = true};
}

static verdict judge(const rd_glimpse *file) {
    const music_mark *mark = music_find_mark(file, marks, RD_COUNT(marks));
    if (mark != NULL) {
        return (verdict){.grade = RD_BY_MAGIC, .kind = mark->kind, .measure = mark->measure};
    }
    if (is_opl_vgm(file)) {
        return (verdict){.grade = RD_BY_MAGIC, .kind = "vgm", .measure = music_vgm_size};
    }
    if (is_rol(file)) {
        return (verdict){.grade = RD_BY_STRUCTURE,
                         .kind = "rol",
                         .bank = "standard.bnk",
                         .measure = music_rol_size};
    }
    if (is_ksm(file)) {
        return (verdict){.grade = RD_BY_STRUCTURE, .kind = "ksm", .bank = "insts.dat"};
    }
    if (is_adl(file)) {
        return (verdict){.grade = RD_BY_STRUCTURE, .kind = "adl"};
    }
    if (is_hsc(file)) {
        return (verdict){.grade = RD_BY_NAME, .kind = "hsc"};
    }
    return is_imf(file) ? imf_verdict(file, RD_BY_STRUCTURE) : (verdict){.grade = RD_NO};
}

static rd_grade probe(const rd_glimpse *file) {
    return judge(file).grade;
}

/* AdPlug takes an IMF only if it starts with a zero, or has both a size and a footer. Any other is
 * given an empty first record in place of its size. */
static void mend_imf(rd_job *job, rd_song *song) {
    rd_reader in = rd_input(job);
    uint16_t first_word = rd_u16le(&in);
    bool is_sized = is_imf_size(first_word, rd_size(&in));
    if (first_word == 0 || (is_sized && rd_left(&in) > first_word)) {
        return;
    }
    rd_reader records = rd_from(&in, is_sized ? sizeof first_word : 0);
    uint8_t *bytes = rd_allocate(job, IMF_RECORD + rd_size(&records));
    if (bytes != NULL && rd_bytes(&records, bytes + IMF_RECORD, (size_t)rd_size(&records))) {
        song->bytes = bytes;
        song->size = IMF_RECORD + rd_size(&records);
    }
}

static rd_song song_of(rd_job *job, const verdict *found) {
    rd_song song = {.player = RD_PLAY_ADLIB,
                    .kind = found->variant != NULL ? found->variant : found->kind};
    if (found->is_imf) {
        mend_imf(job, &song);
    }
    return song;
}

static bool is_fit_to_play(rd_reader in, const verdict *found) {
    return found->kind == NULL || !rd_name_matches(found->kind, A2M_KIND) || music_check_a2m(in);
}

/* A song that is damaged or lacks its bank is still this format's, to say so. */
static bool confirm(rd_job *job) {
    rd_glimpse file = music_glimpse(job, HEAD_SIZE);
    verdict found = judge(&file);
    rd_reader in = rd_input(job);
    rd_fault ignored;
    return found.bank != NULL || !is_fit_to_play(rd_attempt(&in, &ignored), &found) ||
           music_confirm_played(job, song_of(job, &found));
}

static bool load_bank(rd_job *job, const char *name, rd_song *song) {
    rd_reader in = rd_input(job);
    rd_reader bank;
    if (!rd_companion(job, &bank, "%s", name)) {
        return rd_fail(&in, RD_MISSING_COMPANION, "its instruments are in %s, which is missing",
                       name);
    }
    song->bank_size = (size_t)rd_min(rd_size(&bank), BANK_SIZE_MAX);
    song->bank = rd_load(&bank, song->bank_size);
    rd_report(&bank);
    return song->bank != NULL;
}

/* For an IMF that fits no rule, as a cut one with a size in front does not. */
static uint64_t stated_imf_size(rd_reader in) {
    uint16_t first_word = rd_u16le(&in);
    return first_word % IMF_RECORD == 0 ? sizeof first_word + first_word : 0;
}

/* Forced on a file that fits no rule, it goes by the names of an IMF, which may be very short. */
static void decode(rd_job *job) {
    rd_glimpse file = music_glimpse(job, HEAD_SIZE);
    verdict found = judge(&file);
    if (found.kind == NULL &&
        (rd_name_matches(file.name, "*.imf") || rd_name_matches(file.name, "*.wlf"))) {
        found = imf_verdict(&file, RD_BY_NAME);
        found.measure = stated_imf_size;
    }
    rd_song song = song_of(job, &found);
    if (found.kind == NULL) {
        rd_reader in = rd_input(job);
        rd_fail(&in, RD_UNSUPPORTED, "it is none of the kinds of AdLib music that are played");
    } else if (is_fit_to_play(rd_input(job), &found) &&
               (found.bank == NULL || load_bank(job, found.bank, &song))) {
        music_decode_played(job, song, found.kind);
        music_report_cut(job, found.measure);
    }
}

RD_SONG_FORMAT(
    music_adlib_format, .id = "adlib-music",
    .description = "AdLib music: IMF, Westwood's ADL, ROL, HSC, RAD, D00, DRO and others",
    .recognition = "by a signature, by an IMF's registers or an ADL's table, or by the "
                   "names *.hsc, *.ksm and *.rol; and AdPlug loads it",
    .artifacts = PLAYED_ARTIFACTS, RD_OPTIONS(song_track_options), .memory = BANK_SIZE_MAX,
    .probe = probe, .confirm = confirm, .decode = decode);
