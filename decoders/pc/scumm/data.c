/* A data file of SCUMM: a table of rooms, and for each a bundle of the room and its resources. */

#include "scumm/resources.h"
#include "shared/palette.h"
#include "shared/part.h"

enum { KEY = 0x69, ROOMS = 256, RESOURCE_MAX = 16 << 20 };
enum { GLIMPSE_SIZE = 12, OLD_TAG_AT = 4, OLD_TABLE_TAG_AT = 10, TABLE_ENTRY_SIZE = 5 };

typedef enum kind { ROOM, COSTUME, CHARSET, SOUND, NEW_COSTUME, KINDS } kind;

static const struct {
    char tag[CHUNK_TAG_SIZE + 1], old_tag[CHUNK_TAG_SIZE + 1];
    char name[sizeof "costume"];
} kinds[KINDS] = {
    [ROOM] = {"ROOM", "RO  ", "scene"},          [COSTUME] = {"COST", "CO  ", "costume"},
    [CHARSET] = {"CHAR", "CHAR", "font"},        [SOUND] = {"SOUN", "SO  ", "sound"},
    [NEW_COSTUME] = {"AKOS", "AKOS", "costume"},
};

typedef struct data_file {
    scumm_dialect dialect;
    uint32_t offsets[ROOMS]; /* by a room's number; 0 if it is not here */
} data_file;

static bool recognise(const uint8_t *start, scumm_dialect *dialect) {
    uint8_t bytes[GLIMPSE_SIZE];
    for (unsigned key = 0; key <= KEY; key += KEY) {
        memcpy(bytes, start, sizeof bytes);
        scumm_unmask(bytes, sizeof bytes, (uint8_t)key);
        bool is_new = !memcmp(bytes, "LECF", 4) && !memcmp(bytes + CHUNK_HEAD_SIZE, "LOFF", 4);
        bool is_old =
            !memcmp(bytes + OLD_TAG_AT, "LE", 2) && !memcmp(bytes + OLD_TABLE_TAG_AT, "FO", 2);
        if (is_new || is_old) {
            *dialect = (scumm_dialect){.key = (uint8_t)key, .is_old = is_old};
            return true;
        }
    }
    return false;
}

static rd_grade probe(const rd_glimpse *file) {
    scumm_dialect dialect;
    return file->head_size >= GLIMPSE_SIZE && recognise(file->head, &dialect) ? RD_BY_MAGIC : RD_NO;
}

static void read_table(data_file *file, rd_reader *in) {
    rd_reader table = rd_take(in, scumm_read_head(in, file->dialect).size);
    unsigned count = rd_u8(&table) ^ file->dialect.key;
    for (unsigned i = 0; i < count; i++) {
        uint8_t entry[TABLE_ENTRY_SIZE];
        rd_bytes(&table, entry, sizeof entry);
        scumm_unmask(entry, sizeof entry, file->dialect.key);
        file->offsets[entry[0]] = rd_le32(entry + 1);
    }
}

static void save_resource(scumm_room *room, rd_reader in, kind what, unsigned number) {
    rd_text stem = rd_print("%s/%ss/%02u", room->folder.chars, kinds[what].name, number);
    if (what == SOUND) {
        scumm_save_sound(in, room->dialect, stem.chars);
    } else if (what == COSTUME) {
        scumm_save_costume(in, &room->palette, rd_print("%s.png", stem.chars).chars);
    } else if (what == CHARSET) {
        scumm_save_charset(in, rd_print("%s.png", stem.chars).chars);
    } else if (what == NEW_COSTUME) {
        rd_fail(&in, RD_UNSUPPORTED, "AKOS costumes are not supported");
    } else if (number == 0) {
        scumm_save_room(room, in);
    } else {
        rd_fail(&in, RD_CORRUPT, "a bundle holds a second room");
    }
}

static void load_resource(const data_file *file, scumm_room *room, const rd_reader *body, kind what,
                          unsigned number) {
    rd_fault fault;
    rd_reader in = rd_attempt(body, &fault);
    rd_reader origin = in;
    if (rd_size(&in) > RESOURCE_MAX) {
        rd_fail(&in, RD_LIMIT, "it is larger than %d MiB", RESOURCE_MAX >> 20);
    }
    uint8_t *bytes = rd_load(&in, rd_size(&in));
    if (bytes != NULL) {
        size_t size = (size_t)rd_size(&in);
        rd_source storage;
        scumm_unmask(bytes, size, file->dialect.key);
        save_resource(room, rd_over(&origin, &storage, bytes, size), what, number);
    }
    rd_release(in.job, bytes);
    part_settle(&in, "room %u, %s %u", room->number, kinds[what].name, number);
}

static void save_bundle(const data_file *file, rd_reader in, unsigned number) {
    scumm_room room = {.number = number,
                       .folder = rd_print("rooms/%03u", number),
                       .dialect = {.is_old = file->dialect.is_old}};
    palette_grey(&room.palette);
    for (unsigned i = 0; i < RGBI_COLORS; i++) {
        room.palette.colors[i] = color_from_rgbi(i);
    }
    rd_skip(&in, file->dialect.is_old ? sizeof(uint16_t) : 0); /* the room's number again */
    unsigned counts[KINDS] = {0};
    for (scumm_block block; scumm_next(&in, file->dialect, &block);) {
        for (kind what = ROOM; what < KINDS; what++) {
            bool is_wanted = what == SOUND || !rd_wants_only_members(in.job);
            if (is_wanted &&
                (scumm_is(&block, kinds[what].tag) || scumm_is(&block, kinds[what].old_tag))) {
                load_resource(file, &room, &block.body, what, counts[what]++);
            }
        }
        if (scumm_is(&block, "RMDA")) {
            rd_fail(&in, RD_UNSUPPORTED, "Humongous Entertainment's rooms are not supported");
        }
    }
}

/* The table points at an old bundle's head, and at a new one's body. Each is found by it, so that
 * damage in one costs no other. */
static void find_bundle(const data_file *file, const rd_reader *whole, unsigned number) {
    rd_fault fault;
    rd_reader in = rd_attempt(whole, &fault);
    rd_seek(&in, file->offsets[number] - (file->dialect.is_old ? 0 : CHUNK_HEAD_SIZE));
    chunk_head head = scumm_read_head(&in, file->dialect);
    if (!chunk_is(&head, file->dialect.is_old ? "LF  " : "LFLF")) {
        rd_fail(&in, RD_CORRUPT, "it is not where the table says");
    }
    rd_reader bundle = in;
    save_bundle(file, rd_take(&bundle, rd_min(head.size, rd_left(&in))), number);
    rd_need(&in, head.size);
    part_settle(&in, "room %u", number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    data_file file = {0};
    uint8_t start[GLIMPSE_SIZE];
    rd_bytes(&in, start, sizeof start);
    if (!recognise(start, &file.dialect)) {
        rd_fail(&in, RD_CORRUPT, "it does not start with a table of rooms");
    }
    rd_seek(&in, 0);
    uint64_t end = scumm_read_head(&in, file.dialect).size;
    end += rd_tell(&in);
    read_table(&file, &in);
    for (unsigned number = 0; number < ROOMS && rd_ok(&in); number++) {
        if (file.offsets[number] != 0) {
            find_bundle(&file, &in, number);
        }
    }
    rd_seek(&in, end);
    rd_extent(job, end);
}

RD_FORMAT(
    scumm_data_format, .id = "scumm", .flags = RD_HAS_MEMBERS,
    .description = "data file of a LucasArts SCUMM game, versions 4 to 7",
    .recognition = "starts with the blocks LECF and LOFF, or LE and FO, plain or under XOR 69",
    .artifacts = "in rooms/NNN/: background.png, palette-N.pal and .gpl, room.json, "
                 "objects/NNN-STATE.png, costumes/NN.png, fonts/NN.png, "
                 "sounds/NN-N-CARD.mid, .voc or .bin",
    .memory = RESOURCE_MAX + SCUMM_CANVAS_MAX + RD_MIB, .probe = probe, .decode = decode);
