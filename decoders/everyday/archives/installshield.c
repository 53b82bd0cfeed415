/* InstallShield 3: a header, the files' DCL streams, and tables of folders and files.
 *
 * Every volume of a set lists all files, but may not yet know where those of later volumes lie. So
 * each file is taken from the table of the volume in which it starts. */
#include "shared/archive.h"
#include "shared/codecs/dcl.h"
#include "volumes.h"

#define SIGNATURE "\x13\x5D\x65\x8C"

/* The header. */
enum { IN_SET_AT = 10, FILE_COUNT_AT = 12, NUMBER_AT = 31, FOLDERS_AT = 41, FOLDER_COUNT_AT = 49 };
enum { FILES_AT = 51, FIELDS_SIZE = 55, DATA_AT = 255 };

/* A folder's record, and a file's. A name follows each. */
enum { FOLDER_RECORD_SIZE_AT = 2, FOLDER_NAME_AT = 6 };
enum { LAST_VOLUME_AT, FOLDER_AT, SIZE_AT = 3, PACKED_SIZE_AT = 7, OFFSET_AT = 11 };
enum { RECORD_SIZE_AT = 23, FLAGS_AT = 25, FIRST_VOLUME_AT = 28, NAME_SIZE_AT, NAME_AT };

enum { STORED = 0x10, VOLUMES_MAX = 256, FOLDER_NAME_MAX = 1024 };

typedef struct volume {
    rd_reader file;
    unsigned number; /* 0 if it is not of a set */
    uint32_t file_count, folder_count, files_at, folders_at;
} volume;

/* The input, and the volumes that follow it. */
typedef struct volume_set {
    size_t count;
    volume volumes[VOLUMES_MAX];
    rd_reader parts[VOLUMES_MAX];     /* of the file at hand */
    uint32_t folders[UINT16_MAX + 1]; /* where the records of the volume at hand are */
} volume_set;

typedef struct file_record {
    uint32_t index;
    uint8_t fields[NAME_AT];
    uint8_t name[UINT8_MAX];
} file_record;

/* ---- Volumes -------------------------------------------------------------------------------- */

static bool read_volume(rd_reader file, volume *found) {
    uint8_t header[FIELDS_SIZE];
    rd_bytes(&file, header, sizeof header);
    *found = (volume){.file = file,
                      .number = rd_le16(header + IN_SET_AT) != 0 ? header[NUMBER_AT] : 0,
                      .file_count = rd_le16(header + FILE_COUNT_AT),
                      .folder_count = rd_le16(header + FOLDER_COUNT_AT),
                      .files_at = rd_le32(header + FILES_AT),
                      .folders_at = rd_le32(header + FOLDERS_AT)};
    return memcmp(header, RD_LITERAL(SIGNATURE)) == 0 ||
           rd_fail(&file, RD_CORRUPT, "it does not start with InstallShield's signature");
}

/* Opens the volume of this name, if it is of the same set and has this number. */
static bool open_sibling(const volume *known, rd_text name, unsigned number, volume *found) {
    rd_reader file;
    return known->number != 0 && number != 0 &&
           archives_open_volume(known->file.job, &file, name.chars) && read_volume(file, found) &&
           found->number == number && found->file_count == known->file_count;
}

static bool has_predecessor(const volume *own) {
    const char *name = own->file.source->name;
    volume previous;
    return open_sibling(own, archives_previous_volume(name, true), own->number - 1, &previous) ||
           open_sibling(own, archives_previous_volume(name, false), own->number - 1, &previous);
}

static rd_text next_name(const volume *known) {
    return archives_next_volume(known->file.source->name);
}

/* Numbers rise and fit a byte, so a set ends. */
static void open_successors(volume_set *set) {
    volume *last = set->volumes;
    while (open_sibling(last, next_name(last), last->number + 1, last + 1)) {
        last++;
    }
    set->count = (size_t)(last - set->volumes) + 1;
}

static void fail_for_next_volume(const volume_set *set, const rd_reader *attempt) {
    const volume *last = &set->volumes[set->count - 1];
    rd_fail(attempt, RD_MISSING_COMPANION, "it needs the volume after %s, which is not beside it",
            last->file.source->name);
}

/* ---- A file's bytes ------------------------------------------------------------------------- */

/* A split file runs up to its volume's tables, and goes on behind the next one's header. */
static size_t gather_parts(volume_set *set, size_t home, const file_record *record,
                           const rd_reader *attempt) {
    uint32_t offset = rd_le32(record->fields + OFFSET_AT);
    uint64_t left = rd_le32(record->fields + PACKED_SIZE_AT);
    bool is_split = set->volumes[home].number != 0 &&
                    record->fields[LAST_VOLUME_AT] != record->fields[FIRST_VOLUME_AT];
    for (size_t i = home; i < set->count; i++) {
        rd_reader file = set->volumes[i].file;
        file.fault = attempt->fault;
        uint64_t room = rd_max(set->volumes[i].folders_at, offset) - offset;
        uint64_t size = is_split ? rd_min(left, room) : left;
        set->parts[i - home] = rd_slice(&file, offset, size);
        left -= size;
        if (left == 0 || !rd_ok(attempt)) {
            return i - home + 1;
        }
        offset = DATA_AT;
    }
    fail_for_next_volume(set, attempt);
    return 0;
}

static void unpack_parts(rd_reader *parts, size_t count, const file_record *record) {
    uint32_t size = rd_le32(record->fields + SIZE_AT);
    lz_window window = lz_open(parts->job, (lz_target){.to = LZ_TO_ARTIFACT, .size = size});
    if (record->fields[FLAGS_AT] & STORED) {
        for (size_t i = 0; i < count; i++) {
            lz_write_from(&window, &parts[i], rd_size(&parts[i]));
        }
    } else if (size > 0) {
        dcl_unpack_parts(parts, count, &window);
    }
    lz_close(&window, &parts[count - 1]);
}

static void unpack(volume_set *set, size_t home, const file_record *record,
                   const rd_reader *attempt) {
    size_t count = gather_parts(set, home, record, attempt);
    if (count == 0) {
        return;
    }
    if (rd_ok(attempt)) {
        unpack_parts(set->parts, count, record);
    }
    archives_blame_volumes(set->parts, count);
}

/* ---- The tables ----------------------------------------------------------------------------- */

static void leave_record(rd_reader *in, uint64_t start, uint16_t size) {
    if (start + size < rd_tell(in)) {
        rd_fail(in, RD_CORRUPT, "a record of the tables is shorter than its fields");
    }
    rd_seek(in, start + size);
}

static void index_folders(volume_set *set, const volume *home) {
    rd_reader in = rd_at(&home->file, home->folders_at);
    for (uint32_t i = 0; i < home->folder_count && rd_ok(&in); i++) {
        uint8_t fields[FOLDER_NAME_AT];
        set->folders[i] = (uint32_t)rd_tell(&in);
        rd_bytes(&in, fields, sizeof fields);
        leave_record(&in, set->folders[i], rd_le16(fields + FOLDER_RECORD_SIZE_AT));
    }
}

static bool read_record(rd_reader *in, file_record *record) {
    uint64_t start = rd_tell(in);
    rd_bytes(in, record->fields, sizeof record->fields);
    rd_bytes(in, record->name, record->fields[NAME_SIZE_AT]);
    leave_record(in, start, rd_le16(record->fields + RECORD_SIZE_AT));
    return rd_ok(in);
}

/* Writes the folder's name and a separator, and gives their size. */
static size_t read_folder(const volume_set *set, const rd_reader *file, uint32_t index,
                          uint8_t *path) {
    rd_reader in = rd_at(file, (uint64_t)set->folders[index] + FOLDER_NAME_AT - 2);
    size_t size = (size_t)rd_min(rd_u16le(&in), FOLDER_NAME_MAX);
    rd_bytes(&in, path, size);
    path[size] = '\\';
    return size > 0 ? size + 1 : 0;
}

static bool open_entry(const volume_set *set, const volume *home, const file_record *record) {
    uint8_t path[FOLDER_NAME_MAX + 1 + sizeof record->name];
    uint32_t folder = rd_le16(record->fields + FOLDER_AT);
    size_t size = 0;
    if (folder < home->folder_count) {
        size = read_folder(set, &home->file, folder, path);
    } else {
        rd_damage(&home->file, RD_CORRUPT, "the folder of file %u is not listed", record->index);
    }
    memcpy(path + size, record->name, record->fields[NAME_SIZE_AT]);
    return rd_open_member(home->file.job,
                          (rd_member){.index = record->index,
                                      .encoding = RD_CP1252,
                                      .name = path,
                                      .name_size = size + record->fields[NAME_SIZE_AT],
                                      .size = rd_le32(record->fields + SIZE_AT)});
}

/* The outermost volumes also answer for the files that lie beyond them. */
static void deliver(volume_set *set, size_t home, const file_record *record) {
    const volume *own = &set->volumes[home];
    unsigned first = record->fields[FIRST_VOLUME_AT];
    bool starts_here = own->number == 0 || first == own->number;
    bool starts_later = first == 0 || first > own->number;
    bool is_lost = starts_later ? home == set->count - 1
                                : home == 0 && record->fields[LAST_VOLUME_AT] >= own->number;
    if (!(starts_here || is_lost) || !open_entry(set, own, record)) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(&set->volumes[0].file, &fault);
    if (starts_here) {
        unpack(set, home, record, &attempt);
    } else if (starts_later) {
        fail_for_next_volume(set, &attempt);
    } else {
        rd_fail(&attempt, RD_MISSING_COMPANION, "it starts in volume %u, which is missing", first);
    }
    rd_close_member(&attempt);
}

/* Gives the end of the tables. */
static uint64_t deliver_volume(volume_set *set, size_t home) {
    const volume *own = &set->volumes[home];
    index_folders(set, own);
    rd_reader in = rd_at(&own->file, own->files_at);
    for (file_record record = {0}; record.index < own->file_count && read_record(&in, &record);
         record.index++) {
        deliver(set, home, &record);
    }
    return rd_report(&in) ? rd_tell(&in) : rd_size(&in);
}

/* For a volume whose files are delivered with the first. A cut shows in the tables at its end. */
static void check_volume(const volume *own) {
    rd_reader in = rd_at(&own->file, own->files_at);
    file_record record;
    for (uint32_t i = 0; i < own->file_count && read_record(&in, &record); i++) {
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    volume_set *set = rd_allocate(job, sizeof *set);
    if (set == NULL || !read_volume(rd_input(job), set->volumes)) {
        return;
    }
    if (has_predecessor(set->volumes)) {
        check_volume(set->volumes);
        return;
    }
    open_successors(set);
    rd_extent(job, deliver_volume(set, 0));
    for (size_t i = 1; i < set->count; i++) {
        deliver_volume(set, i);
    }
}

RD_FORMAT(archives_installshield_format, .id = "installshield",
          .flags = RD_HAS_MEMBERS | RD_ARCHIVE, .description = "InstallShield 3 archive",
          .recognition = "the signature 13 5D 65 8C", .artifacts = ARCHIVE_ARTIFACTS,
          .memory = sizeof(volume_set) + LZ_MEMORY + RD_KIB, .probe = probe, .decode = decode);
