/* A run: from paths to artifacts and a manifest. This is what the CLI, the daemon and the library
 * call. */
#ifndef HOST_ENGINE_RUN_H
#define HOST_ENGINE_RUN_H

#include "cache/cache.h"
#include "engine/agenda.h"
#include "engine/settings.h"
#include "pool/pool.h"

/* What a run works with. Its workers stay warm from one run to the next; one run at a time.
 * Zero the lanes. */
typedef struct crew {
    pool *workers;
    cache *store;               /* may be NULL */
    char cache_place[PATH_MAX]; /* which walks pass over, whether it is used or not; may be empty */
    size_t size;                /* how many files at once, 1 to LANES_MAX */
    lane *lanes[LANES_MAX];
} crew;

/* Ends its workers, or those of all but its first lanes. It can be used again. */
void crew_dismiss(crew *team);
void crew_shrink(crew *team, size_t lanes);

/* A new array that describes every format, or NULL. */
json_t *crew_catalog(crew *team, rd_fault *fault);

/* The descriptors that are set aside. A lane's are for four workers, its input, the companions that
 * stay open, its output, the cache's frames, and the archives that its file lies in: a temporary
 * file for each, and the outermost itself. */
enum { LANE_DESCRIPTORS = 32, IDLE_LANE_DESCRIPTORS = 8, RUN_DESCRIPTORS = 8 };

/* As many lanes as were chosen, or else one for each processor that this process may use; but no
 * more than it has descriptors for. */
size_t crew_size_for(const run_settings *settings);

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
