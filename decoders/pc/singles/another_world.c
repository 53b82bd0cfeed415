/* Another World (Out of This World): MEMLIST.BIN lists the resources of the files BANKnn. Those
 * that shrank are packed by ByteKiller. */
#include "shared/codecs/bytekiller.h"
#include "shared/companion.h"
#include "shared/sound.h"

enum { ROW_SIZE = 20, TYPE_AT = 1, BANK_AT = 7, OFFSET_AT = 8, STORED_SIZE_AT = 12, SIZE_AT = 16 };
enum { LAST_ROW = 0xFF, BANKS = 256, RESOURCE_MAX = UINT16_MAX, WORD_SIZE = 4 };
enum { SOUND = 0, SOUND_HEADER_SIZE = 8 };

/* The scripts choose a pitch whenever they play a sound. This is the Amiga's usual C. */
enum { RATE = 8363 };

/* A packed resource ends in three words: its first bits, a checksum and its size. */
enum { TRAILER_SIZE = 3 * WORD_SIZE };

typedef struct workspace {
    rd_reader banks[BANKS];
    bool is_sought[BANKS], is_found[BANKS];
    uint8_t bytes[RESOURCE_MAX];
} workspace;

static const char *const extensions[] = {"sound",  "music",    "bitmap",  "palettes",
                                         "script", "polygons", "polygons"};

/* NULL if it is missing, as many are from the demo. */
static const rd_reader *find_bank(rd_job *job, workspace *work, uint8_t number) {
    if (!work->is_sought[number]) {
        work->is_sought[number] = true;
        work->is_found[number] = open_companion(
            job, &work->banks[number], rd_print("BANK%02X", number).chars, "the resources in it");
    }
    return work->is_found[number] ? &work->banks[number] : NULL;
}

/* The words before the size cancel out, and that is the size in the list. */
static bool has_right_sum(rd_span stored, uint32_t size) {
    uint32_t sum = size;
    for (size_t end = stored.size; end >= WORD_SIZE; end -= WORD_SIZE) {
        sum ^= rd_be32(stored.data + end - WORD_SIZE);
    }
    return sum == 0;
}

static bool unpack(rd_reader in, uint8_t *out, uint32_t size) {
    const rd_reader start = in;
    rd_span stored = {.size = (size_t)rd_size(&in)};
    if (stored.size < TRAILER_SIZE || stored.size > RD_BORROW_MAX) {
        return rd_fail(&start, RD_CORRUPT, "a packed resource cannot have %u bytes",
                       (unsigned)stored.size);
    }
    stored.data = rd_borrow(&in, stored.size);
    if (stored.data == NULL || !has_right_sum(stored, size)) {
        return rd_fail(&start, RD_CORRUPT, "the checksum of a packed resource is wrong");
    }
    stored.size -= TRAILER_SIZE;
    bytekiller_stream stream = {stored, rd_be32(stored.data + stored.size), .may_be_cut = true};
    return bytekiller_unpack(stream, out, size) ||
           rd_fail(&start, RD_CORRUPT, "a packed resource does not unpack to its size");
}

/* The header has the words of the part that is played once, and of the loop that follows it. */
static void save_sound(rd_reader *in, unsigned number) {
    uint32_t once = 2U * rd_u16be(in);
    uint32_t length = once + 2U * rd_u16be(in);
    rd_reader samples = rd_slice(in, SOUND_HEADER_SIZE, length);
    if (length == 0 || !rd_ok(in)) {
        return;
    }
    rd_begin_sound(in->job, sound_mono8(RATE), "sounds/%03u.wav", number);
    sound_copy_signed(&samples);
    if (length > once) {
        rd_loop(in->job, once, length, 0);
    }
    rd_end(in->job);
}

static void save_resource(rd_job *job, workspace *work, const uint8_t *row, unsigned number) {
    uint32_t size = rd_be32(row + SIZE_AT);
    const rd_reader *bank = size > 0 ? find_bank(job, work, row[BANK_AT]) : NULL;
    if (bank == NULL) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(bank, &fault);
    rd_reader stored = rd_slice(&attempt, rd_be32(row + OFFSET_AT), rd_be32(row + STORED_SIZE_AT));
    if (rd_size(&stored) == size) {
        rd_bytes(&stored, work->bytes, size);
    } else {
        unpack(stored, work->bytes, size);
    }
    if (rd_ok(&stored) && row[TYPE_AT] == SOUND) {
        rd_source storage;
        rd_reader sound = rd_over(&stored, &storage, work->bytes, size);
        save_sound(&sound, number);
    } else if (rd_ok(&stored)) {
        rd_save_data(job, work->bytes, size, "data/%03u.%s", number, extensions[row[TYPE_AT]]);
    }
    rd_report(&stored);
}

/* False at the row that ends the list. */
static bool next_row(rd_reader *in, uint8_t row[ROW_SIZE]) {
    if (!rd_bytes(in, row, ROW_SIZE) || row[0] == LAST_ROW) {
        return false;
    }
    if (row[TYPE_AT] >= RD_COUNT(extensions) || rd_be32(row + SIZE_AT) > RESOURCE_MAX) {
        return rd_fail(in, RD_CORRUPT, "a resource has an unknown type or is too large");
    }
    return true;
}

static void decode(rd_job *job) {
    workspace *work = rd_allocate(job, sizeof *work);
    rd_reader in = rd_input(job);
    rd_node info = rd_facts(job);
    uint8_t row[ROW_SIZE];
    unsigned count = 0;
    while (work != NULL && next_row(&in, row)) {
        save_resource(job, work, row, count++);
    }
    rd_put_number(info, "resource_count", count);
    rd_put_number(info, "assumed_rate", RATE);
    rd_save_facts(info, "info.json");
    rd_extent(job, rd_tell(&in));
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_name_matches(file->name, "MEMLIST.BIN") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t row[ROW_SIZE];
    while (next_row(&in, row)) {
    }
    return rd_ok(&in);
}

RD_FORMAT(singles_another_world_format, .id = "another-world",
          .description = "Another World (Out of This World) resources (MEMLIST.BIN, BANKnn)",
          .recognition = "the name MEMLIST.BIN, and rows of known types up to an end mark",
          .artifacts = "sounds/NNN.wav, data/NNN.TYPE, info.json", .memory = sizeof(workspace),
          .probe = probe, .confirm = confirm, .decode = decode);
