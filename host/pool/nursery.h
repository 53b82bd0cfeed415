/* The trusted side of a zygote: starts it, restarts it if it dies, and has it fork workers.
 * A library must not fork its caller, so the zygote is a program of its own. Thread-safe. */
#ifndef HOST_POOL_NURSERY_H
#define HOST_POOL_NURSERY_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/buffer.h"
#include "pool/launcher.h"
#include "pool/plugins.h"

typedef struct nursery {
    launcher starter;
    plugin_list *plugins; /* may be NULL */
    bool spares_a_fork;   /* the first worker is the zygote itself, and dies with its thread */

    pthread_mutex_t lock;
    pid_t process; /* 0 while there is none */
    int socket;
    int complaints; /* its standard error, until it has started */
    bool is_ready;
    uint64_t generation;
    atomic_uint_fast64_t libraries; /* the fingerprint that its zygote gave, or 0 */
} nursery;

typedef struct worker_id {
    pid_t process;
    uint64_t generation;
    bool was_zygote; /* so it is our own child */
} worker_id;

void nursery_init(nursery *self, const char *folder, const char *program, bool is_confined,
                  plugin_list *plugins);
void nursery_close(nursery *self);

/* These three, in turn, start the zygote ahead of the first fork, before other threads use it. Only
 * the last waits for it, and marks the plugins that it refuses. */
bool nursery_spawn(nursery *self, rd_fault *fault);
void nursery_send_plugins(const nursery *self);
bool nursery_make_ready(nursery *self, rd_fault *fault);

bool nursery_fork(nursery *self, int socket, int memory_file, uint64_t memory, worker_id *worker,
                  rd_fault *fault);

/* Ends a worker if it still runs, and gives its wait status. */
int nursery_retire(nursery *self, worker_id worker);

/* Appends the paths of the zygote's shared libraries as strings, and starts it if need be. */
bool nursery_list_libraries(nursery *self, buffer *paths);

#endif
