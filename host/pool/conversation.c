#include "pool/conversation.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/file.h"
#include "base/number.h"

enum {
    WAIT_MICROSECONDS = 50 * 1000, /* how soon a deadline or a cancellation is noticed */
    CONVOY_MILLISECONDS = 1000     /* the most that is lost on a job that should have come alone */
};

conversation conversation_make(void) {
    return (conversation){.memory_file = -1, .socket = -1};
}

void conversation_free(conversation *self) {
    if (self->shared != NULL) {
        munmap(self->shared, sizeof *self->shared);
    }
    self->shared = NULL;
    file_close(&self->memory_file);
    file_close(&self->socket);
}

/* Sealed, so that a worker cannot shrink it under us. */
static bool map_shared_memory(conversation *self, rd_fault *fault) {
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

int conversation_open(conversation *self, rd_fault *fault) {
    int ends[2];
    if (self->shared == NULL && !map_shared_memory(self, fault)) {
        return -1;
    }
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        fault_from_errno(fault, "cannot start a worker");
        return -1;
    }
    self->socket = ends[0];
    /* Sending times out too: a worker that never reads its answers must not block us. */
    const struct timeval timeout = {.tv_usec = WAIT_MICROSECONDS};
    setsockopt(self->socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(self->socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    return ends[1];
}

/* ---- One job --------------------------------------------------------------------------------- */

static bool halt(const job *work, rd_error kind, const char *words) {
    rd_fault cause = {0};
    fault_set(&cause, kind, "%s", words);
    reply_halt(work->answer, &cause);
    return false;
}

static bool transfer(const conversation *self, const job *work, const message *wanted) {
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
static bool respond(const conversation *self, job *work, const message *asked, message *answer) {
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
static bool await(const conversation *self, const job *work, double *waited, message *received) {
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

job_ending conversation_job(conversation *self, job *work) {
    self->shared->requests[0] = *work->request;
    self->shared->running[0] = self->shared->forbidden_call[0] = '\0';
    message sent = {.type = MESSAGE_JOB, .size = rd_min(work->request->size, TRANSFER_MAX)};
    if (sent.size > 0 && !transfer(self, work, &sent)) {
        return JOB_HALTED;
    }
    double waited = 0;
    message received;
    while (channel_send(self->socket, &sent) && await(self, work, &waited, &received) &&
           respond(self, work, &received, &sent)) {
        self->messages++;
        if (work->answer->finished) {
            return JOB_FINISHED;
        }
    }
    return work->answer->halted ? JOB_HALTED : JOB_DIED;
}

/* ---- A convoy -------------------------------------------------------------------------------- */

static void load_convoy(shared_memory *shared, const convoy_job *jobs, size_t count) {
    uint8_t *input = shared->transfer;
    for (size_t i = 0; i < count; i++) {
        shared->requests[i] = jobs[i].request;
        input = mempcpy(input, jobs[i].input.data, jobs[i].input.size);
    }
    atomic_store(&shared->is_recalled, false);
}

/* Slow jobs gain nothing by going together, so a convoy is recalled after the first wait. */
static bool await_convoy(const conversation *self, const job_request *first,
                         const atomic_bool *cancelled, message *received) {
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

bool conversation_convoy(conversation *self, convoy_job *jobs, size_t count,
                         const atomic_bool *cancelled) {
    load_convoy(self->shared, jobs, count);
    const message order = {.type = MESSAGE_CONVOY, .file = (uint32_t)count};
    message done;
    return channel_send(self->socket, &order) &&
           await_convoy(self, &jobs[0].request, cancelled, &done) && done.type == MESSAGE_YES &&
           done.file <= count && unload_convoy(self->shared, jobs, done.file);
}
