#include "pool/remote.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/file.h"
#include "base/number.h"
#include "base/string_copy.h"
#include "protocol/names.h"

enum {
    JOBS_PER_WORKER = 64, /* bounds what a subverted worker sees; a fork costs about 20 jobs */
    KILLS_FORGIVEN = 5,
    CONVOY_MILLISECONDS = 1000,    /* the most that is lost on a job that should have come alone */
    WAIT_MICROSECONDS = 50 * 1000, /* how soon a deadline or a cancellation is noticed */
    OWN_MEMORY = 256 << 20         /* a worker's code, buffers and archive dictionaries */
};

typedef enum ending { FINISHED, DIED, HALTED } ending;

remote remote_make(nursery *source, atomic_uint_fast64_t *restarts) {
    return (remote){.source = source, .restarts = restarts, .memory_file = -1, .socket = -1};
}

int remote_retire(remote *self) {
    self->holds_convoy = false;
    if (self->socket < 0) {
        return 0;
    }
    int status = nursery_retire(self->source, self->worker);
    file_close(&self->socket);
    return status;
}

static int retire_for_fault(remote *self) {
    atomic_fetch_add(self->restarts, 1);
    return remote_retire(self);
}

void remote_close(remote *self) {
    remote_retire(self);
    if (self->shared != NULL) {
        munmap(self->shared, sizeof *self->shared);
    }
    self->shared = NULL;
    file_close(&self->memory_file);
}

/* Sealed, so that a worker cannot shrink it under us. */
static bool map_shared_memory(remote *self, rd_fault *fault) {
    self->memory_file = memfd_create("retrodec-channel", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *memory = MAP_FAILED;
    if (self->memory_file >= 0 && ftruncate(self->memory_file, sizeof *self->shared) == 0 &&
        fcntl(self->memory_file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0) {
        memory = mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE, MAP_SHARED,
                      self->memory_file, 0);
    }
    if (memory == MAP_FAILED) {
        file_close(&self->memory_file);
        return fault_from_errno(fault, "cannot share memory with a worker");
    }
    self->shared = memory;
    return true;
}

static bool start_worker(remote *self, rd_fault *fault) {
    int ends[2];
    if (self->shared == NULL && !map_shared_memory(self, fault)) {
        return false;
    }
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return fault_from_errno(fault, "cannot start a worker");
    }
    /* Sending times out too: a worker that never reads its answers must not block us. */
    const struct timeval timeout = {.tv_usec = WAIT_MICROSECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    bool is_started = nursery_fork(self->source, ends[1], self->memory_file, self->memory_bound,
                                   &self->worker, fault);
    file_close(&ends[1]);
    if (!is_started) {
        file_close(&ends[0]);
    }
    self->socket = ends[0];
    self->jobs_done = 0;
    return is_started;
}

static bool have_worker(remote *self, const job_request *request, size_t jobs, rd_fault *fault) {
    uint64_t bound = limit_value(&request->limits, LIMIT_MEMORY, request->size) + OWN_MEMORY;
    if (self->jobs_done + jobs > JOBS_PER_WORKER || bound != self->memory_bound) {
        remote_retire(self);
    }
    self->memory_bound = bound;
    return self->socket >= 0 || start_worker(self, fault);
}

static bool halt(const job *work, rd_error kind, const char *words) {
    rd_fault cause = {0};
    fault_set(&cause, kind, "%s", words);
    reply_halt(work->answer, &cause);
    return false;
}

static bool transfer(const remote *self, const job *work, const message *wanted) {
    const job_files *files = &work->files;
    return (wanted->size <= TRANSFER_MAX &&
            files->read(files->context, wanted->file, wanted->offset, self->shared->transfer,
                        (size_t)wanted->size)) ||
           halt(work, RD_IO, "it could not be read");
}

static void open_companion(const job *work, const message *asked, message *answer) {
    companion_query query = {.flags = asked->file, .skip = (uint32_t)asked->offset};
    memcpy(query.name, asked->name, sizeof query.name);
    companion_match match = {0};
    bool is_found = work->files.open(work->files.context, &query, &match);
    *answer = (message){
        .type = is_found ? MESSAGE_YES : MESSAGE_NO, .file = match.file, .size = match.size};
    memcpy(answer->name, match.name, sizeof answer->name);
}

/* Deals with one message of the worker. False if the job has halted. */
static bool respond(const remote *self, job *work, const message *asked, message *answer) {
    *answer = (message){.type = MESSAGE_YES};
    if (asked->type == MESSAGE_READ) {
        return transfer(self, work, asked);
    }
    if (asked->type == MESSAGE_OPEN) {
        open_companion(work, asked, answer);
        return true;
    }
    bool is_last = asked->type == MESSAGE_LAST_RECORDS;
    bool is_batch = (is_last || asked->type == MESSAGE_RECORDS) && asked->file < BATCHES &&
                    asked->size <= RECORD_BATCH_MAX;
    if (is_batch &&
        !job_take_batch(work, self->shared->batches[asked->file], (size_t)asked->size)) {
        return false;
    }
    return (is_batch && is_last == work->answer->finished) ||
           halt(work, RD_CRASH, "the decoder sent a malformed reply");
}

/* Only waiting for the worker counts against its deadline: not a slow disk, nor a Ctrl-Z. */
static bool await(const remote *self, const job *work, double *waited, message *received) {
    const double longest_wait = 4 * WAIT_MICROSECONDS / 1e6;
    uint64_t allowed = reply_limit(work->answer, LIMIT_TIME);
    while (job_goes_on(work)) {
        if (*waited * MILLISECONDS_PER_SECOND > (double)allowed) {
            rd_fault cause = {0};
            limit_fault(&cause, LIMIT_TIME, allowed);
            reply_halt(work->answer, &cause);
            return false;
        }
        double start = clock_seconds();
        bool is_received = channel_receive(self->socket, received);
        bool is_over = is_received || errno != EAGAIN;
        double wait = clock_seconds() - start;
        *waited += wait < longest_wait ? wait : longest_wait;
        if (is_over) {
            return is_received;
        }
    }
    return false;
}

static ending converse(remote *self, job *work) {
    self->holds_convoy = false;
    self->shared->requests[0] = *work->request;
    self->shared->running[0] = self->shared->forbidden_call[0] = '\0';
    message sent = {.type = MESSAGE_JOB, .size = rd_min(work->request->size, TRANSFER_MAX)};
    if (sent.size > 0 && !transfer(self, work, &sent)) {
        return HALTED;
    }
    double waited = 0;
    message received;
    while (channel_send(self->socket, &sent) && await(self, work, &waited, &received) &&
           respond(self, work, &received, &sent)) {
        self->messages++;
        if (work->answer->finished) {
            return FINISHED;
        }
    }
    return work->answer->halted ? HALTED : DIED;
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
                  last_words(self->shared->forbidden_call));
    } else if (WEXITSTATUS(status) == EXIT_NO_SANDBOX) {
        fault_set(cause, RD_CRASH, "its worker could not enter the sandbox");
    } else {
        fault_set(cause, RD_CRASH, "the decoder ended its worker (exit status %d)",
                  WEXITSTATUS(status));
    }
}

/* A worker that is gone has not sent its last records, which may have named the format. */
static void blame_running_format(const remote *self, reply *answer) {
    const char *running = last_words(self->shared->running);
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

static void load_convoy(shared_memory *shared, const convoy_job *jobs, size_t count) {
    uint8_t *input = shared->transfer;
    for (size_t i = 0; i < count; i++) {
        shared->requests[i] = jobs[i].request;
        input = mempcpy(input, jobs[i].input.data, jobs[i].input.size);
    }
    atomic_store(&shared->is_recalled, false);
}

/* Slow jobs gain nothing by going together, so a convoy is recalled after the first wait. */
static bool await_convoy(const remote *self, const job_request *first, const atomic_bool *cancelled,
                         message *received) {
    uint64_t allowed = rd_min(limit_value(&first->limits, LIMIT_TIME, 0), CONVOY_MILLISECONDS);
    for (uint64_t waited = 0; waited <= allowed && !atomic_load(cancelled);
         waited += WAIT_MICROSECONDS / 1000) {
        if (channel_receive(self->socket, received)) {
            return true;
        }
        if (errno != EAGAIN) {
            break;
        }
        atomic_store(&self->shared->is_recalled, true);
    }
    return false;
}

static bool unload_convoy(const shared_memory *shared, convoy_job *jobs, size_t count) {
    uint32_t sizes[CONVOY_MAX];
    memcpy(sizes, shared->record_sizes, sizeof sizes);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] > RECORD_BATCH_MAX || sizes[i] > sizeof shared->batches - used) {
            return false;
        }
        jobs[i].records = (rd_span){(const uint8_t *)shared->batches + used, sizes[i]};
        used += sizes[i];
    }
    return true;
}

/* A worker that died or hung may have spoilt the jobs before, so then none counts as done. */
bool remote_run_convoy(remote *self, convoy_job *jobs, size_t count, const atomic_bool *cancelled) {
    rd_fault ignored = {0}; /* the job that then runs alone meets it again */
    if (!have_worker(self, &jobs[0].request, count, &ignored)) {
        return false;
    }
    self->jobs_done += count;
    load_convoy(self->shared, jobs, count);
    const message order = {.type = MESSAGE_CONVOY, .file = (uint32_t)count};
    message done;
    self->holds_convoy = channel_send(self->socket, &order) &&
                         await_convoy(self, &jobs[0].request, cancelled, &done) &&
                         done.type == MESSAGE_YES && done.file <= count &&
                         unload_convoy(self->shared, jobs, done.file);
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
    self->messages++;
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
    rd_fault cause = {0};
    for (unsigned attempt = 0; have_worker(self, work->request, 1, &cause); attempt++) {
        bool was_fresh = self->jobs_done++ == 0;
        ending end = converse(self, work);
        if (end == FINISHED) {
            return true;
        }
        int status = retire_for_fault(self);
        if (end == HALTED || !deserves_retry(was_fresh, status, attempt)) {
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
