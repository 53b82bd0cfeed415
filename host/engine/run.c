#include "engine/run.h"

#include "audit/audit.h"
#include "audit/report.h"
#include "base/fault.h"
#include "base/file.h"
#include "cache/place.h"
#include "engine/convoy.h"
#include "engine/roots.h"
#include "engine/visit.h"
#include "gallery/gallery.h"
#include "gallery/own_page.h"
#include "output/lock.h"
#include "output/manifest.h"
#include "output/update.h"

typedef struct run {
    crew *team;
    const run_settings *settings;
    run_control *control;
    run_observer observer;
    tree_root output; /* its folder is -1 if nothing is written */
    int output_lock;
    link_counts linked;
    own_files own;
    neighbourhoods roots_homes;
    digest_memo *memo;
    dat_table dats;
    name_set inputs; /* for an update: their paths in the manifest */

    pthread_mutex_t lock; /* of the rest */
    manifest lines;
    run_result result;
    bool has_dropped_a_file;
    uint64_t reported, crashed;
    rd_fault lost_input;
} run;

file_status line_status(const json_t *line) {
    const char *name = json_string_value(json_object_get(line, "status"));
    for (file_status status = 0; status < STATUS_COUNT && name != NULL; status++) {
        if (strcmp(name, status_name(status)) == 0) {
            return status;
        }
    }
    return STATUS_FAILED;
}

void run_result_add(run_result *result, const json_t *line) {
    result->counts[line_status(line)]++;
    result->named_unknown += json_is_true(json_object_get(line, "named"));
    result->cached += json_is_true(json_object_get(line, "cached"));
}

static bool has_dats(const run *self) {
    return self->settings->dats.size > 0 && self->settings->purpose != RUN_SURVEY;
}

static bool collect(const run *self, size_t thread, const item *subject, const json_t *line) {
    const run_collector *collector = self->team->collector;
    char path[PATH_MAX];
    return collector == NULL || collector->collect(collector->context, thread, line,
                                                   item_on_disk(subject, path) ? path : NULL);
}

static void report(run *self, size_t thread, const item *subject, const finding *found,
                   rd_fault *fatal) {
    json_t *line = finding_line(found, subject);
    buffer text = {0};
    bool is_made = line != NULL && (self->output.folder < 0 || json_line_append(&text, line)) &&
                   collect(self, thread, subject, line);
    pthread_mutex_lock(&self->lock);
    if (!is_made) {
        fault_out_of_memory(fatal);
    } else {
        run_result_add(&self->result, line);
        self->reported++;
        self->crashed += found->fault.kind == RD_CRASH;
        if (self->output.folder >= 0) {
            manifest_add_text(&self->lines, &text, fatal);
        }
        if (self->observer.report != NULL && !self->observer.report(self->observer.context, line)) {
            atomic_store(&self->control->cancelled, true);
        }
    }
    pthread_mutex_unlock(&self->lock);
    buffer_free(&text);
    json_decref(line);
}

static void give_up(run *self, agenda *work, const rd_fault *cause) {
    agenda_close(work);
    pthread_mutex_lock(&self->lock);
    self->has_dropped_a_file = true;
    if (self->result.fault.kind == RD_OK) {
        self->result.fault = *cause;
    }
    pthread_mutex_unlock(&self->lock);
}

static void note_lost_input(run *self, const item *subject) {
    pthread_mutex_lock(&self->lock);
    fault_set(&self->lost_input, RD_IO, "this shard's share is not done: it cannot open %.100s",
              subject->file->source);
    pthread_mutex_unlock(&self->lock);
}

/* Takes the reference, and gives it back unless memory ran out. */
static scope *fit_to_output(const run *self, scope *files, rd_fault *fatal) {
    if (files != NULL && self->output.folds_case && !scope_number_cases(files)) {
        scope_release(files);
        fault_out_of_memory(fatal);
        return NULL;
    }
    return files;
}

/* Gives the scope of what it holds, or NULL. A file that a cancellation cut short gets no line:
 * nothing is known to be wrong with it. */
static scope *do_file(run *self, agenda *work, visitor *guest, convoy *ahead, stretch *files) {
    item subject;
    const entry *file = listing_at(&files->within->home.files, files->next++);
    visit_result done = visit(guest, &subject, files->within, file, convoy_job_for(ahead, file));
    bool is_dropped = done.found.fault.kind == RD_IO && atomic_load(&self->control->cancelled);
    if (has_dats(self) && done.found.matches == NULL) {
        done.found.matches = json_array();
    }
    if (done.has_finding && !is_dropped) {
        report(self, guest->thread, &subject, &done.found, &done.fatal);
    }
    convoy_note(ahead, guest, &done);
    finding_free(&done.found);
    if (done.is_lost_input) {
        note_lost_input(self, &subject);
    }
    done.inner = fit_to_output(self, done.inner, &done.fatal);
    if (is_dropped || done.fatal.kind != RD_OK) {
        give_up(self, work, &done.fatal);
    }
    return done.inner;
}

static bool is_called_off(const run *self) {
    return atomic_load(&self->control->draining) || atomic_load(&self->control->cancelled);
}

/* Does the first file, and those after it for which the convoy holds. */
static void do_stretch(run *self, agenda *work, visitor *guest, convoy *ahead, stretch *files) {
    scope *inner = NULL;
    if (is_called_off(self)) {
        give_up(self, work, &(rd_fault){0});
    } else {
        agenda_keep_only(work, files, convoy_send(ahead, guest, files));
        do {
            inner = do_file(self, work, guest, ahead, files);
        } while (files->next < files->end && convoy_holds(ahead, guest) && !is_called_off(self));
    }
    agenda_done(work, files, inner);
}

/* NULL if the run wants no artifacts. */
static outlet *open_outlet(const run *self, size_t thread, tree_writer *tree, outlet *room) {
    const run_collector *collector = self->team->collector;
    if (self->output.folder >= 0) {
        room->tree = tree;
    } else if (collector != NULL && collector->basket != NULL) {
        room->sink = collector->basket(collector->context, thread);
    } else {
        return NULL;
    }
    return room;
}

static void work_shift(agenda *work, size_t thread, void *context) {
    run *self = context;
    tree_writer tree;
    tree_start(&tree, self->output);
    outlet target = {0};
    visitor guest = {.tools = {.settings = self->settings,
                               .cancelled = &self->control->cancelled,
                               .store = self->team->store,
                               .own = &self->own,
                               .memo = self->memo,
                               .dats = has_dats(self) ? &self->dats : NULL,
                               .target = open_outlet(self, thread, &tree, &target)},
                     .thread = thread,
                     .roots_homes = &self->roots_homes,
                     .linked = &self->linked};
    if (self->settings->purpose != RUN_SURVEY &&
        (guest.tools.worker = crew_lane(self->team, thread)) == NULL) {
        rd_fault cause = {0};
        fault_out_of_memory(&cause);
        give_up(self, work, &cause);
    }
    convoy ahead = {0};
    stretch files;
    while (agenda_take(work, convoy_length(&ahead), &files)) {
        do_stretch(self, work, &guest, &ahead, &files);
    }
    convoy_free(&ahead);
    tree_stop(&tree);
}

static bool check_usage(crew *team, const run_settings *settings, rd_fault *fault) {
    if (settings->purpose == RUN_SURVEY) {
        return true;
    }
    json_t *catalog = settings_need_catalog(settings) ? crew_catalog(team, fault) : NULL;
    bool is_valid = fault->kind == RD_OK && settings_check(settings, catalog, fault);
    json_decref(catalog);
    return is_valid;
}

static bool load_dats(run *self, rd_fault *fault) {
    if (!has_dats(self)) {
        return true;
    }
    const auditor loader = {&self->dats, crew_lane(self->team, 0), &self->control->cancelled};
    rd_fault cause = {0};
    bool is_loaded = loader.worker != NULL
                         ? audit_load(&loader, self->settings->base, &self->settings->dats, &cause)
                         : fault_out_of_memory(&cause);
    if (!atomic_load(loader.cancelled)) {
        *fault = cause;
    }
    return is_loaded;
}

/* A run that was cut short cannot say what is missing. */
static void report_dats(run *self, rd_fault *fault) {
    if (has_dats(self) && self->output.folder >= 0 && self->result.is_whole &&
        fault->kind == RD_OK) {
        dat_report_write(&self->dats, self->output.folder, self->output.shard, fault);
    }
}

static bool is_run_called_off(void *self) {
    return is_called_off(self);
}

static void tell_of_wait(void *context) {
    const run *self = context;
    if (self->control->on_wait != NULL) {
        self->control->on_wait(self->observer.context);
    }
}

static bool wait_for_turn(run *self, rd_fault *fault) {
    const lock_waiter waiter = {self, tell_of_wait, is_run_called_off};
    self->output_lock = lock_take(self->output.folder, self->output.shard, waiter, fault);
    return self->output_lock >= 0;
}

static void close_output(run *self) {
    lock_release(self->output.folder, &self->output_lock);
    file_close(&self->output.folder);
}

static bool open_manifest(run *self, const folder *roots, rd_fault *fault) {
    tree_root *output = &self->output;
    output->folds_case = lock_folder_folds_case(output->folder);
    if (self->settings->updates) {
        return (roots_name(roots, &self->inputs) || fault_out_of_memory(fault)) &&
               update_begin(&self->lines, *output, fault);
    }
    update_forget(*output);
    return manifest_create(&self->lines, output->folder, manifest_name(output->shard).chars,
                           output->shard, fault);
}

/* Only a whole run shows that a file is gone. A shard's does not: another may have the file now. */
static bool close_manifest(run *self, rd_fault *fault) {
    const name_set none = {0};
    const name_set *covered = self->output.shard == 0 ? &self->inputs : NULL;
    return manifest_close(&self->lines, fault) &&
           (!self->settings->updates ||
            update_finish(self->output, self->result.is_whole ? covered : &none, fault));
}

static bool wants_gallery(const run *self) {
    return self->settings->makes_gallery || (self->settings->updates && self->output.shard == 0 &&
                                             gallery_is_there(self->output.folder));
}

static bool open_output(run *self, const folder *roots, rd_fault *fault) {
    const run_settings *settings = self->settings;
    tree_root *output = &self->output;
    if (settings->purpose != RUN_DECODE) {
        return true;
    }
    if (roots_check_output(roots, settings->output, fault)) {
        output->folder = tree_open_root(settings->base, settings->output, fault);
    }
    if (output->folder < 0 || !wait_for_turn(self, fault) || !open_manifest(self, roots, fault)) {
        close_output(self);
        return false;
    }
    return true;
}

/* Nobody watches a shard, so what points to a fault of its machine must fail it. */
static void judge_shard(const run *self, rd_fault *fault) {
    if (self->lost_input.kind != RD_OK) {
        fault_set(fault, RD_IO, "%s", self->lost_input.message);
    } else if (self->crashed > 0 && self->crashed == self->reported) {
        fault_set(fault, RD_IO, "this shard's share is not done: every file of it crashed");
    }
}

static void work_through(run *self, folder *roots) {
    if (self->settings->output != NULL) {
        own_files_add(&self->own, self->settings->base, self->settings->output);
    }
    scope *first = fit_to_output(self, scope_make(NULL, SCOPE_ROOTS, roots), &self->result.fault);
    if (first == NULL) {
        fault_out_of_memory(&self->result.fault);
        return;
    }
    self->roots_homes = (neighbourhoods){.lock = PTHREAD_MUTEX_INITIALIZER, .own = &self->own};
    self->memo = self->team->store != NULL ? memo_create() : NULL;
    bool is_whole = agenda_run(first, self->team->size, work_shift, self, &self->result.fault);
    memo_destroy(self->memo);
    neighbourhood_release(self->roots_homes.last);
    self->result.is_whole = is_whole && !self->has_dropped_a_file;
    if (self->settings->shard != 0) {
        judge_shard(self, &self->result.fault);
    }
}

run_result run_files(crew *team, const run_settings *settings, run_control *control,
                     run_observer observer) {
    run self = {.team = team,
                .settings = settings,
                .control = control,
                .observer = observer,
                .output = {.folder = -1, .shard = settings->shard},
                .output_lock = -1,
                .linked = {.lock = PTHREAD_MUTEX_INITIALIZER},
                .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP};
    rd_fault *fault = &self.result.fault;
    folder roots = {0};
    if (team->cache_place[0] != '\0') {
        place_reserve(&self.own, team->cache_place);
    }
    if (check_usage(team, settings, fault) && load_dats(&self, fault) &&
        roots_gather(&roots, settings, &self.own, &control->cancelled, fault) &&
        open_output(&self, &roots, fault)) {
        work_through(&self, &roots);
    }
    if (self.output.folder >= 0 && close_manifest(&self, fault) && wants_gallery(&self)) {
        gallery_write(self.output.folder, fault);
    }
    report_dats(&self, fault);
    table_free(&self.dats);
    name_set_free(&self.inputs);
    close_output(&self);
    link_counts_free(&self.linked);
    folder_free(&roots);
    pthread_mutex_destroy(&self.lock);
    return self.result;
}

int run_exit_status(const run_result *result) {
    if (result->fault.kind != RD_OK || !result->is_whole) {
        return EXIT_TROUBLE;
    }
    uint64_t damaged = result->counts[STATUS_PARTIAL] + result->counts[STATUS_FAILED];
    return damaged + result->named_unknown > 0 ? EXIT_DAMAGE : 0;
}
