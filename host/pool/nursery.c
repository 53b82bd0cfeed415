#include "pool/nursery.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "protocol/channel.h"

enum { ANSWER_SECONDS = 10, PATIENCE = 3 };

void nursery_init(nursery *self, const char *folder, const char *program, bool is_confined,
                  plugin_list *plugins) {
    *self = (nursery){.plugins = plugins, .socket = -1, .complaints = -1};
    launcher_init(&self->starter, folder, program, is_confined);
    pthread_mutex_init(&self->lock, NULL);
}

static void forget_zygote(nursery *self) {
    file_close(&self->complaints);
    file_close(&self->socket);
    self->process = 0;
    self->is_ready = false;
    self->generation++;
}

/* Gives its wait status. Its workers die with it. */
static int stop(nursery *self) {
    int status = launcher_end(self->process);
    forget_zygote(self);
    return status;
}

void nursery_close(nursery *self) {
    stop(self);
    launcher_free(&self->starter);
    pthread_mutex_destroy(&self->lock);
}

static size_t plugin_count(const nursery *self) {
    return self->plugins != NULL ? self->plugins->count : 0;
}

static bool is_vetted(const plugin_file *plugin) {
    return plugin->copy >= 0 && !plugin->is_trusted;
}

/* All are sent before any answer is awaited, while the zygote is still starting. */
void nursery_send_plugins(const nursery *self) {
    bool has_trusted = plugin_count(self) > 0 && self->plugins->files[0].is_trusted;
    int trusted = has_trusted ? self->plugins->files[0].copy : -1;
    channel_send_descriptors(self->socket, &(message){.type = MESSAGE_START}, &trusted,
                             has_trusted);
    for (size_t i = 0; i < plugin_count(self); i++) {
        const plugin_file *plugin = &self->plugins->files[i];
        if (is_vetted(plugin)) {
            channel_send_descriptors(self->socket, &(message){.type = MESSAGE_LOAD}, &plugin->copy,
                                     1);
        }
    }
}

bool nursery_spawn(nursery *self, rd_fault *fault) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return fault_from_errno(fault, "cannot start %s", self->starter.program);
    }
    self->socket = ends[0];
    const struct timeval timeout = {.tv_sec = ANSWER_SECONDS};
    setsockopt(self->socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    self->complaints = memfd_create("retrodec-complaints", MFD_CLOEXEC);
    errno = self->complaints >= 0
                ? launcher_spawn(&self->starter, ends[1], self->complaints, &self->process)
                : errno;
    file_close(&ends[1]);
    if (errno != 0) {
        self->process = 0;
        file_close(&self->complaints);
        file_close(&self->socket);
        return fault_from_errno(fault, "cannot start %s", self->starter.program);
    }
    return true;
}

static bool await_answer(const nursery *self, message *answer) {
    for (int tries = 0; tries < PATIENCE; tries++) {
        if (channel_receive(self->socket, answer)) {
            return true;
        }
        if (errno != EAGAIN) {
            break;
        }
    }
    return false;
}

/* A zygote that does not answer is stopped, and is started afresh when it is next needed. */
static bool receive(nursery *self, message *answer) {
    bool is_received = await_answer(self, answer);
    if (!is_received) {
        stop(self);
    }
    return is_received;
}

/* Stops a zygote whose greeting did not come. */
static bool explain_silence(nursery *self, rd_fault *fault) {
    bool has_timed_out = errno == EAGAIN;
    rd_text cause = launcher_first_complaint(&self->starter, self->complaints);
    int status = stop(self);
    if (has_timed_out) {
        cause = rd_print("it gave no answer in %d seconds", PATIENCE * ANSWER_SECONDS);
    } else if (cause.length == 0 && WIFSIGNALED(status)) {
        cause = rd_print("it was ended by signal %d", WTERMSIG(status));
    } else if (cause.length == 0) {
        cause = rd_print("it ended with exit status %d", WEXITSTATUS(status));
    }
    return fault_set(fault, RD_IO, "%s did not start: %s", path_name(self->starter.program),
                     cause.chars);
}

/* Only the first start refuses plugins: after that, the list is in use and does not change. */
static void await_plugins(nursery *self, bool may_refuse) {
    for (size_t i = 0; i < plugin_count(self) && self->process != 0; i++) {
        plugin_file *plugin = &self->plugins->files[i];
        message answer = {.type = MESSAGE_NO, .name = "it crashed the loader"};
        if (is_vetted(plugin)) {
            receive(self, &answer);
        }
        if (is_vetted(plugin) && answer.type != MESSAGE_YES && may_refuse) {
            plugin_refuse(plugin, answer.name);
        }
    }
    self->is_ready = self->process != 0;
}

static bool start(nursery *self, bool may_refuse, rd_fault *fault) {
    if (self->process == 0) {
        if (!nursery_spawn(self, fault)) {
            return false;
        }
        nursery_send_plugins(self);
    }
    message greeting;
    if (!await_answer(self, &greeting)) {
        return explain_silence(self, fault);
    }
    file_close(&self->complaints);
    if (greeting.type != MESSAGE_YES) {
        stop(self);
        return fault_set(fault, RD_IO, "%s", greeting.name);
    }
    atomic_store(&self->libraries, greeting.offset);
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

bool nursery_list_libraries(nursery *self, buffer *paths) {
    rd_fault ignored = {0}; /* the job that follows meets it again */
    message order = {.type = MESSAGE_LIBRARY};
    message answer = {0};
    pthread_mutex_lock(&self->lock);
    bool is_going = (self->is_ready || start(self, false, &ignored)) && self->is_ready;
    for (; is_going && answer.type != MESSAGE_NO; order.file++) {
        is_going = channel_send(self->socket, &order) && receive(self, &answer) &&
                   (answer.type == MESSAGE_NO || buffer_append_string(paths, answer.name));
    }
    pthread_mutex_unlock(&self->lock);
    return is_going;
}

static bool order_worker(nursery *self, const int *descriptors, uint64_t memory, message *answer) {
    const message order = {.type = self->spares_a_fork ? MESSAGE_BECOME : MESSAGE_FORK,
                           .size = memory};
    if (!channel_send_descriptors(self->socket, &order, descriptors, DESCRIPTORS_MAX)) {
        stop(self);
        return false;
    }
    if (!self->spares_a_fork) {
        return receive(self, answer);
    }
    *answer = (message){.type = MESSAGE_YES, .process = self->process};
    forget_zygote(self);
    return true;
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
                      order_worker(self, descriptors, memory, &answer);
    }
    *worker = (worker_id){(pid_t)answer.process, self->generation, self->spares_a_fork};
    self->spares_a_fork = false;
    pthread_mutex_unlock(&self->lock);
    bool never_started = !is_answered && start_fault.kind != RD_OK;
    return answer.type == MESSAGE_YES ||
           fault_set(fault, RD_IO, "%s", never_started ? start_fault.message : answer.name);
}

int nursery_retire(nursery *self, worker_id worker) {
    if (worker.was_zygote) {
        return launcher_end(worker.process);
    }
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
