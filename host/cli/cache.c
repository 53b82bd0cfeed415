/* `cache`: stats, prune, verify and clear. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "cache/upkeep.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/run.h"
#include "input/file_name.h"

static upkeep_task *choose_task(const arguments *given) {
    static const struct {
        const char *name;
        upkeep_task *run;
    } tasks[] = {{"stats", upkeep_stats},
                 {"prune", upkeep_prune},
                 {"verify", upkeep_verify},
                 {"clear", upkeep_clear}};
    for (size_t i = 0; i < RD_COUNT(tasks) && given->operand_count == 1; i++) {
        if (strcmp(given->operands[0], tasks[i].name) == 0) {
            return tasks[i].run;
        }
    }
    return NULL;
}

static void print_json(const char *place, const upkeep_report *report) {
    json_t *facts =
        json_pack("{so si sI sI sI sI sb}", "folder", text_from_bytes(place), "version",
                  CACHE_FORMAT, "records", (json_int_t)report->records, "size",
                  (json_int_t)report->size, "size_limit", (json_int_t)report->size_limit, "removed",
                  (json_int_t)report->removed, "was_damaged", report->was_damaged);
    json_dumpf(facts, stdout, 0);
    putchar('\n');
    json_decref(facts);
}

static void print_words(const char *place, const upkeep_report *report, upkeep_task *task) {
    if (report->was_damaged) {
        puts("The database was damaged, and has been emptied.");
    }
    if (report->was_full && task == upkeep_prune) {
        puts("The disk was too full to prune the cache, so it has been emptied.");
    }
    if (task != upkeep_stats) {
        printf("removed  %" PRIu64 "%s\n", report->removed,
               task == upkeep_verify ? " damaged" : "");
    }
    printf("records  %" PRIu64 "\nsize     %s of %s\nfolder   ", report->records,
           size_in_words((double)report->size).chars,
           size_in_words((double)report->size_limit).chars);
    print_plain(stdout, place);
    putchar('\n');
}

int command_cache(arguments *given) {
    upkeep_task *task = choose_task(given);
    upkeep_report report = {0};
    rd_fault fault = {0};
    database base;
    if (task == NULL) {
        fault_set(&fault, RD_BAD_OPTION, "say one of stats, prune, verify and clear");
    } else if (upkeep_run(&base, &given->cache, task, &report, &fault)) {
        if (given->wants_json) {
            print_json(base.folder, &report);
        } else {
            print_words(base.folder, &report, task);
        }
    }
    if (fault.kind != RD_OK) {
        return command_fail(given, &fault);
    }
    bool found_damage = task == upkeep_verify && (report.removed > 0 || report.was_damaged);
    return found_damage ? EXIT_DAMAGE : EXIT_SUCCESS;
}
