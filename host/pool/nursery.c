#include "pool/nursery.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "protocol/channel.h"

enum { ANSWER_SECONDS = 10, PATIENCE = 3 };

void nursery_init(nursery *self, const char *folder, const char *program, bool is_confined,
                  plugin_list *plugins) {
    *self = (nursery){.is_confined = is_confined, .plugins = plugins, .socket = -1};
    snprintf(self->program, sizeof self->program, "%s/%s", folder, program);
    pthread_mutex_init(&self->lock, NULL);
}

/* Its workers die with it. */
static void stop(nursery *self) {
    if (self->process != 0 && waitpid(self->process, NULL, WNOHANG) == 0) {
        kill(self->process, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(self->process, NULL, 0));
    }
    file_close(&self->socket);
    self->process = 0;
    self->is_ready = false;
    self->generation++;
}

void nursery_close(nursery *self) {
    stop(self);
    pthread_mutex_destroy(&self->lock);
}

/* It gets no environment and no descriptor but its socket, and is out of reach of Ctrl-C. */
static int spawn(nursery *self, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, CHANNEL_FD);
    posix_spawn_file_actions_addclosefrom_np(&actions, RETRODEC_SANITIZED ? STDERR_FILENO + 1
                                                                          : CHANNEL_FD + 1);
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *arguments[] = {self->program, self->is_confined ? NULL : UNCONFINED_ARGUMENT, NULL};
    char *environment[] = {NULL};
    int error =
        posix_spawn(&self->process, self->program, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool nursery_spawn(nursery *self, rd_fault *fault) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return fault_from_errno(fault, "cannot start %s", self->program);
    }
    self->socket = ends[0];
    const struct timeval timeout = {.tv_sec = ANSWER_SECONDS};
    setsockopt(self->socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    errno = spawn(self, ends[1]);
    file_close(&ends[1]);
    if (errno != 0) {
        self->process = 0;
        file_close(&self->socket);
        return fault_from_errno(fault, "cannot start %s", self->program);
    }
    return true;
}

/* A zygote that does not answer is stopped, and is started afresh when it is next needed. */
static bool receive(nursery *self, message *answer) {
    for (int tries = 0; tries < PATIENCE; tries++) {
        if (channel_receive(self->socket, answer)) {
            return true;
        }
        if (errno != EAGAIN) {
            break;
        }
    }
    stop(self);
    return false;
}

static size_t plugin_count(const nursery *self) {
    return self->plugins != NULL ? self->plugins->count : 0;
}

/* All are sent before any answer is awaited, while the zygote is still starting. */
static void send_plugins(const nursery *self) {
    const message order = {.type = MESSAGE_LOAD};
    for (size_t i = 0; i < plugin_count(self); i++) {
        if (self->plugins->files[i].copy >= 0) {
            channel_send_descriptors(self->socket, &order, &self->plugins->files[i].copy, 1);
        }
    }
}

/* Only the first start refuses plugins: after that, the list is in use and does not change. */
static void await_plugins(nursery *self, bool may_refuse) {
    for (size_t i = 0; i < plugin_count(self) && self->process != 0; i++) {
        plugin_file *plugin = &self->plugins->files[i];
        message answer = {.type = MESSAGE_NO, .name = "it crashed the loader"};
        if (plugin->copy >= 0) {
            receive(self, &answer);
        }
        if (plugin->copy >= 0 && answer.type != MESSAGE_YES && may_refuse) {
            plugin_refuse(plugin, answer.name);
        }
    }
    self->is_ready = self->process != 0;
}

static bool start(nursery *self, bool may_refuse, rd_fault *fault) {
    if (self->process == 0 && !nursery_spawn(self, fault)) {
        return false;
    }
    send_plugins(self);
    message greeting;
    if (!receive(self, &greeting)) {
        return fault_set(fault, RD_IO, "%s did not start", self->program);
    }
    if (greeting.type != MESSAGE_YES) {
        stop(self);
        return fault_set(fault, RD_IO, "%s", greeting.name);
    }
    await_plugins(self, may_refuse);
    return true;
}

/* Each turn that does not end ready has refused one more plugin. */
bool nursery_make_ready(nursery *self, rd_fault *fault) {
    while (!self->is_ready) {
        if (!start(self, true, fault)) {
            return false;
        }
    }
    return true;
}

static bool order_fork(nursery *self, const int *descriptors, uint64_t memory, message *answer) {
    const message order = {.type = MESSAGE_FORK, .size = memory};
    if (!channel_send_descriptors(self->socket, &order, descriptors, DESCRIPTORS_MAX)) {
        stop(self);
        return false;
    }
    return receive(self, answer);
}

bool nursery_fork(nursery *self, int socket, int memory_file, uint64_t memory, worker_id *worker,
                  rd_fault *fault) {
    const int descriptors[DESCRIPTORS_MAX] = {socket, memory_file};
    message answer = {.type = MESSAGE_NO, .name = "the worker program keeps dying"};
    rd_fault start_fault = {0};
    bool is_answered = false;
    pthread_mutex_lock(&self->lock);
    for (int tries = 0; tries < PATIENCE && !is_answered; tries++) {
        is_answered = (self->is_ready || start(self, false, &start_fault)) && self->is_ready &&
                      order_fork(self, descriptors, memory, &answer);
    }
    *worker = (worker_id){(pid_t)answer.process, self->generation};
    pthread_mutex_unlock(&self->lock);
    bool never_started = !is_answered && start_fault.kind != RD_OK;
    return answer.type == MESSAGE_YES ||
           fault_set(fault, RD_IO, "%s", never_started ? start_fault.message : answer.name);
}

int nursery_retire(nursery *self, worker_id worker) {
    const message order = {.type = MESSAGE_RETIRE, .process = worker.process};
    message answer = {.file = W_EXITCODE(0, SIGKILL)}; /* its fate, if the zygote has died */
    pthread_mutex_lock(&self->lock);
    if (worker.generation == self->generation) {
        channel_send(self->socket, &order);
        receive(self, &answer);
    }
    pthread_mutex_unlock(&self->lock);
    return (int)answer.file;
}
