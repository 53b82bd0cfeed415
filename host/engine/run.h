/* A run: from paths to artifacts and a manifest. This is what the CLI, the daemon and the library
 * call. */
#ifndef HOST_ENGINE_RUN_H
#define HOST_ENGINE_RUN_H

#include "engine/crew.h"

/* Any thread, or a signal handler, may set the flags while the run goes on. */
typedef struct run_control {
    atomic_bool draining;  /* finish the files in hand, and take no more */
    atomic_bool cancelled; /* drop the files in hand too */

    /* NULL, or told once, with the observer's context, that another run has the output folder. */
    void (*on_wait)(void *context);
} run_control;

/* Gets each file's manifest line once its artifacts are whole: from any thread of the run, but
 * from one at a time. False cancels the run. */
typedef struct run_observer {
    bool (*report)(void *context, json_t *line);
    void *context;
} run_observer;

typedef struct run_result {
    uint64_t counts[STATUS_COUNT];
    uint64_t named_unknown; /* unknown files that the user named */
    uint64_t cached;
    bool is_whole;  /* every file was done */
    rd_fault fault; /* why the run could not go on; RD_BAD_OPTION for wrong usage */
} run_result;

/* The crew of a survey needs no pool. A run that writes first waits for its turn in the output
 * folder. */
run_result run_files(crew *team, const run_settings *settings, run_control *control,
                     run_observer observer);

/* Counts a file by its manifest line. */
void run_result_add(run_result *result, const json_t *line);
file_status line_status(const json_t *line);

enum { EXIT_DAMAGE = 1, EXIT_TROUBLE = 2 };

int run_exit_status(const run_result *result);

#endif
