#include "engine/examine.h"

#include "audit/audit.h"
#include "base/fault.h"
#include "base/string_copy.h"
#include "engine/animation.h"
#include "engine/delivery.h"
#include "engine/extraction.h"
#include "engine/games.h"
#include "engine/scouting.h"

typedef struct permits {
    bool write, descend, extract;
} permits;

typedef struct examination {
    inquiry jobs;
    item *subject;
    finding *found;
    permits may;
    uint32_t traits; /* of its format */
    rd_fault excess; /* the limit that its file on disk has passed already */
    delivery out;
} examination;

static bool is_archive(const finding *found) {
    return strcmp(found->format, ARCHIVE_FORMAT) == 0;
}

static job_task decoding_task(const examiner *tools, permits may) {
    if (tools->target != NULL && may.write) {
        return TASK_DECODE;
    }
    return may.descend ? TASK_MEMBERS : TASK_IDENTIFY;
}

/* The checksum that failed covers all of them. */
static void spoil_entries(const listing *entries, const rd_fault *cause) {
    for (size_t i = 0; i < listing_count(entries); i++) {
        entry_fail(listing_at(entries, i), cause);
    }
}

static void open_file(examination *self) {
    const reply *answer = &self->jobs.answer;
    const listing *inner = &self->out.inner.packed.files;
    inquiry_open(&self->jobs, decoding_task(self->jobs.tools, self->may));
    finding_take_reply(self->found, answer, self->jobs.files);
    self->traits = answer->traits;
    if (answer->halted && answer->fault.kind == RD_CORRUPT) {
        spoil_entries(inner, &answer->fault);
    }
    if ((answer->traits & TRAIT_PACKED) != 0 && listing_count(inner) == 1) {
        listing_at(inner, 0)->is_unpacked = true;
    }
    if (is_archive(self->found) || (answer->traits & TRAIT_WHOLE_GAME) != 0) {
        games_promote(self->subject);
    }
}

/* A file that could not be checked must not pass for one that no DAT lists. */
static void match_file(examination *self) {
    const inquiry *jobs = &self->jobs;
    const auditor checker = {jobs->tools->dats, jobs->tools->worker, jobs->tools->cancelled};
    bool has_image = (jobs->answer.traits & TRAIT_WHOLE_GAME) != 0;
    rd_fault fault = {0};
    self->found->matches =
        audit_file(&checker, jobs->files->subject, has_image ? &jobs->request : NULL, &fault);
    if (fault.kind != RD_OK) {
        finding_add_fault(self->found, &fault, STATUS_FAILED);
    }
}

static void animate_file(examination *self) {
    rd_fault fault = {0};
    if (!animate_frames(&self->jobs, &self->out, &fault)) {
        finding_add_fault(self->found, &fault, STATUS_PARTIAL);
    }
}

/* A format that has left no bytes unread, and has no rule to measure it by, ends with its file. */
static bool may_hide_files(const examination *self) {
    const finding *found = self->found;
    return !is_archive(found) &&
           (found->is_guessed || found->unread.size > 0 || (self->traits & TRAIT_UNMEASURED) == 0);
}

static void carve_file(examination *self) {
    finding *found = self->found;
    const reply *answer = &self->jobs.answer;
    memcpy(self->jobs.request.format, found->format, sizeof found->format);
    if (found->is_guessed) {
        self->jobs.request.format[0] = '\0'; /* a guess must not hide what lies in the file */
    }
    self->jobs.request.unread = found->is_guessed ? 0 : found->unread.offset;
    inquiry_run(&self->jobs, TASK_CARVE);
    found->unread = answer->unread;
    if (answer->fault.kind != RD_OK) {
        bool has_kept = found->format[0] != '\0' || answer->kept > 0;
        finding_add_fault(found, &answer->fault, has_kept ? STATUS_PARTIAL : STATUS_FAILED);
    }
}

static void explain_file(examination *self) {
    self->jobs.request.flags |= REQUEST_EXPLAIN;
    self->jobs.request.format[0] = '\0';
    inquiry_run(&self->jobs, TASK_IDENTIFY);
    finding_take_verdicts(self->found, &self->jobs.answer);
}

/* A depth that the user chose is a wish. The default is a limit, and passing it is reported. */
static void note_depth(const examination *self) {
    const run_settings *settings = self->jobs.tools->settings;
    finding *found = self->found;
    found->is_unopened = !self->may.descend && (is_archive(found) || self->out.has_members);
    if (found->is_unopened && !settings->is_depth_chosen) {
        rd_fault fault = {0};
        fault_set(&fault, RD_LIMIT, "it is nested more than %u deep (--depth N goes deeper)",
                  settings->depth);
        finding_add_fault(found, &fault, is_archive(found) ? STATUS_FAILED : STATUS_PARTIAL);
    }
}

/* Once a limit is passed, a job that would pass it again is not begun: each would cost a worker. */
static void check_totals(examination *self) {
    self->may.write = delivery_may_write(&self->out, &self->excess);
    self->may.descend &= self->may.write && delivery_may_unpack(&self->out, &self->excess);
    self->may.extract &= self->may.write && delivery_may_unpack(&self->out, &self->excess);
    self->out.keeps_members = self->may.descend;
}

static void note_excess(const examination *self) {
    finding *found = self->found;
    bool is_cut = self->may.write ? is_archive(found) || self->out.has_members
                                  : found->format[0] != '\0' || self->jobs.tools->settings->carves;
    if (self->excess.kind != RD_OK && is_cut) {
        finding_add_fault(found, &self->excess, STATUS_FAILED);
    }
}

static void run_jobs(examination *self) {
    const inquiry *jobs = &self->jobs;
    finding *found = self->found;
    open_file(self);
    if (jobs->tools->dats != NULL) {
        match_file(self);
    }
    if (jobs->tools->settings->animates && self->out.pictures.animations != NULL &&
        !jobs->answer.halted) {
        animate_file(self);
    }
    if (jobs->tools->settings->carves && self->may.write && may_hide_files(self) &&
        !jobs->answer.halted) {
        carve_file(self);
    }
    if (jobs->tools->settings->explains) {
        explain_file(self);
    }
    note_excess(self);
    note_depth(self);
    found->is_cached = jobs->is_cached;
    found->has_digest = jobs->has_digest;
    found->sha256 = jobs->content;
    found->artifacts = json_incref(self->out.artifacts);
    picture_notes_hand_over(&self->out.pictures, &found->pictures);
}

static void extract_file(examination *self, const folder *entries) {
    const examiner *tools = self->jobs.tools;
    rd_fault halt = {0};
    if (!extract_entries(tools, self->subject, entries, self->found, &halt)) {
        self->found->fault = halt;
        self->found->status = STATUS_FAILED;
        self->jobs.fatal = outlet_is_stuck(tools->target) ? halt : self->jobs.fatal;
    }
}

static void count_inner_files(examination *self, const listing *files) {
    finding *found = self->found;
    for (size_t i = 0; i < listing_count(files); i++) {
        const entry *file = listing_at(files, i);
        if (!selection_excludes(self->out.wanted, self->subject->path, file->name)) {
            found->inner_files++;
            found->inner_size = rd_min(found->inner_size + file->size, INT64_MAX);
        }
    }
}

static scope *take_inner_files(examination *self) {
    finding *found = self->found;
    folder packed;
    rd_fault excess = {0};
    if (!delivery_finish(&self->out, &packed, &excess)) {
        found->fault = excess;
        found->status = STATUS_FAILED;
    }
    if (self->may.extract && is_archive(found)) {
        extract_file(self, &packed);
    }
    if (listing_count(&packed.files) == 0 || !self->may.descend) {
        folder_free(&packed);
        return NULL;
    }
    count_inner_files(self, &packed.files);
    scope_kind kind = is_archive(found) ? SCOPE_ARCHIVE : SCOPE_MEMBERS;
    scope *inner = scope_make(self->subject, kind, &packed);
    if (inner == NULL) {
        fault_out_of_memory(&self->jobs.fatal);
        return NULL;
    }
    games_enter_file(inner, self->subject);
    if (inner->totals == NULL) {
        inner->own_totals = *self->out.totals;
        inner->own_totals.input_size = delivery_input_size(&self->out);
        inner->totals = &inner->own_totals;
    }
    return inner;
}

/* What was decoded without a companion that is there must not pass for whole. */
static void note_fatal(examination *self, const rd_fault *cause) {
    if (cause->kind != RD_OK) {
        self->jobs.fatal = self->found->fault = *cause;
        self->found->status = STATUS_FAILED;
    }
}

/* An unpacked stream goes by the name of the file that it was. */
static const char *name_of(const scope *within, const entry *file) {
    return within->kind == SCOPE_MEMBERS && file->is_unpacked ? within->origin.name : file->name;
}

static permits permits_within(const examiner *tools, const scope *within) {
    return (permits){.write = true,
                     .descend = within->depth < tools->settings->depth,
                     .extract = tools->settings->extracts && tools->target != NULL};
}

static void fit_request(job_request *request, const scope *within, const entry *file, permits may) {
    request->flags |= may.descend || may.extract ? 0 : REQUEST_UNOPENED;
    string_copy(request->hint, sizeof request->hint, file->hint != NULL ? file->hint : "");
    if (within->depth > 0) {
        memset(request->format, 0, sizeof request->format);
    }
}

void examine_foresee(const examiner *self, const scope *within, const entry *file, uint64_t size,
                     job_request *request) {
    permits may = permits_within(self, within);
    inquiry_make_request(request, self, name_of(within, file), size);
    fit_request(request, within, file, may);
    request->task = decoding_task(self, may);
}

static void start_jobs(examination *self, const examiner *tools, companions *files) {
    const item *subject = self->subject;
    job_request *request = &self->jobs.request;
    inquiry_start(&self->jobs, tools, files, name_of(subject->within, subject->file));
    fit_request(request, subject->within, subject->file, self->may);
    request->flags |= delivery_takes_extents(&self->out) ? REQUEST_EXTENTS : 0;
    self->jobs.sink = delivery_sink(&self->out);
}

scope *examine(const examiner *self, item *subject, const input *bytes, const convoy_job *ahead,
               finding *found, rd_fault *fatal) {
    const run_settings *settings = self->settings;
    const scope *within = subject->within;
    rd_fault scouts_fatal = {0};
    const scouting sender = {self, &scouts_fatal};
    const scout opener = scouting_for(&sender);
    companions files = {bytes,
                        &subject->place,
                        &opener,
                        settings->request.options,
                        .own = self->own,
                        .base = settings->has_no_base ? -1 : settings->base};
    tally own_totals = {.input_size = bytes->size};
    examination work = {.subject = subject, .found = found, .may = permits_within(self, within)};
    work.out = (delivery){.target = self->target,
                          .folder = subject->output,
                          .path = subject->path,
                          .wanted = &settings->wanted,
                          .limits = &settings->request.limits,
                          .totals = within->totals != NULL ? within->totals : &own_totals,
                          .companion_size = &files.size,
                          .subject = bytes,
                          .depth = within->depth};
    check_totals(&work);
    found->size = bytes->size;
    start_jobs(&work, self, &files);
    work.jobs.ahead = ahead;
    run_jobs(&work);
    note_fatal(&work, &work.out.fatal);
    note_fatal(&work, &scouts_fatal);
    scope *inner = take_inner_files(&work);
    *fatal = work.jobs.fatal;
    inquiry_end(&work.jobs);
    delivery_free(&work.out);
    companions_close(&files);
    return inner;
}
