/* Random tables of every placement, whole and cut, against a plain list of their entries. */
#include "shared/directory.h"
#include "support/kit.h"

enum { HEADER_SIZE = 2, ROW_SIZE = 5, ROWS_MAX = 12, ENTRY_MAX = 40, PLACEMENTS = 4 };

/* A row is a u8 that is 0 if it is absent, a u16 offset and a u16 size. */
static bool read_row(directory *table, directory_entry *entry) {
    bool is_read = directory_read_fields(table, entry) != NULL;
    entry->is_absent = entry->method == 0;
    return is_read;
}

/* The header is the placement and the count. */
static void decode_table(rd_job *job) {
    rd_reader in = rd_input(job);
    const directory_layout layout = {.placement = (directory_placement)rd_u8(&in),
                                     .row_size = ROW_SIZE,
                                     .method = {0, 1},
                                     .offset = {1, 2},
                                     .stored_size = {3, 2},
                                     .read_row = read_row};
    uint32_t count = rd_u8(&in);
    uint64_t base = HEADER_SIZE + (uint64_t)count * ROW_SIZE;
    directory_save((directory){&layout, .rows = in, .data = in, .base = base, .count = count});
}

static RD_FORMAT(table_format, .id = "table", .flags = RD_HAS_MEMBERS, .decode = decode_table);
static const rd_plugin plugin = {RD_ABI_VERSION, sizeof plugin, "table", RD_FORMATS(&table_format)};

typedef struct sample {
    directory_placement placement;
    unsigned count;
    size_t starts[ROWS_MAX], sizes[ROWS_MAX];
    buffer file;
} sample;

static sample random_table(rng *random) {
    sample made = {.placement = (directory_placement)rng_below(random, PLACEMENTS)};
    made.count = rng_between(random, 1, ROWS_MAX);
    put_u8(&made.file, made.placement);
    put_u8(&made.file, made.count);
    buffer body = {0};
    bool is_chain = made.placement == DIRECTORY_AFTER_ROW;
    buffer *data = is_chain ? &made.file : &body;
    for (unsigned i = 0; i < made.count; i++) {
        bool is_present = rng_chance(random, 80);
        made.sizes[i] =
            is_present && rng_chance(random, 80) ? rng_between(random, 1, ENTRY_MAX) : 0;
        put_u8(&made.file, is_present);
        put_le16(&made.file, is_present ? body.size : UINT16_MAX);
        put_le16(&made.file, is_present ? made.sizes[i] : UINT16_MAX);
        made.starts[i] = data->size + (is_chain ? 0 : HEADER_SIZE + (size_t)made.count * ROW_SIZE);
        for (size_t k = 0; k < made.sizes[i]; k++) {
            put_u8(data, rng_byte(random));
        }
    }
    put_and_free(&made.file, body);
    return made;
}

/* Gives the number of members: one for each entry that has bytes and ends inside this size. */
static unsigned expect_entries(const harness_result *result, const sample *made, size_t size) {
    unsigned members = 0;
    for (unsigned i = 0; i < made->count; i++) {
        rd_text name = rd_print("files/%03u.bin", i);
        if (made->sizes[i] > 0 && made->starts[i] + made->sizes[i] <= size) {
            expect_bytes(result, name.chars, made->file.data + made->starts[i], made->sizes[i]);
            members++;
        } else {
            expect_no_artifact(result, name.chars);
        }
    }
    return members;
}

static const harness_result *decode_table_file(buffer file) {
    return decode_with(&plugin, (decode_case){"TABLE", file, .format = "table"});
}

TEST(every_entry_with_bytes_becomes_a_member) {
    rng random = {1};
    for (int round = 0; round < 200; round++) {
        sample made = random_table(&random);
        const harness_result *result = decode_table_file(made.file);
        expect_ok(result, "table");
        expect_unread(result, 0, 0);
        unsigned members = expect_entries(result, &made, made.file.size);
        expect_facts(result, "info.json", "{'entry_count': %u, 'member_count': %u}", made.count,
                     members);
        buffer_free(&made.file);
    }
}

/* Entries that end at the next are left out, since the last of them has no size to miss. */
TEST(a_cut_costs_just_the_entries_that_it_touches) {
    rng random = {2};
    for (int round = 0; round < 200; round++) {
        sample made = random_table(&random);
        size_t size = rng_below(&random, made.file.size);
        if (made.placement != DIRECTORY_UP_TO_NEXT) {
            const harness_result *result = decode_table_file(cut_to(made.file, size));
            unsigned members = expect_entries(result, &made, size);
            expect_error(result, members > 0 ? STATUS_PARTIAL : STATUS_FAILED, RD_TRUNCATED, "end");
        }
        buffer_free(&made.file);
    }
}
