#include "engine/inquiry.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/string_copy.h"

/* macOS keeps a file's attributes in `._NAME`. No format may take that for NAME by its ending. */
static const char *name_for_decoders(const char *path) {
    const char *name = path_name(path);
    return strncmp(name, "._", 2) == 0 ? "._" : name;
}

void inquiry_make_request(job_request *request, const examiner *tools, const char *name,
                          uint64_t size) {
    *request = tools->settings->request;
    request->size = size;
    request->flags |= REQUEST_ARCHIVES;
    string_copy(request->name, sizeof request->name, name_for_decoders(name));
}

/* Hashing a small file again costs less than what it would push out of the memo. */
static bool take_digest(inquiry *self) {
    enum { WORTH_REMEMBERING = 16 * 1024 };
    const examiner *tools = self->tools;
    const input *bytes = self->files->subject;
    digest_memo *memo = bytes->size >= WORTH_REMEMBERING ? tools->memo : NULL;
    if (tools->store == NULL || !limits_allow_hashing(&self->request.limits, bytes->size)) {
        return false;
    }
    self->start = clock_seconds();
    bool is_hashed = memo_digest(memo, &self->content, bytes, tools->cancelled);
    self->hashing_seconds = clock_seconds() - self->start;
    return is_hashed;
}

void inquiry_start(inquiry *self, const examiner *tools, companions *files, const char *name) {
    *self = (inquiry){.tools = tools, .files = files};
    inquiry_make_request(&self->request, tools, name, files->subject->size);
    self->is_cached = self->has_digest = take_digest(self);
}

static bool is_unknown(const inquiry *self) {
    return reply_status(&self->answer) == STATUS_UNKNOWN;
}

static hashing_cost cost_of(const inquiry *self) {
    bool is_in_vain = is_unknown(self) && self->request.size > HASHED_UNFELT_MIB * RD_MIB;
    return (hashing_cost){.seconds = clock_seconds() - self->start,
                          .seconds_in_vain = is_in_vain ? self->hashing_seconds : 0,
                          .bytes_in_vain = is_in_vain ? self->request.size : 0};
}

void inquiry_end(inquiry *self) {
    if (self->has_digest) {
        cache_add_cost(self->tools->store, cost_of(self));
    }
    reply_free(&self->answer);
    if (self->tools->settings->isolates_files) {
        lane_retire_workers(self->tools->worker);
    }
}

/* False if the system has failed, and not the file. */
static bool finish_job(inquiry *self, job *work) {
    const examiner *tools = self->tools;
    if (!self->has_digest) {
        return lane_run(tools->worker, work);
    }
    const cached_job cached = {work, self->files, &self->content, tools->memo, tools->worker};
    bool is_hit = cache_replay(tools->store, &cached);
    self->is_cached &= is_hit;
    return is_hit || cache_record(tools->store, &cached);
}

void inquiry_run(inquiry *self, job_task task) {
    const examiner *tools = self->tools;
    reply *answer = &self->answer;
    self->request.task = task;
    reply_free(answer);
    reply_start(answer, &self->request, self->sink);
    answer->companion_size = &self->files->size;
    job work = {.request = &self->request,
                .files = companions_files(self->files),
                .answer = answer,
                .cancelled = tools->cancelled,
                .ahead = self->ahead};
    bool has_system_failed = !finish_job(self, &work);
    companions_amend(self->files, answer);
    if (answer->halted && self->files->read_fault.kind != RD_OK) {
        answer->fault = self->files->read_fault;
    }
    if (self->fatal.kind == RD_OK && (has_system_failed || outlet_is_stuck(tools->target))) {
        self->fatal = answer->fault;
    }
}

void inquiry_open(inquiry *self, job_task task) {
    inquiry_run(self, task);
    uint32_t traits = self->answer.traits;
    if (!is_unknown(self) || (traits & TRAIT_WHOLE_GAME) != 0) {
        return;
    }
    inquiry_run(self, self->request.flags & REQUEST_UNOPENED ? TASK_SNIFF_ARCHIVE : TASK_UNPACK);
    if (is_unknown(self) && (traits & TRAIT_DEFERRED) != 0) {
        self->request.flags |= REQUEST_INSIST;
        inquiry_run(self, task);
    }
}

bool inquiry_found_archive(const inquiry *self) {
    return strcmp(self->answer.format, ARCHIVE_FORMAT) == 0;
}
