/* `decode` and `identify`: the two commands that make a run. */
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

#include "base/fault.h"
#include "cli/client.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "output/lock.h"

static run_control control;
static volatile sig_atomic_t caught_signal;

static void cancel(int number) {
    caught_signal = number;
    atomic_store(&control.cancelled, true);
}

/* The first lets the run take back its half-written artifacts; a second one ends it at once. */
static void catch_interruptions(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = cancel, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < RD_COUNT(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

static run_result run(arguments *given, run_observer observer) {
    run_result result = {0};
    crew team;
    catch_interruptions();
    if (given->socket != NULL) {
        result = client_run(given, &control, observer);
    } else if (session_open(&team, given, given->command == COMMAND_DECODE, &result.fault)) {
        result = run_files(&team, &given->run, &control, observer);
        session_advise(&team, given);
        session_close(&team);
    }
    return result;
}

/* An interrupted program dies of its signal, so that a script around it stops too. */
static int conclude(const arguments *given, const run_result *result) {
    if (caught_signal != 0) {
        complain("interrupted%s", given->command == COMMAND_DECODE
                                      ? "; the manifest lists the files that were finished"
                                      : "");
        fflush(stdout);
        raise(caught_signal);
    }
    return result->fault.kind != RD_OK ? command_fail(given, &result->fault)
                                       : run_exit_status(result);
}

static void print_error(const json_t *line) {
    const json_t *error = json_object_get(line, "error");
    uint64_t offset = json_count(error, "offset");
    const char *kind = json_text(error, "kind");
    bool is_in_the_data =
        offset > 0 || strcmp(kind, "corrupt") == 0 || strcmp(kind, "truncated") == 0;
    char place[RD_TEXT_MAX] = "";
    if (is_in_the_data) {
        snprintf(place, sizeof place, " at offset %" PRIu64, offset);
    }
    complain("%s: %s: %s (%s%s)", json_text(line, "path"), json_text(line, "status"),
             json_text(error, "message"), kind, place);
}

typedef struct audience {
    summary totals;
    progress bar;
    bool has_only; /* --only was given */
} audience;

static bool report_decoded(void *context, json_t *line) {
    audience *self = context;
    summary_add(&self->totals, line);
    progress_add(&self->bar, line);
    bool has_error = json_object_get(line, "error") != NULL;
    if (has_error || json_is_true(json_object_get(line, "named"))) {
        progress_hide(&self->bar);
        if (has_error) {
            print_error(line);
        } else {
            complain(
                "%s: unknown: %s", json_text(line, "path"),
                self->has_only
                    ? "none of the formats of --only recognises it"
                    : "no format recognises it (--format names one, and --carve looks inside it)");
        }
        progress_show(&self->bar);
    }
    return true;
}

static void report_wait(void *context) {
    audience *self = context;
    progress_hide(&self->bar);
    complain(LOCK_WAIT_WORDS);
    progress_show(&self->bar);
}

int command_decode(arguments *given) {
    audience listeners = {.has_only = given->run.request.only[0] != '\0'};
    control.on_wait = report_wait;
    summary_start(&listeners.totals);
    progress_start(&listeners.bar, given, !given->is_quiet && isatty(STDERR_FILENO));
    run_result result = run(given, (run_observer){report_decoded, &listeners});
    progress_stop(&listeners.bar);
    if (!given->is_quiet && (result.fault.kind == RD_OK || listeners.totals.files > 0)) {
        bool is_done = result.is_whole && result.fault.kind == RD_OK;
        summary_print(&listeners.totals, &given->run, is_done && given->run.makes_gallery);
    }
    summary_free(&listeners.totals);
    return conclude(given, &result);
}

/* The matches of one game follow each other. */
static void print_games(const json_t *matches) {
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const char *game = json_text(json_array_get(matches, i), "game");
        if (i == 0 || strcmp(game, json_text(json_array_get(matches, i - 1), "game")) != 0) {
            fputs(" [", stdout);
            print_plain(stdout, game);
            putchar(']');
        }
    }
}

static void print_rules(const json_t *line) {
    const json_t *rules = json_object_get(line, "rules");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        fputs("\n  ", stdout);
        print_plain(stdout, json_text(json_array_get(rules, i), "format"));
        putchar(' ');
        print_plain(stdout, json_text(json_array_get(rules, i), "why"));
    }
    if (rules != NULL && json_array_size(rules) == 0 && json_text(line, "format")[0] == '\0') {
        static const char *const reasons[LEFTOVER_KINDS] = {
            [LEFTOVER_PROGRAM] = "by its name it is a program; --carve looks inside it",
            [LEFTOVER_EMPTY] = "it is empty",
            [LEFTOVER_DATA] = "no rule came near, by its name or by its first and last bytes"};
        printf("\n  %s", reasons[leftover_kind_of(line)]);
    }
}

static bool report_identified(void *context, json_t *line) {
    const arguments *given = context;
    if (json_object_get(line, "error") != NULL) {
        print_error(line);
    }
    if (given->wants_json) {
        json_t *brief =
            json_pack("{sO sO sO* sO* sO*}", "path", json_object_get(line, "path"), "format",
                      json_object_get(line, "format"), "guessed", json_object_get(line, "guessed"),
                      "dat", json_object_get(line, "dat"), "rules", json_object_get(line, "rules"));
        json_dumpf(brief, stdout, isatty(STDOUT_FILENO) ? JSON_ENSURE_ASCII : 0);
        json_decref(brief);
    } else {
        const char *format = json_text(line, "format");
        print_plain(stdout, json_text(line, "path"));
        printf(": %s%s", format[0] != '\0' ? format : "unknown",
               json_is_true(json_object_get(line, "guessed")) ? " (guessed)" : "");
        print_games(json_object_get(line, "dat"));
        print_rules(line);
    }
    return putchar('\n') != EOF;
}

int command_identify(arguments *given) {
    run_result result = run(given, (run_observer){report_identified, given});
    return conclude(given, &result);
}
