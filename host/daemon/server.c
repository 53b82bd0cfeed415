#include "daemon/server.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/file.h"
#include "daemon/connection.h"
#include "daemon/listener.h"
#include "daemon/replies.h"

enum {
    GRACE_SECONDS = 30, /* for the files in hand, after SIGTERM */
    TICK_MILLISECONDS = 100
};

typedef struct server {
    server_log *log;
    listener door; /* closed once it is stopping */
    service shared;
    int signals, ended;
    connection *connections[CONNECTIONS_MAX];
    size_t count;
    double stop_deadline;
} server;

static void remove_connection(server *self, size_t index) {
    connection_free(self->connections[index]);
    self->connections[index] = self->connections[--self->count];
    service_count_connections(&self->shared, self->count);
}

static void remove_ended(server *self) {
    eventfd_t ignored = 0;
    eventfd_read(self->ended, &ignored);
    for (size_t i = self->count; i-- > 0;) {
        if (connection_has_ended(self->connections[i])) {
            remove_connection(self, i);
        }
    }
}

/* Silent clients must not keep others out, so the one that has been idle longest gives way. */
static bool make_room(server *self) {
    double earliest = INFINITY;
    size_t idlest = 0;
    for (size_t i = 0; i < self->count && self->count == self->shared.room.connections; i++) {
        double since = connection_idle_since(self->connections[i]);
        idlest = since < earliest ? i : idlest;
        earliest = since < earliest ? since : earliest;
    }
    if (isfinite(earliest)) {
        connection_cut(self->connections[idlest]);
        remove_connection(self, idlest);
    }
    return self->count < self->shared.room.connections;
}

/* One short line always fits in a new socket, so this cannot block. */
static void turn_away(int socket, const char *reason) {
    replies client = {socket, PTHREAD_MUTEX_INITIALIZER};
    reply_error(&client, json_null(), ERROR_UNAVAILABLE, reason);
    file_close(&socket);
}

static void admit(server *self) {
    int socket = accept4(self->door.socket, NULL, NULL, SOCK_CLOEXEC);
    if (socket < 0) {
        /* Out of descriptors, the listener stays readable: do not spin on it. */
        poll(NULL, 0, errno == EMFILE || errno == ENFILE ? TICK_MILLISECONDS : 0);
    } else if (!listener_trusts(socket)) {
        turn_away(socket, "this daemon serves only its own user");
    } else if (!make_room(self)) {
        turn_away(socket, "the daemon has too many busy clients");
    } else {
        service_count_connections(&self->shared, self->count + 1); /* it may ask at once */
        connection *added = connection_start(&self->shared, socket, self->ended);
        self->connections[self->count] = added;
        self->count += added != NULL;
        service_count_connections(&self->shared, self->count);
    }
}

static void reload(server *self) {
    rd_fault fault = {0};
    if (service_reload(&self->shared, &fault)) {
        self->log("the plugins are reloaded");
    } else {
        self->log("%s; the plugins in use are kept", fault.message);
    }
}

/* A second signal ends the grace. */
static void begin_to_stop(server *self) {
    self->stop_deadline = self->door.socket >= 0 ? clock_seconds() + GRACE_SECONDS : 0;
    listener_close(&self->door);
    for (size_t i = 0; i < self->count; i++) {
        connection_drain(self->connections[i]);
    }
}

static void obey_signal(server *self) {
    struct signalfd_siginfo caught;
    if (read(self->signals, &caught, sizeof caught) != sizeof caught) {
        return;
    }
    if (caught.ssi_signo == SIGHUP) {
        reload(self);
    } else {
        begin_to_stop(self);
    }
}

static bool is_serving(const server *self) {
    return self->door.socket >= 0 || (self->count > 0 && clock_seconds() < self->stop_deadline);
}

static void serve(server *self) {
    while (is_serving(self)) {
        struct pollfd events[] = {
            {self->ended, POLLIN, 0}, {self->door.socket, POLLIN, 0}, {self->signals, POLLIN, 0}};
        void (*const handlers[])(server *) = {remove_ended, admit, obey_signal};
        poll(events, RD_COUNT(events), self->door.socket >= 0 ? -1 : TICK_MILLISECONDS);
        for (size_t i = 0; i < RD_COUNT(events); i++) {
            if (events[i].revents != 0) {
                handlers[i](self);
            }
        }
    }
    for (size_t i = 0; i < self->count; i++) {
        connection_cut(self->connections[i]);
    }
    while (self->count > 0) {
        remove_connection(self, 0);
    }
}

static bool prepare_process(server *self, rd_fault *fault) {
    signal(SIGPIPE, SIG_IGN); /* whoever reads the log may go away */
    sigset_t obeyed;
    sigemptyset(&obeyed);
    sigaddset(&obeyed, SIGTERM);
    sigaddset(&obeyed, SIGINT);
    sigaddset(&obeyed, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &obeyed, NULL);
    self->signals = signalfd(-1, &obeyed, SFD_CLOEXEC);
    self->ended = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return (self->signals >= 0 && self->ended >= 0) || fault_from_errno(fault, "cannot start");
}

bool server_run(const char *socket_path, outfitter source, server_log *log, rd_fault *fault) {
    server self = {.log = log, .door.socket = -1};
    bool is_started = prepare_process(&self, fault) &&
                      listener_open(&self.door, socket_path, fault) &&
                      service_open(&self.shared, source, fault);
    if (is_started) {
        log("listening on %s", self.door.path != NULL ? self.door.path : "the socket from systemd");
        serve(&self);
        service_close(&self.shared);
    }
    listener_close(&self.door);
    file_close(&self.signals);
    file_close(&self.ended);
    return is_started;
}
