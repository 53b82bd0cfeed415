#include "daemon/connection.h"

#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/thread.h"
#include "daemon/backlog.h"
#include "daemon/wire.h"

enum { SEND_SECONDS = 60 }; /* for which a client may leave its answers unread */

struct connection {
    service *shared;
    replies client;
    line_reader lines;
    backlog tasks;
    pthread_t thread;
    int ended;
    atomic_bool has_ended;
};

/* A client that has only stopped sending still gets its answers. */
static bool is_gone(const connection *self) {
    struct pollfd state = {.fd = self->client.socket};
    return poll(&state, 1, 0) > 0;
}

static bool answer_at_once(connection *self, const client_request *asked) {
    switch (asked->op) {
    case OP_PING:
        reply_done(&self->client, asked->id, NULL, NULL);
        return true;
    case OP_STATS:
        reply_done(&self->client, asked->id, "stats", service_stats(self->shared));
        return true;
    case OP_CANCEL:
        reply_done(&self->client, asked->id, "found",
                   json_boolean(backlog_cancel(&self->tasks, asked->target)));
        return true;
    default:
        return false;
    }
}

/* While the backlog is full nothing more is read, which holds the client back. */
static bool enqueue(connection *self, task *next, size_t size) {
    if (!next->asked.has_data && settings_reads_standard_input(&next->asked.settings)) {
        next->descriptor = self->lines.descriptor;
        self->lines.descriptor = -1;
    }
    while (!backlog_await_room(&self->tasks)) {
        if (is_gone(self)) {
            return false;
        }
    }
    if (!backlog_add(&self->tasks, next, size)) {
        reply_error(&self->client, next->asked.id, ERROR_UNAVAILABLE, "no thread can be started");
        return false;
    }
    return true;
}

static bool is_blank(rd_span line) {
    while (line.size > 0 && isspace(line.data[line.size - 1])) {
        line.size--;
    }
    return line.size == 0;
}

static void take_line(connection *self, rd_span line) {
    rd_fault fault = {0};
    service_count_request(self->shared);
    task *next = calloc(1, sizeof *next);
    if (next == NULL) {
        reply_error(&self->client, json_null(), ERROR_UNAVAILABLE, "out of memory");
        return;
    }
    next->descriptor = -1;
    if (!request_parse(&next->asked, line, &fault)) {
        reply_fault(&self->client, next->asked.id, &fault);
        task_free(next);
    } else if (answer_at_once(self, &next->asked) || !enqueue(self, next, line.size)) {
        task_free(next);
    }
}

static void *serve_client(void *context) {
    connection *self = context;
    rd_span line;
    for (line_result result; (result = line_reader_next(&self->lines, &line)) != LINE_END;) {
        if (result == LINE_TOO_LONG) {
            reply_error(&self->client, json_null(), ERROR_BAD_REQUEST,
                        rd_print("a line may have at most %d bytes", REQUEST_LINE_MAX).chars);
        } else if (result == LINE_READ && !is_blank(line)) {
            take_line(self, line);
        }
    }
    while (!is_gone(self) && !backlog_await_empty(&self->tasks)) {
    }
    backlog_cancel(&self->tasks, NULL);
    backlog_close(&self->tasks);
    atomic_store(&self->has_ended, true);
    eventfd_write(self->ended, 1);
    return NULL;
}

connection *connection_start(service *shared, int socket, int ended) {
    const struct timeval patience = {.tv_sec = SEND_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    connection *self = malloc(sizeof *self);
    if (self != NULL) {
        *self = (connection){.shared = shared,
                             .client = {socket, PTHREAD_MUTEX_INITIALIZER},
                             .lines = line_reader_make(socket, REQUEST_LINE_MAX),
                             .ended = ended};
        backlog_init(&self->tasks, shared, &self->client);
        if (thread_start(&self->thread, serve_client, self)) {
            return self;
        }
    }
    free(self);
    file_close(&socket);
    return NULL;
}

bool connection_has_ended(const connection *self) {
    return atomic_load(&self->has_ended);
}

void connection_free(connection *self) {
    pthread_join(self->thread, NULL);
    line_reader_free(&self->lines);
    file_close(&self->client.socket);
    free(self);
}

void connection_drain(connection *self) {
    backlog_drain(&self->tasks);
    shutdown(self->client.socket, SHUT_RD);
}

void connection_cut(connection *self) {
    connection_drain(self);
    backlog_cancel(&self->tasks, NULL);
    shutdown(self->client.socket, SHUT_RDWR);
}

double connection_idle_since(connection *self) {
    return backlog_idle_since(&self->tasks);
}
