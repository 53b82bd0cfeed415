/* Any file as a DAT. What the parser writes must make a table, in which each entry is found by its
 * own hash; and a refusal must name its line. The same bytes also stand for a subverted parser's.
 */
#include "dat/dat.h"

#include "audit/table.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

enum { LOOKED_UP_MAX = 16 };

typedef struct parsing {
    rd_span input;
    reply answer;
} parsing;

static uint8_t batch[RECORD_BATCH_MAX];

static bool read_input(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    rd_span text = ((parsing *)context)->input;
    VERIFY(file == INPUT_FILE && offset < text.size && size <= text.size - offset);
    memcpy(target, text.data + offset, size);
    return true;
}

static bool take_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    return reply_feed(&((parsing *)context)->answer, batch, size);
}

static void look_up_entries(dat_table *table) {
    rd_fault fault = {0};
    VERIFY(table_make_index(table, &fault));
    for (size_t i = 0; i < rd_min(table->entries.size / sizeof(dat_entry), LOOKED_UP_MAX); i++) {
        const dat_entry *entry = &table_entries(table)[i];
        dat_record record;
        memcpy(&record, table->records.data + entry->record, sizeof record);
        hashes dump = {.size = record.size, .crc = record.crc};
        memcpy(dump.sha1, record.sha1, sizeof dump.sha1);
        json_t *matches = table_match(table, &(hashes){0}, &dump);
        VERIFY(matches != NULL && (atomic_load(&entry->is_met) || record.size == 0));
        json_decref(matches);
    }
}

static void check_as_text(rd_span text) {
    const job_request request = {.task = TASK_PARSE_DAT, .size = text.size};
    char running[RD_ID_MAX] = "";
    dat_table table = {0};
    parsing self = {.input = text};
    job_port port = {.files = {&self, read_input, open_no_companion},
                     .context = &self,
                     .batch = batch,
                     .flush = take_batch,
                     .running = running};
    reply_start(&self.answer, &request, table_sink(&table));
    dat_run(&request, &port);
    rd_fault fault = self.answer.fault;
    VERIFY(self.answer.finished);
    if (fault.kind == RD_OK) {
        VERIFY(table_add_list(&table, "a.dat", &fault));
        look_up_entries(&table);
    } else {
        VERIFY(fault.kind == RD_LIMIT || strncmp(fault.message, "line ", strlen("line ")) == 0);
    }
    reply_free(&self.answer);
    table_free(&table);
}

static void check_as_records(rd_span records) {
    dat_table table = {0};
    rd_fault fault = {0};
    put_bytes(&table.records, records.data, records.size);
    if (table_add_list(&table, "a.dat", &fault)) {
        look_up_entries(&table);
    }
    table_free(&table);
}

static void check_dat(rd_span bytes) {
    check_as_text(bytes);
    check_as_records(bytes);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    const char *const texts[] = {
        "clrmamepro ( name \"A list\" forcepacking zip )\r\n"
        "game ( comment One rom ( name a(1).bin size 4 crc 1234ABC baddump ) disk ( name d ) )\n"
        "resource ( rom ( sha1 0123456789abcdef0123456789ABCDEF01234567 name \"b )\" ) name Two )\n"
        "emulator ( a ( b c ) )\n",
        "\xEF\xBB\xBF<?xml version='1.0' encoding='ISO-8859-1'?>\n"
        "<!DOCTYPE datafile SYSTEM 'a.dtd' [<!ATTLIST rom size CDATA '4'>]>\n"
        "<datafile><header><name>A &amp; <![CDATA[B]]></name></header><!-- c -->\n"
        "<dir><game name='One &#233;'><rom name='a' crc='1234abcd'/><rom name='b'/></game></dir>\n"
        "<machine name='Two'><rom sha1='0123456789abcdef0123456789abcdef01234567'/></machine>\n"
        "</datafile>\n",
        "<!DOCTYPE datafile [<!ENTITY a 'aa'>]><datafile>&a;</datafile>"};
    for (size_t i = 0; i < RD_COUNT(texts); i++) {
        buffer seed = {0};
        put_text(&seed, texts[i]);
        seed_add(folder, seed);
    }
    buffer records = {0};
    for (uint32_t kind = 0; kind < DAT_KIND_COUNT; kind++) {
        const dat_record record = {.size = 1, .crc = kind, .kind = kind, .name_size = sizeof "a"};
        put_bytes(&records, &record, sizeof record);
        put_bytes(&records, "a", sizeof "a");
    }
    seed_add(folder, records);
}

const fuzz_target dat_target = {
    .name = "dat", .family = "host", .check = check_dat, .write_seeds = write_seeds};
