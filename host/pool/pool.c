#include "pool/pool.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/libraries.h"
#include "base/path.h"
#include "pool/bundle.h"
#include "pool/helpers.h"
#include "pool/remote.h"
#include "runtime/loader.h"
#include "runtime/runtime.h"

struct pool {
    nursery decoders, archives, music, dats;
    atomic_uint_fast64_t restarts;
    plugin_list plugins;
    size_t own_plugin_count; /* they come first */

    bool in_process;
    uint64_t own_libraries;
    void *handles[PLUGINS_MAX];
    registry formats;
};

struct lane {
    pool *owner;
    remote decoder, archiver, musician;
    lane *aside;
    runtime *local;
    uint8_t *local_batch;
};

static bool gather_plugins(pool *self, const pool_settings *settings, const char *helper_folder,
                           rd_fault *fault) {
    bool is_added =
        settings->omit_own_plugins || bundle_add_installed(&self->plugins, helper_folder, fault);
    self->own_plugin_count = self->plugins.count;
    for (const char *const *path = settings->plugin_paths; path != NULL && *path != NULL; path++) {
        is_added = is_added && plugins_add(&self->plugins, *path, NULL, fault);
    }
    return is_added &&
           (self->plugins.count > 0 || settings->omit_own_plugins ||
            fault_set(fault, RD_IO, "there are no plugins in %s/plugins", helper_folder));
}

static bool load_in_process(pool *self) {
    self->own_libraries = libraries_fingerprint();
    self->formats.has_players = RETRODEC_HAS_PLAYERS;
    for (size_t i = 0; i < self->plugins.count; i++) {
        plugin_file *plugin = &self->plugins.files[i];
        rd_fault refusal = {0};
        if (plugin->copy >= 0) {
            self->handles[i] = plugin_load(&self->formats, plugin->copy, &refusal);
        }
        if (refusal.kind != RD_OK) {
            plugin_refuse(plugin, refusal.message);
        }
    }
    return true;
}

/* A broken installation must not pass for one that knows none of the files. */
static bool check_own_plugins(const pool *self, rd_fault *fault) {
    const plugin_file *files = self->plugins.files;
    bool is_usable = self->own_plugin_count == 0;
    for (size_t i = 0; i < self->own_plugin_count; i++) {
        is_usable = is_usable || files[i].refusal.kind == RD_OK;
    }
    return is_usable || fault_set(fault, RD_UNSUPPORTED,
                                  "none of retrodec's own plugins loads; %s is refused: %s",
                                  path_name(files[0].path), files[0].refusal.message);
}

pool *pool_begin(const pool_settings *settings, rd_fault *fault) {
    char found[PATH_MAX];
    const char *folder = settings->helper_folder != NULL ? settings->helper_folder : found;
    if (settings->helper_folder == NULL && !helpers_find(found, fault)) {
        return NULL;
    }
    pool *self = calloc(1, sizeof *self);
    if (self == NULL) {
        fault_out_of_memory(fault);
        return NULL;
    }
    self->in_process = settings->in_process;
    nursery_init(&self->decoders, folder, DECODER_PROGRAM, true, &self->plugins);
    nursery_init(&self->archives, folder, ARCHIVE_PROGRAM, !self->in_process, NULL);
    nursery_init(&self->music, folder, MUSIC_PROGRAM, !self->in_process, &self->plugins);
    nursery_init(&self->dats, folder, DAT_PROGRAM, !self->in_process, NULL);
    self->decoders.spares_a_fork = self->archives.spares_a_fork = settings->is_for_one_file;
    if (!(self->in_process || nursery_spawn(&self->decoders, fault)) ||
        !gather_plugins(self, settings, folder, fault)) {
        pool_close(self);
        return NULL;
    }
    if (!self->in_process) {
        nursery_send_plugins(&self->decoders);
    }
    return self;
}

bool pool_make_ready(pool *self, rd_fault *fault) {
    return (self->in_process ? load_in_process(self)
                             : nursery_make_ready(&self->decoders, fault)) &&
           check_own_plugins(self, fault);
}

pool *pool_open(const pool_settings *settings, rd_fault *fault) {
    pool *self = pool_begin(settings, fault);
    if (self != NULL && !pool_make_ready(self, fault)) {
        pool_close(self);
        return NULL;
    }
    return self;
}

void pool_close(pool *self) {
    if (self == NULL) {
        return;
    }
    nursery_close(&self->decoders);
    nursery_close(&self->archives);
    nursery_close(&self->music);
    nursery_close(&self->dats);
    for (size_t i = 0; i < self->plugins.count; i++) {
        if (self->handles[i] != NULL) {
            dlclose(self->handles[i]);
        }
    }
    plugins_free(&self->plugins);
    free(self);
}

const plugin_list *pool_plugins(const pool *self) {
    return &self->plugins;
}

const char *pool_program(const pool *self) {
    return self->decoders.starter.program;
}

const char *pool_archive_program(const pool *self) {
    return self->archives.starter.program;
}

const char *pool_music_program(const pool *self) {
    return self->music.starter.program;
}

uint64_t pool_restarts(const pool *self) {
    return atomic_load(&self->restarts);
}

lane *lane_open(pool *owner) {
    lane *self = malloc(sizeof *self);
    if (self != NULL) {
        *self = (lane){.owner = owner,
                       .decoder = remote_make(&owner->decoders, &owner->restarts),
                       .archiver = remote_make(&owner->archives, &owner->restarts),
                       .musician = remote_make(&owner->music, &owner->restarts)};
    }
    return self;
}

void lane_close(lane *self) {
    if (self != NULL) {
        lane_close(self->aside);
        remote_close(&self->decoder);
        remote_close(&self->archiver);
        remote_close(&self->musician);
        runtime_destroy(self->local);
        free(self->local_batch);
        free(self);
    }
}

lane *lane_aside(lane *self) {
    self->aside = self->aside != NULL ? self->aside : lane_open(self->owner);
    return self->aside;
}

void lane_retire_workers(lane *self) {
    if (self->aside != NULL) {
        lane_retire_workers(self->aside);
    }
    remote_retire(&self->decoder);
    remote_retire(&self->archiver);
}

typedef struct local_job {
    job *work;
    const uint8_t *batch;
} local_job;

static bool take_local_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    const local_job *local = context;
    return job_take_batch(local->work, local->batch, size);
}

static bool run_in_process(lane *self, job *work) {
    self->local = self->local != NULL ? self->local : runtime_create(&self->owner->formats);
    self->local_batch = self->local_batch != NULL ? self->local_batch : malloc(RECORD_BATCH_MAX);
    if (self->local == NULL || self->local_batch == NULL) {
        rd_fault cause = {0};
        fault_out_of_memory(&cause);
        reply_halt(work->answer, &cause);
        return false;
    }
    char running[RD_ID_MAX];
    local_job local = {work, self->local_batch};
    const job_port port = {.files = work->files,
                           .context = &local,
                           .batch = self->local_batch,
                           .flush = take_local_batch,
                           .running = running};
    runtime_run(self->local, work->request, &port);
    return true;
}

static nursery *nursery_for(const lane *self, const job_request *request) {
    if (request->flags & REQUEST_PLAYERS) {
        return &self->owner->music;
    }
    return task_is_for_archives(request->task) ? &self->owner->archives : &self->owner->decoders;
}

const char *lane_program(const lane *self, const job_request *request) {
    return nursery_for(self, request)->starter.program;
}

uint64_t lane_libraries(const lane *self, const job_request *request) {
    const nursery *source = nursery_for(self, request);
    bool is_local = self->owner->in_process && source == &self->owner->decoders;
    return is_local ? self->owner->own_libraries : atomic_load(&source->libraries);
}

bool lane_list_libraries(const lane *self, const job_request *request, buffer *paths) {
    return nursery_list_libraries(nursery_for(self, request), paths);
}

/* The players keep state of their own, such as random numbers, so each job has a new worker. */
static bool run_with_players(lane *self, job *work) {
    bool is_system_well = remote_run(&self->musician, work);
    remote_retire(&self->musician);
    return is_system_well;
}

/* A run has few DATs, so no worker is kept for them. */
static bool parse_dat(const lane *self, job *work) {
    remote parser = remote_make(&self->owner->dats, &self->owner->restarts);
    bool is_system_well = remote_run(&parser, work);
    remote_close(&parser);
    return is_system_well;
}

bool lane_run_once(lane *self, job *work) {
    if (work->request->task == TASK_PARSE_DAT) {
        return parse_dat(self, work);
    }
    if (work->request->flags & REQUEST_PLAYERS) {
        return run_with_players(self, work);
    }
    if (task_is_for_archives(work->request->task)) {
        return remote_run(&self->archiver, work);
    }
    return self->owner->in_process ? run_in_process(self, work) : remote_run(&self->decoder, work);
}

bool lane_run_convoy(lane *self, convoy_job *jobs, size_t count, const atomic_bool *cancelled) {
    return !self->owner->in_process && remote_run_convoy(&self->decoder, jobs, count, cancelled);
}

bool lane_holds_convoy(const lane *self) {
    return self->decoder.holds_convoy;
}

uint64_t lane_messages(const lane *self) {
    return self->decoder.channel.messages + self->archiver.channel.messages +
           self->musician.channel.messages;
}

bool lane_run(lane *self, job *work) {
    job attempt = *work;
    job_request request;
    return lane_run_once(self, &attempt) &&
           (!job_turn_to_players(&attempt, &request) || lane_run_once(self, &attempt));
}
