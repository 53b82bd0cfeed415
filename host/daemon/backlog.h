/* One client's tasks, and the threads that perform them: a few at once, so that its small requests
 * can pass a large one. Thread-safe, but only one thread may add. */
#ifndef HOST_DAEMON_BACKLOG_H
#define HOST_DAEMON_BACKLOG_H

#include "daemon/runner.h"

enum { BACKLOG_THREADS = 4, BACKLOG_TASKS = 64 };

typedef struct backlog_entry {
    task *waiting; /* NULL: the place is free */
    size_t size;   /* of its line */
    uint64_t turn; /* 0 once a thread has it */
} backlog_entry;

typedef struct backlog {
    service *shared;
    replies *client;

    pthread_mutex_t lock;
    pthread_cond_t task_added, task_done;
    backlog_entry entries[BACKLOG_TASKS];
    size_t count, bytes;
    atomic_size_t concluding; /* of `count`, those with only their last line left to send */
    uint64_t turns;
    pthread_t threads[BACKLOG_THREADS];
    size_t thread_count;
    double idle_since;
    bool is_draining, is_closing;
} backlog;

void backlog_init(backlog *self, service *shared, replies *client);
/* Waits for all tasks to end. */
void backlog_close(backlog *self);

/* Each waits for a moment at most, so that the caller can keep an eye on its client. */
bool backlog_await_room(backlog *self);
bool backlog_await_empty(backlog *self);

/* There must be room. It takes the task, unless no thread can be had for it. */
bool backlog_add(backlog *self, task *next, size_t size);

/* Cancels the tasks with this id, or all if it is NULL, and says whether there were any. */
bool backlog_cancel(backlog *self, const json_t *id);
/* Tasks, those still to come too, finish only the files that they have in hand. */
void backlog_drain(backlog *self);

/* When its last task ended, by clock_seconds; infinity while it has one. */
double backlog_idle_since(backlog *self);

void task_free(task *ended);

#endif
