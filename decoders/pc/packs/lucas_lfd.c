/* LucasArts' LFD: a chain of typed resources. The first may be a map, which repeats the rows of the
 * others. */
#include "shared/directory.h"
#include "shared/names.h"

#define MAP_SIGNATURE "RMAPresource"

enum { TYPE_SIZE = 4, NAME_SIZE = 8, ROW_SIZE = 16 };

static bool is_type(const uint8_t *type) {
    for (int i = 0; i < TYPE_SIZE; i++) {
        bool is_capital = type[i] >= 'A' && type[i] <= 'Z';
        if (!is_capital && !rd_char_matches((char)type[i], '#') && type[i] != ' ') {
            return false;
        }
    }
    return true;
}

static bool read_row(directory *table, directory_entry *entry) {
    const uint8_t *row = directory_read_fields(table, entry);
    if (row == NULL || !is_type(row)) {
        return rd_fail(&table->rows, RD_CORRUPT, "resource %u has no type", entry->index);
    }
    rd_text name = rd_print("%s.%.*s", entry->name, TYPE_SIZE, (const char *)row);
    directory_set_name(entry, name.chars, name.length);
    return true;
}

static const directory_layout layout = {.placement = DIRECTORY_AFTER_ROW,
                                        .row_size = ROW_SIZE,
                                        .name = {TYPE_SIZE, NAME_SIZE},
                                        .stored_size = {TYPE_SIZE + NAME_SIZE, 4},
                                        .read_row = read_row};

static directory open_table(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t map_size = ROW_SIZE; /* without a map, there is at least one resource */
    if (rd_accept(&in, RD_LITERAL("RMAP"))) {
        rd_skip(&in, NAME_SIZE);
        map_size = rd_u32le(&in);
        rd_skip(&in, map_size);
    }
    return (directory){&layout, .rows = in, .data = in, .count = map_size / ROW_SIZE,
                       .is_uncounted = true};
}

static rd_grade probe(const rd_glimpse *file) {
    if (rd_head_has(file, 0, RD_LITERAL(MAP_SIGNATURE))) {
        return RD_BY_MAGIC;
    }
    return name_ends_with(file->name, ".LFD") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return rd_accept(&in, RD_LITERAL(MAP_SIGNATURE)) ||
           directory_confirm(open_table(job), DIRECTORY_FITS);
}

static void decode(rd_job *job) {
    directory_save(open_table(job));
}

RD_FORMAT(packs_lucas_lfd_format, .id = "lucas-lfd", .flags = RD_HAS_MEMBERS,
          .description = "LucasArts resources (LFD: Dark Forces, TIE Fighter)",
          .recognition = "the signature RMAPresource; or *.LFD, with a chain that fills the file",
          .artifacts = "files/NAME.TYPE, info.json", .probe = probe, .confirm = confirm,
          .decode = decode);
