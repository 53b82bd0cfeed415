#include "hocus/table.h"

#include "shared/companion.h"
#include "shared/search.h"

#define PROGRAM "HOCUS.EXE"

enum { ENTRY_SIZE = 8 };

/* Looks for the font's entry and the next offset. Not any chain of entries will do: read one byte
 * early, the table is a perfect chain too, of numbers 256 times too large. */
static bool find_table(rd_reader *program) {
    enum { LOW = HOCUS_FONT_SIZE % 256, HIGH = HOCUS_FONT_SIZE / 256 };
    static const uint8_t start[] = {0, 0, 0, 0, LOW, HIGH, 0, 0, LOW, HIGH, 0, 0};
    search_pattern pattern = search_prepare(start, sizeof start);
    return search_next(&pattern, program);
}

/* Nothing marks the table's end: it lasts while each member starts where the last one ended. */
static bool read_entries(rd_reader *program, hocus_table *table) {
    table->offset = rd_tell(program);
    table->count = 0;
    table->starts[0] = 0;
    while (rd_left(program) >= ENTRY_SIZE) {
        uint64_t start = rd_u32le(program);
        uint32_t size = rd_u32le(program);
        if (start != table->starts[table->count] || size == 0) {
            break;
        }
        if (table->count == HOCUS_MEMBERS_MAX) {
            return rd_fail(&table->file, RD_LIMIT, PROGRAM " lists more than %d members",
                           HOCUS_MEMBERS_MAX);
        }
        table->starts[++table->count] = start + size;
    }
    return rd_ok(program);
}

bool hocus_load_table(rd_job *job, hocus_table *table) {
    table->file = rd_input(job);
    rd_reader program;
    if (!open_companion(job, &program, PROGRAM, "all artifacts")) {
        return rd_fail(&table->file, RD_MISSING_COMPANION,
                       PROGRAM " is missing: it is needed beside this file, because it holds the "
                               "table of members");
    }
    if (!find_table(&program)) {
        return rd_fail(&table->file, RD_MISSING_COMPANION,
                       "the " PROGRAM " beside it holds no table of members: it is damaged, "
                       "another program, or packed in an unknown way");
    }
    return read_entries(&program, table);
}

unsigned hocus_find_member(const hocus_table *table, unsigned first, uint64_t size) {
    for (unsigned number = first; number < table->count; number++) {
        if (hocus_member_size(table, number) == size) {
            return number;
        }
    }
    return table->count;
}
