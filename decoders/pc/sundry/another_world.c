/* Another World (Out of This World): MEMLIST.BIN lists the resources of the files BANKnn. Those
 * that shrank are packed by ByteKiller, which works from the end to the start. */
#include "shared/companion.h"
#include "shared/sound.h"

enum { ROW_SIZE = 20, TYPE_AT = 1, BANK_AT = 7, OFFSET_AT = 8, STORED_SIZE_AT = 12, SIZE_AT = 16 };
enum { LAST_ROW = 0xFF, BANKS = 256, RESOURCE_MAX = UINT16_MAX, WORD_SIZE = 4 };
enum { SOUND = 0, SOUND_HEADER_SIZE = 8 };

/* The scripts choose a pitch whenever they play a sound. This is the Amiga's usual C. */
enum { RATE = 8363 };

/* ---- ByteKiller ----------------------------------------------------------------------------- */

typedef struct unpacker {
    rd_reader *in;
    uint64_t unread; /* bytes at the start of the input */
    uint64_t bits;   /* below a set bit that marks their end */
    uint32_t check;  /* all words cancel out */
    uint8_t *out;
    size_t size, unwritten;
} unpacker;

static uint32_t previous_word(unpacker *state) {
    if (state->unread < WORD_SIZE) {
        rd_fail(state->in, RD_CORRUPT, "a packed resource runs out of bits");
        return 0;
    }
    state->unread -= WORD_SIZE;
    rd_seek(state->in, state->unread);
    uint32_t word = rd_u32be(state->in);
    state->check ^= word;
    return word;
}

static size_t read_bits(unpacker *state, size_t width) {
    size_t value = 0;
    while (width-- > 0) {
        if (state->bits <= 1) {
            state->bits = UINT64_C(1) << 32 | previous_word(state);
        }
        value = value << 1 | (size_t)(state->bits & 1);
        state->bits >>= 1;
    }
    return value;
}

static void put_literals(unpacker *state, size_t count) {
    for (; count > 0 && state->unwritten > 0; count--) {
        state->out[--state->unwritten] = (uint8_t)read_bits(state, 8);
    }
}

static void put_copy(unpacker *state, size_t count, size_t distance_width) {
    size_t distance = read_bits(state, distance_width);
    if (distance - 1 >= state->size - state->unwritten || count > state->unwritten) {
        rd_fail(state->in, RD_CORRUPT, "a copy leaves its resource");
        return;
    }
    while (count-- > 0) {
        state->unwritten--;
        state->out[state->unwritten] = state->out[state->unwritten + distance];
    }
}

static void unpack_item(unpacker *state) {
    enum { LONG_COPY = 2, LONG_LITERALS = 3 };
    if (read_bits(state, 1) == 0) {
        if (read_bits(state, 1) == 0) {
            put_literals(state, read_bits(state, 3) + 1);
        } else {
            put_copy(state, 2, 8);
        }
        return;
    }
    size_t kind = read_bits(state, 2);
    if (kind == LONG_LITERALS) {
        put_literals(state, read_bits(state, 8) + 9);
    } else if (kind == LONG_COPY) {
        put_copy(state, read_bits(state, 8) + 1, 12);
    } else {
        put_copy(state, kind + 3, kind + 9);
    }
}

/* The last three words are the first bits, the checksum and the size. */
static void unpack(unpacker state) {
    state.unread = rd_size(state.in);
    state.unwritten = state.size;
    state.check = (uint32_t)state.size;
    previous_word(&state);
    previous_word(&state);
    state.bits = previous_word(&state);
    while (state.unwritten > 0 && rd_ok(state.in)) {
        unpack_item(&state);
    }
    if (state.check != 0) {
        rd_fail(state.in, RD_CORRUPT, "the checksum of a packed resource is wrong");
    }
}

/* ---- Resources ------------------------------------------------------------------------------ */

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
        unpack((unpacker){.in = &stored, .out = work->bytes, .size = size});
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

RD_FORMAT(sundry_another_world_format, .id = "another-world",
          .description = "Another World (Out of This World) resources (MEMLIST.BIN, BANKnn)",
          .recognition = "the name MEMLIST.BIN, and rows of known types up to an end mark",
          .artifacts = "sounds/NNN.wav, data/NNN.TYPE, info.json", .memory = sizeof(workspace),
          .probe = probe, .confirm = confirm, .decode = decode);
