/* The libraries of Genus Microprogramming's GX toolkits: a header, a table, and the members. */
#include "shared/directory.h"

#define SIGNATURE "\x01\xCA"

enum { COUNT_AT = 94, HEADER_SIZE = 128, STORED = 0 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE "Copyright (c) Genus")) ? RD_BY_MAGIC : RD_NO;
}

/* A short name has spaces before its dot. */
static bool read_row(directory *table, directory_entry *entry) {
    bool is_read = directory_read_fields(table, entry) != NULL;
    char *kept = entry->name;
    for (const char *letter = entry->name; *letter != '\0'; letter++) {
        if (*letter != ' ') {
            *kept++ = *letter;
        }
    }
    *kept = '\0';
    return is_read;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    (void)table;
    if (entry->method != STORED) {
        rd_fail(stored, RD_UNSUPPORTED, "packing method %u is not supported", entry->method);
    }
    rd_copy(stored, rd_size(stored));
}

static const directory_layout layout = {.row_size = 26,
                                        .method = {0, 1},
                                        .name = {1, 13},
                                        .offset = {14, 4},
                                        .stored_size = {18, 4},
                                        .read_row = read_row,
                                        .unpack = unpack};

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_seek(&in, COUNT_AT);
    uint32_t count = rd_u16le(&in);
    rd_seek(&in, HEADER_SIZE);
    directory_save(directory_take(&layout, &in, count, 0));
}

RD_FORMAT(packs_gxl_format, .id = "gxl", .flags = RD_HAS_MEMBERS, .description = "Genus GX library",
          .recognition = "the bytes 01 CA and Genus's copyright notice",
          .artifacts = "files/NAME, info.json", .probe = probe, .decode = decode);
