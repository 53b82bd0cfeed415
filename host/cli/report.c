/* `report`: what each game gave, as a table, CSV or JSON. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"
#include "cli/census.h"
#include "cli/commands.h"
#include "cli/terminal.h"

/* ---- The table ------------------------------------------------------------------------------ */

enum { LARGEST_SHOWN = 10, COLUMN_WIDTH = 6 };

/* The name comes last, so that no length or script of it upsets the columns. */
static const struct {
    census_count count;
    const char *title;
} columns[] = {{COUNT_FILES, "files"},
               {COUNT_OK, "ok"},
               {COUNT_DAMAGED, "damaged"},
               {COUNT_PICTURES, "pictures"},
               {COUNT_ANIMATIONS, "animations"},
               {COUNT_MAPS, "maps"},
               {COUNT_SOUNDS, "sounds"},
               {COUNT_SONGS, "songs"},
               {COUNT_UNKNOWN_PROGRAMS, "programs"},
               {COUNT_UNKNOWN_EMPTY, "empty"},
               {COUNT_UNKNOWN_DATA, "data"}};

static int width_of(size_t column) {
    return (int)rd_max(strlen(columns[column].title), COLUMN_WIDTH);
}

static void print_titles(void) {
    int known_width = 0;
    for (size_t i = 0; columns[i].count != COUNT_UNKNOWN_PROGRAMS; i++) {
        known_width += width_of(i) + 1;
    }
    printf("%*s------ unknown -------\n", known_width, "");
    for (size_t i = 0; i < RD_COUNT(columns); i++) {
        printf("%*s ", width_of(i), columns[i].title);
    }
    puts(" game");
}

static void print_name(const char *before, const char *name) {
    fputs(before, stdout);
    print_plain(stdout, name);
    putchar('\n');
}

static void print_row(const json_t *counts, const char *name) {
    for (size_t i = 0; i < RD_COUNT(columns); i++) {
        printf("%*" PRIu64 " ", width_of(i), json_count(counts, census_keys[columns[i].count]));
    }
    print_name(" ", name);
}

static rd_text size_under(const json_t *record, const char *key) {
    return size_in_words((double)json_count(record, key));
}

static void print_damaged(const json_t *file) {
    const json_t *error = json_object_get(file, "error");
    fputs("  ", stdout);
    print_plain(stdout, json_text(file, "path"));
    print_plain(stdout, rd_print(": %s: ", json_text(file, "status")).chars);
    print_name("", json_text(error, "message"));
}

static void print_unknown(const json_t *group) {
    printf("%10s in %5" PRIu64, size_under(group, "bytes").chars, json_count(group, "files"));
    print_name("  ", json_text(group, "extension"));
}

static void print_duplicates(const json_t *copies) {
    const json_t *files = json_object_get(copies, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        printf("%10s", i == 0 ? size_under(copies, "size").chars : "=");
        print_name("  ", json_text(json_array_get(files, i), "path"));
    }
}

static void print_list(const json_t *list, const char *title, size_t most,
                       void (*print)(const json_t *record)) {
    size_t count = json_array_size(list);
    if (count > 0) {
        printf("\n%s:\n", title);
    }
    for (size_t i = 0; i < rd_min(count, most); i++) {
        print(json_array_get(list, i));
    }
    if (count > most) {
        printf("  and %zu more, which --json lists\n", count - most);
    }
}

static void print_table(const json_t *report) {
    const json_t *games = json_object_get(report, "games");
    print_titles();
    for (size_t i = 0; i < json_array_size(games); i++) {
        print_row(json_array_get(games, i), json_text(json_array_get(games, i), "game"));
    }
    print_row(json_object_get(report, "total"), "(all)");
    print_list(json_object_get(report, "damaged"), "Damaged", SIZE_MAX, print_damaged);
    print_list(json_object_get(report, "unknown"), "Unknown data", LARGEST_SHOWN, print_unknown);
    print_list(json_object_get(report, "duplicates"), "Duplicates", LARGEST_SHOWN,
               print_duplicates);
    if (json_count(report, "unhashed") > 0) {
        printf("\nFiles that were not compared, as only a run with the cache hashes them: %" PRIu64
               "\n",
               json_count(report, "unhashed"));
    }
}

/* ---- CSV ------------------------------------------------------------------------------------ */

/* A spreadsheet takes a cell that starts with one of these for a formula, even in quotes. */
static void print_csv_text(const char *text) {
    bool is_formula = text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL;
    fputs(is_formula ? "\"'" : "\"", stdout);
    for (const char *next = text; *next != '\0';) {
        size_t length = strcspn(next, "\"");
        char *piece = strndup(next, length);
        print_plain(stdout, piece != NULL ? piece : "");
        free(piece);
        next += length;
        for (; *next == '"'; next++) {
            fputs("\"\"", stdout);
        }
    }
    putchar('"');
}

static void print_csv(const json_t *games) {
    fputs("game", stdout);
    for (census_count count = 0; count < CENSUS_COUNTS; count++) {
        printf(",%s", census_keys[count]);
    }
    putchar('\n');
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        print_csv_text(json_text(game, "game"));
        for (census_count count = 0; count < CENSUS_COUNTS; count++) {
            printf(",%" PRIu64, json_count(game, census_keys[count]));
        }
        putchar('\n');
    }
}

/* ---- The command ---------------------------------------------------------------------------- */

int command_report(arguments *given) {
    rd_fault fault = {0};
    json_t *report = NULL;
    if (given->operand_count != 1) {
        fault_set(&fault, RD_BAD_OPTION, "name one output folder");
    } else if (given->wants_csv && given->wants_json) {
        fault_set(&fault, RD_BAD_OPTION, "choose one of --csv and --json");
    } else {
        report = census_take(given->operands[0], &fault);
    }
    if (report == NULL) {
        return command_fail(given, &fault);
    }
    if (given->wants_json) {
        json_dumpf(report, stdout, isatty(STDOUT_FILENO) ? JSON_ENSURE_ASCII : 0);
        putchar('\n');
    } else if (given->wants_csv) {
        print_csv(json_object_get(report, "games"));
    } else {
        print_table(report);
    }
    json_decref(report);
    return EXIT_SUCCESS;
}
