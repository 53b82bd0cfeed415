#include "worker/zygote.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/libraries.h"
#include "base/string_copy.h"
#include "sandbox/confine.h"

enum { SOCKET, MEMORY }; /* the descriptors of MESSAGE_FORK */

typedef struct zygote {
    const worker_program *program;
    bool is_confined;
    pid_t process, host;
} zygote;

static message answer_for(const rd_fault *fault) {
    message answer = {.type = fault->kind == RD_OK ? MESSAGE_YES : MESSAGE_NO};
    memcpy(answer.name, fault->message, sizeof answer.name);
    return answer;
}

/* A zygote keeps its plugins' descriptors, so none lies above the one that came last. closefrom
 * would list /proc before Linux 5.9, which the sandbox forbids. A sanitizer's runtime keeps
 * standard error, for its reports. */
static void close_other_descriptors(int last) {
    for (int file = RETRODEC_SANITIZED ? STDERR_FILENO + 1 : CHANNEL_FD + 1; file <= last; file++) {
        close(file);
    }
}

_Noreturn static void become_worker(const zygote *origin, pid_t parent, const int *descriptors,
                                    uint64_t memory) {
    shared_memory *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, descriptors[MEMORY], 0);
    bool dies_with_parent = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
    if (shared == MAP_FAILED || !dies_with_parent || dup2(descriptors[SOCKET], CHANNEL_FD) < 0) {
        _exit(EXIT_NO_SANDBOX);
    }
    close_other_descriptors(descriptors[MEMORY]);
    if (origin->is_confined &&
        !confine_worker(origin->program->filter, memory, shared->forbidden_call)) {
        _exit(EXIT_NO_SANDBOX);
    }
    serve_jobs(shared, origin->program->run);
    _exit(EXIT_SUCCESS);
}

static message fork_worker(const zygote *self, const message *order, const int *descriptors) {
    rd_fault fault = {0};
    pid_t process = fork();
    if (process == 0) {
        become_worker(self, self->process, descriptors, order->size);
    } else if (process < 0) {
        fault_from_errno(&fault, "a worker cannot be started");
    }
    close(descriptors[SOCKET]);
    close(descriptors[MEMORY]);
    message answer = answer_for(&fault);
    answer.process = process;
    return answer;
}

/* A worker is reaped only here, so its number cannot have passed to another process. */
static message retire_worker(const message *order) {
    int status = 0;
    pid_t process = (pid_t)order->process;
    if (process > 0 && waitpid(process, &status, WNOHANG) == 0) {
        kill(process, SIGKILL);
        waitpid(process, &status, 0);
    }
    return (message){.type = MESSAGE_YES, .file = (uint32_t)status};
}

static message name_library(const message *order) {
    const char *path = libraries_path(order->file);
    message answer = {.type = path != NULL ? MESSAGE_YES : MESSAGE_NO};
    string_copy(answer.name, sizeof answer.name, path != NULL ? path : "");
    return answer;
}

static message obey(const zygote *self, const message *order, const int *descriptors) {
    if (order->type == MESSAGE_FORK) {
        return fork_worker(self, order, descriptors);
    }
    if (order->type == MESSAGE_BECOME) {
        become_worker(self, self->host, descriptors, order->size);
    }
    if (order->type == MESSAGE_LIBRARY) {
        return name_library(order);
    }
    if (order->type == MESSAGE_RETIRE) {
        return retire_worker(order);
    }
    rd_fault fault = {0};
    if (self->program->load != NULL) {
        self->program->load(descriptors[0], &fault);
    }
    return answer_for(&fault);
}

/* Jobs come in a row and want the same memory, so it is not given back to the kernel in between. */
static void keep_freed_memory(void) {
    enum { KEPT = 16 << 20 };
    mallopt(M_MMAP_THRESHOLD, KEPT);
    mallopt(M_TRIM_THRESHOLD, KEPT);
    mallopt(M_MXFAST, 0); /* or each large block would first have the small ones merged */
}

static bool is_channel_open(void) {
    int type = 0;
    socklen_t size = sizeof type;
    return getsockopt(CHANNEL_FD, SOL_SOCKET, SO_TYPE, &type, &size) == 0 && type == SOCK_SEQPACKET;
}

/* Our own plugins are trusted as this program is, so they are loaded while files can be opened. */
static message start(const zygote *self) {
    uint64_t libraries = libraries_fingerprint();
    rd_fault fault = {0};
    message order;
    int descriptors[DESCRIPTORS_MAX];
    if (!channel_receive_descriptors(CHANNEL_FD, &order, descriptors)) {
        _exit(EXIT_FAILURE);
    }
    bool is_loaded = self->program->prepare(&fault) &&
                     (descriptors[0] < 0 || self->program->load(descriptors[0], &fault));
    if (is_loaded && self->is_confined) {
        confine_zygote(&fault);
    }
    message answer = answer_for(&fault);
    answer.offset = libraries;
    return answer;
}

int zygote_main(int argc, char **argv, const worker_program *program) {
    if (!is_channel_open()) {
        fprintf(stderr, "%s is started by retrodec, and is of no use alone\n", argv[0]);
        return EXIT_FAILURE;
    }
    close_other_descriptors(STDERR_FILENO); /* which was for the dynamic loader's complaints */
    bool is_unconfined = argc > 1 && strcmp(argv[1], UNCONFINED_ARGUMENT) == 0;
    const zygote self = {program, !is_unconfined && !RETRODEC_SANITIZED, getpid(), getppid()};
    keep_freed_memory();
    message answer = start(&self);
    bool is_ready = answer.type == MESSAGE_YES;
    message order;
    int descriptors[DESCRIPTORS_MAX];
    while (channel_send(CHANNEL_FD, &answer) &&
           channel_receive_descriptors(CHANNEL_FD, &order, descriptors)) {
        answer = is_ready ? obey(&self, &order, descriptors) : answer;
    }
    _exit(EXIT_SUCCESS); /* the loader's clean-up is of no use here, and not in the filter */
}
