/* The loaded plugins and the means to run them: one pool, and a lane for each thread that uses it.
 */
#ifndef HOST_POOL_POOL_H
#define HOST_POOL_POOL_H

#include <jansson.h>

#include "pool/job.h"
#include "pool/plugins.h"

typedef struct pool_settings {
    const char *helper_folder;       /* NULL: find it */
    const char *const *plugin_paths; /* folders or files besides our own, ended by NULL; or NULL */
    bool omit_own_plugins;
    bool in_process; /* run plugins in the calling thread, with no sandbox and no deadline */
    /* Most likely one worker of each kind will do, so none is forked until a second is needed. The
     * caller's threads must outlive their jobs, and it must not ignore SIGCHLD. */
    bool is_for_one_file;
} pool_settings;

/* Thread-safe. */
typedef struct pool pool;

pool *pool_open(const pool_settings *settings, rd_fault *fault);
/* The same in two steps, for a caller that has other work while the zygote starts. In between, only
 * the programs and the plugins' files may be asked for. */
pool *pool_begin(const pool_settings *settings, rd_fault *fault);
bool pool_make_ready(pool *self, rd_fault *fault);
/* Its lanes must be closed first. */
void pool_close(pool *self);

/* With those that were refused. The list does not change. */
const plugin_list *pool_plugins(const pool *self);

/* The path of the program that runs the plugins, and so holds the encoders. */
const char *pool_program(const pool *self);
const char *pool_archive_program(const pool *self);
const char *pool_music_program(const pool *self);

/* How many workers have died or had to be killed. */
uint64_t pool_restarts(const pool *self);

/* For one thread at a time. No two lanes share a worker. */
typedef struct lane lane;

/* It costs nothing until its first job. NULL if memory ran out. */
lane *lane_open(pool *owner);
void lane_close(lane *self);

/* Finishes the job's reply in every case. False if the cause there is the system's and not the
 * file's, so that other jobs would fare no better. */
bool lane_run(lane *self, job *work);
/* The same, but the job may end for want of players: see job_turn_to_players. */
bool lane_run_once(lane *self, job *work);

/* Runs small jobs for our formats with one round trip. Their inputs must fit in TRANSFER_MAX
 * together. Nothing is blamed on any: one that gets no records is left to be run alone. False if
 * the convoy was lost, so that none has any. */
bool lane_run_convoy(lane *self, convoy_job *jobs, size_t count, const atomic_bool *cancelled);

/* Whether the records of the last convoy are still there. Any job that runs alone ends that. */
bool lane_holds_convoy(const lane *self);

/* How many messages its jobs have had from workers. The records of a convoy count as one a job. */
uint64_t lane_messages(const lane *self);

/* Of the program that would run this job: its path, which lasts as long as the pool; the
 * fingerprint of its shared libraries, or 0 until it has been started; and their paths as strings,
 * for which it is started. */
const char *lane_program(const lane *self, const job_request *request);
uint64_t lane_libraries(const lane *self, const job_request *request);
bool lane_list_libraries(const lane *self, const job_request *request, buffer *paths);

/* The lane for jobs that must run while one of this lane waits. NULL if memory ran out. */
lane *lane_aside(lane *self);

/* Makes sure that the next job gets a worker that has seen no other. */
void lane_retire_workers(lane *self);

/* A new array that describes every format, or NULL. */
json_t *lane_catalog(lane *self, rd_fault *fault);

#endif
