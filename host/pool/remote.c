#include "pool/remote.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/string_copy.h"
#include "protocol/names.h"

enum {
    JOBS_PER_WORKER = 64, /* bounds what a subverted worker sees; a fork costs about 20 jobs */
    KILLS_FORGIVEN = 5,
    OWN_MEMORY = 256 << 20 /* a worker's code, buffers and archive dictionaries */
};

remote remote_make(nursery *source, atomic_uint_fast64_t *restarts) {
    return (remote){.source = source, .restarts = restarts, .channel = conversation_make()};
}

int remote_retire(remote *self) {
    self->holds_convoy = false;
    if (self->channel.socket < 0) {
        return 0;
    }
    int status = nursery_retire(self->source, self->worker);
    file_close(&self->channel.socket);
    return status;
}

static int retire_for_fault(remote *self) {
    atomic_fetch_add(self->restarts, 1);
    return remote_retire(self);
}

void remote_close(remote *self) {
    remote_retire(self);
    conversation_free(&self->channel);
}

static bool start_worker(remote *self, rd_fault *fault) {
    int its_end = conversation_open(&self->channel, fault);
    bool is_started = its_end >= 0 && nursery_fork(self->source, its_end, self->channel.memory_file,
                                                   self->memory_bound, &self->worker, fault);
    file_close(&its_end);
    if (!is_started) {
        file_close(&self->channel.socket);
    }
    self->jobs_done = 0;
    return is_started;
}

static bool have_worker(remote *self, const job_request *request, size_t jobs, rd_fault *fault) {
    uint64_t bound = limit_value(&request->limits, LIMIT_MEMORY, request->size) + OWN_MEMORY;
    if (self->jobs_done + jobs > JOBS_PER_WORKER || bound != self->memory_bound) {
        remote_retire(self);
    }
    self->memory_bound = bound;
    return self->channel.socket >= 0 || start_worker(self, fault);
}

/* The worker is dead by now, so its memory holds still. */
static const char *last_words(char text[RD_ID_MAX]) {
    text[RD_ID_MAX - 1] = '\0';
    return text;
}

static void describe_death(const remote *self, int status, rd_fault *cause) {
    if (WIFSIGNALED(status)) {
        const char *signal_name = sigdescr_np(WTERMSIG(status));
        fault_set(cause, RD_CRASH, "the decoder crashed (%s)",
                  signal_name != NULL ? signal_name : "an unknown signal");
    } else if (WEXITSTATUS(status) == EXIT_FORBIDDEN_CALL) {
        fault_set(cause, RD_CRASH,
                  "the sandbox stopped the decoder at a forbidden system call (%s)",
                  last_words(self->channel.shared->forbidden_call));
    } else if (WEXITSTATUS(status) == EXIT_NO_SANDBOX) {
        fault_set(cause, RD_CRASH, "its worker could not enter the sandbox");
    } else {
        fault_set(cause, RD_CRASH, "the decoder ended its worker (exit status %d)",
                  WEXITSTATUS(status));
    }
}

/* A worker that is gone has not sent its last records, which may have named the format. */
static void blame_running_format(const remote *self, reply *answer) {
    const char *running = last_words(self->channel.shared->running);
    if (answer->format[0] == '\0' && is_format_id(running)) {
        string_copy(answer->format, sizeof answer->format, running);
    }
}

/* The file is not to blame if an earlier job may have harmed the worker, or somebody killed it. */
static bool deserves_retry(bool was_fresh, int status, unsigned attempt) {
    bool was_killed =
        WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
    return !was_fresh || (was_killed && attempt < KILLS_FORGIVEN);
}

/* A worker that died or hung may have spoilt the jobs before, so then none counts as done. */
bool remote_run_convoy(remote *self, convoy_job *jobs, size_t count, const atomic_bool *cancelled) {
    rd_fault ignored = {0}; /* the job that then runs alone meets it again */
    if (!have_worker(self, &jobs[0].request, count, &ignored)) {
        return false;
    }
    self->jobs_done += count;
    self->holds_convoy = conversation_convoy(&self->channel, jobs, count, cancelled);
    if (!self->holds_convoy) {
        retire_for_fault(self);
    }
    return self->holds_convoy;
}

/* False if the job has still to be run. */
static bool take_from_convoy(remote *self, job *work) {
    const convoy_job *ahead = work->ahead;
    if (!self->holds_convoy || ahead == NULL || ahead->records.size == 0 ||
        memcmp(&ahead->request, work->request, sizeof ahead->request) != 0) {
        return false;
    }
    self->channel.messages++;
    job_take_batch(work, ahead->records.data, ahead->records.size);
    if (work->answer->finished && !work->answer->halted) {
        return true;
    }
    /* A later job may have spoilt these records, so a crash counts only if it recurs alone. */
    retire_for_fault(self);
    bool is_to_blame = work->answer->halted && work->answer->fault.kind != RD_CRASH;
    if (!is_to_blame) {
        job_rewind(work);
    }
    return is_to_blame;
}

bool remote_run(remote *self, job *work) {
    if (take_from_convoy(self, work)) {
        return true;
    }
    self->holds_convoy = false;
    rd_fault cause = {0};
    for (unsigned attempt = 0; have_worker(self, work->request, 1, &cause); attempt++) {
        bool was_fresh = self->jobs_done++ == 0;
        job_ending end = conversation_job(&self->channel, work);
        if (end == JOB_FINISHED) {
            return true;
        }
        int status = retire_for_fault(self);
        if (end == JOB_HALTED || !deserves_retry(was_fresh, status, attempt)) {
            describe_death(self, status, &cause);
            reply_halt(work->answer, &cause);
            blame_running_format(self, work->answer);
            return true;
        }
        job_rewind(work);
    }
    reply_halt(work->answer, &cause);
    return false;
}
