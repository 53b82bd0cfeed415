#include "engine/examine.h"

#include <stdio.h>

#include "base/fault.h"
#include "base/path.h"
#include "engine/delivery.h"

typedef struct examination {
    const examiner *tools;
    companions *files;
    finding *found;
    rd_fault *fatal;
    job_request request;
    bool may_descend;
    delivery out;
    bool is_halted; /* the last job was stopped from outside */
} examination;

/* Archives are not cached: their entries are, each for itself. */
static bool is_cacheable(const examination *self) {
    return self->found->has_digest && !task_is_for_archives(self->request.task);
}

/* The caller frees the reply. True if it came from the cache. */
static bool run_job(examination *self, job_task task, reply *answer) {
    const examiner *tools = self->tools;
    self->request.task = task;
    reply_start(answer, &self->request, delivery_sink(&self->out));
    job work = {.request = &self->request,
                .files = companions_files(self->files),
                .answer = answer,
                .cancelled = tools->cancelled};
    bool is_cached = false;
    bool is_system_sound = true;
    if (is_cacheable(self)) {
        const cached_job cached = {&work, self->files, &self->found->sha256};
        is_cached = cache_replay(tools->store, &cached);
        is_system_sound = is_cached || cache_record(tools->store, &cached, tools->worker);
    } else {
        is_system_sound = lane_run(tools->worker, &work);
    }
    if (answer->halted && self->files->read_fault.kind != RD_OK) {
        answer->fault = self->files->read_fault;
    }
    if (!is_system_sound || (tools->tree != NULL && tools->tree->is_stuck)) {
        *self->fatal = answer->fault;
    }
    self->is_halted = answer->halted;
    return is_cached;
}

static job_task decoding_task(const examination *self) {
    if (self->tools->settings->purpose == RUN_DECODE) {
        return TASK_DECODE;
    }
    return self->may_descend ? TASK_MEMBERS : TASK_IDENTIFY;
}

static void try_formats(examination *self) {
    reply answer;
    self->found->is_cached = run_job(self, decoding_task(self), &answer);
    finding_take_reply(self->found, &answer, self->files);
    reply_free(&answer);
}

/* The checksum that failed covers all of them. */
static void spoil_entries(const listing *entries, const rd_fault *cause) {
    for (size_t i = 0; i < listing_count(entries); i++) {
        entry_fail(listing_at(entries, i), cause);
    }
}

static void try_archive(examination *self) {
    reply answer;
    run_job(self, self->may_descend ? TASK_UNPACK : TASK_SNIFF_ARCHIVE, &answer);
    finding_take_reply(self->found, &answer, self->files);
    if (answer.halted && answer.fault.kind == RD_CORRUPT) {
        spoil_entries(&self->out.inner.packed.files, &answer.fault);
    }
    reply_free(&answer);
}

static void try_carving(examination *self) {
    finding *found = self->found;
    memcpy(self->request.format, found->format, sizeof found->format);
    reply answer;
    found->is_cached &= run_job(self, TASK_CARVE, &answer);
    if (answer.fault.kind != RD_OK) {
        bool has_kept = found->format[0] != '\0' || answer.kept > 0;
        finding_add_fault(found, &answer.fault, has_kept ? STATUS_PARTIAL : STATUS_FAILED);
    }
    reply_free(&answer);
}

static bool is_archive(const finding *found) {
    return strcmp(found->format, ARCHIVE_FORMAT) == 0;
}

/* A depth that the user chose is a wish. The default is a limit, and passing it is reported. */
static void note_depth(const examination *self) {
    const run_settings *settings = self->tools->settings;
    finding *found = self->found;
    found->is_unopened = !self->may_descend && (is_archive(found) || self->out.has_members);
    if (found->is_unopened && !settings->is_depth_chosen) {
        rd_fault fault = {0};
        fault_set(&fault, RD_LIMIT, "it is nested more than %u deep (--depth N goes deeper)",
                  settings->depth);
        finding_add_fault(found, &fault, is_archive(found) ? STATUS_FAILED : STATUS_PARTIAL);
    }
}

static void run_jobs(examination *self) {
    const examiner *tools = self->tools;
    finding *found = self->found;
    found->has_digest = tools->store != NULL &&
                        digest_input(&found->sha256, self->files->subject, tools->cancelled);
    try_formats(self);
    if (found->status == STATUS_UNKNOWN) {
        try_archive(self);
    }
    if (tools->settings->carves && !is_archive(found) && !self->is_halted) {
        try_carving(self);
    }
    note_depth(self);
    if (tools->settings->isolates_files) {
        lane_retire_workers(tools->worker);
    }
}

/* What passed a limit is refused as a whole: going on would only pass it again for each file. */
static scope *take_inner_files(examination *self, const item *subject) {
    finding *found = self->found;
    folder packed;
    rd_fault excess = {0};
    bool is_refused = self->is_halted && found->fault.kind == RD_LIMIT;
    if (!delivery_finish(&self->out, &packed, &excess)) {
        found->fault = excess;
        found->status = STATUS_FAILED;
        is_refused = true;
    }
    if (listing_count(&packed.files) == 0 || is_refused) {
        folder_free(&packed);
        return NULL;
    }
    for (size_t i = 0; i < listing_count(&packed.files); i++) {
        found->inner_files++;
        found->inner_size += listing_at(&packed.files, i)->size;
    }
    scope *inner = scope_make(subject, is_archive(found) ? SCOPE_ARCHIVE : SCOPE_MEMBERS, &packed);
    if (inner == NULL) {
        fault_out_of_memory(self->fatal);
    } else if (inner->totals == NULL) {
        inner->own_totals = *self->out.totals;
        inner->totals = &inner->own_totals;
    }
    return inner;
}

/* macOS keeps a file's attributes in `._NAME`. No format may take that for NAME by its ending. */
static const char *name_for_decoders(const char *path) {
    const char *name = path_name(path);
    return strncmp(name, "._", 2) == 0 ? "._" : name;
}

scope *examine(const examiner *self, const item *subject, companions *files, finding *found,
               rd_fault *fatal) {
    const scope *within = subject->within;
    tally own_totals = {.input_size = found->size};
    examination work = {.tools = self,
                        .files = files,
                        .found = found,
                        .fatal = fatal,
                        .request = self->settings->request,
                        .may_descend = within->depth < self->settings->depth};
    work.out = (delivery){.tree = self->tree,
                          .folder = subject->output,
                          .limits = &work.request.limits,
                          .totals = within->totals != NULL ? within->totals : &own_totals,
                          .is_nested = within->depth > 0,
                          .keeps_members = work.may_descend};
    work.request.size = found->size;
    snprintf(work.request.name, sizeof work.request.name, "%s", name_for_decoders(files->name));
    if (within->depth > 0) {
        memset(work.request.format, 0, sizeof work.request.format);
    }
    run_jobs(&work);
    found->artifacts = json_incref(work.out.artifacts);
    found->animations = json_incref(work.out.animations);
    found->aspects = json_incref(work.out.aspects);
    scope *inner = take_inner_files(&work, subject);
    delivery_free(&work.out);
    return inner;
}
