/* What a run works with. Its workers stay warm from one run to the next; one run at a time. */
#ifndef HOST_ENGINE_CREW_H
#define HOST_ENGINE_CREW_H

#include "cache/cache.h"
#include "engine/agenda.h"
#include "engine/settings.h"
#include "pool/pool.h"

/* Takes the results of a run that writes nothing. Each thread has a basket of its own. */
typedef struct run_collector {
    void *context;
    /* Where this thread's artifacts go. If it is NULL, the run only identifies. */
    artifact_sink (*basket)(void *context, size_t thread);
    /* Gets a file's line, when the thread's basket has all its artifacts. It may wait, and threads
     * call it at once. `on_disk` is as from item_on_disk, or NULL. False if memory ran out. */
    bool (*collect)(void *context, size_t thread, const json_t *line, const char *on_disk);
} run_collector;

/* Zero the lanes. */
typedef struct crew {
    pool *workers;
    cache *store;               /* may be NULL */
    char cache_place[PATH_MAX]; /* which walks pass over, whether it is used or not; may be empty */
    size_t size;                /* how many files at once, 1 to LANES_MAX */
    lane *lanes[LANES_MAX];
    const run_collector *collector; /* may be NULL */
} crew;

/* Ends its workers, or those of all but its first lanes. It can be used again. */
void crew_dismiss(crew *team);
void crew_shrink(crew *team, size_t lanes);

/* Opens it when it is first asked for. NULL if memory ran out. */
lane *crew_lane(crew *team, size_t index);

/* A new array that describes every format, or NULL. */
json_t *crew_catalog(crew *team, rd_fault *fault);

/* The descriptors that are set aside. A lane's are for four workers, its input, the companions that
 * stay open, its output, the cache's frames, and the archives that its file lies in: a temporary
 * file for each, and the outermost itself. */
enum { LANE_DESCRIPTORS = 32, IDLE_LANE_DESCRIPTORS = 8, RUN_DESCRIPTORS = 8 };

/* As many lanes as were chosen, or else one for each processor that this process may use; but no
 * more than it has descriptors for. */
size_t crew_size_for(const run_settings *settings);

#endif
