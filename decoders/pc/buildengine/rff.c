/* Blood's resource file. Its table, and the start of some entries, are under a running XOR. */
#include "shared/directory.h"

#define SIGNATURE "RFF\x1a"

enum {
    PLAIN_VERSION = 0x200,
    FIRST_CIPHER_VERSION = 0x300,
    LAST_VERSION = 0x301,
    ROW_SIZE = 48,
    EXTENSION_AT = 33,
    EXTENSION_SIZE = 3,
    STEM_AT = 36,
    STEM_SIZE = 8,
    FLAG_CIPHERED = 16,
    CIPHERED_SIZE = 256
};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

/* The key goes up by one for every two bytes, so it is counted in halves. */
static void decipher(uint8_t *bytes, size_t size, uint64_t half_key) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= (uint8_t)((half_key + i) / 2);
    }
}

/* The table's context is the half key of its first byte, or NULL if it is plain. */
static bool read_row(directory *table, directory_entry *entry) {
    const uint64_t *half_key = table->context;
    uint8_t row[ROW_SIZE];
    rd_bytes(&table->rows, row, sizeof row);
    if (half_key != NULL) {
        decipher(row, sizeof row, *half_key + (uint64_t)entry->index * ROW_SIZE);
    }
    directory_parse_fields(table->layout, row, entry);
    const char *extension = (const char *)row + EXTENSION_AT;
    rd_text name =
        rd_print("%s%s%.*s", entry->name, *extension != '\0' ? "." : "", EXTENSION_SIZE, extension);
    directory_set_name(entry, name.chars, name.length);
    entry->size = entry->stored_size;
    return true;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    if ((entry->method & FLAG_CIPHERED) != 0) {
        uint8_t start[CIPHERED_SIZE];
        size_t size = (size_t)rd_min(rd_left(stored), sizeof start);
        rd_bytes(stored, start, size);
        decipher(start, size, 0);
        rd_write(table->data.job, start, size);
    }
    rd_copy(stored, rd_left(stored));
}

static const directory_layout layout = {.row_size = ROW_SIZE,
                                        .offset = {16, 4},
                                        .stored_size = {20, 4},
                                        .method = {32, 1},
                                        .name = {STEM_AT, STEM_SIZE},
                                        .member_flags = RD_NO_FOLDERS,
                                        .read_row = read_row,
                                        .unpack = unpack};

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with RFF");
    }
    uint16_t version = rd_u16le(&in);
    rd_skip(&in, 2);
    uint64_t table_at = rd_u32le(&in);
    uint32_t count = rd_u32le(&in);
    if (version != PLAIN_VERSION && version != FIRST_CIPHER_VERSION && version != LAST_VERSION) {
        rd_fail(&in, RD_UNSUPPORTED, "version 0x%x is not known", version);
    }
    uint64_t half_key = 2 * table_at + (version == FIRST_CIPHER_VERSION);
    directory_save((directory){&layout, .rows = rd_at(&in, table_at), .data = in, .count = count,
                               .context = version == PLAIN_VERSION ? NULL : &half_key});
}

RD_FORMAT(buildengine_rff_format, .id = "blood-rff", .flags = RD_HAS_MEMBERS,
          .description = "Blood resource file", .recognition = "the signature RFF, then 1A",
          .artifacts = "files/NAME, info.json", .probe = probe, .decode = decode);
