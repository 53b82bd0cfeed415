#include "daemon/backlog.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/thread.h"

enum { WARM_SECONDS = 30 }; /* for which an idle client keeps its workers */

static const double moment_seconds = 0.1;

void task_free(task *ended) {
    request_free(&ended->asked);
    file_close(&ended->descriptor);
    free(ended);
}

void backlog_init(backlog *self, service *shared, replies *client) {
    *self = (backlog){.shared = shared,
                      .client = client,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .task_added = PTHREAD_COND_INITIALIZER,
                      .task_done = PTHREAD_COND_INITIALIZER,
                      .idle_since = clock_seconds()};
}

void backlog_close(backlog *self) {
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_broadcast(&self->task_added);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < self->thread_count; i++) {
        pthread_join(self->threads[i], NULL);
    }
}

/* False if the time passed without a signal. */
static bool wait_for(backlog *self, pthread_cond_t *condition, double seconds) {
    struct timespec until = clock_moment(clock_seconds() + seconds);
    return pthread_cond_clockwait(condition, &self->lock, CLOCK_MONOTONIC, &until) == 0;
}

static backlog_entry *oldest_waiting(backlog *self) {
    backlog_entry *oldest = NULL;
    for (backlog_entry *next = self->entries; next < self->entries + BACKLOG_TASKS; next++) {
        if (next->turn != 0 && (oldest == NULL || next->turn < oldest->turn)) {
            oldest = next;
        }
    }
    return oldest;
}

/* A request that follows at once on the last line should find this thread, not start another. */
static void perform(backlog *self, runner *hands, backlog_entry *taken) {
    taken->turn = 0;
    pthread_mutex_unlock(&self->lock);
    run_result result = runner_perform(hands, taken->waiting);
    atomic_fetch_add(&self->concluding, 1);
    runner_conclude(hands, taken->waiting, &result);
    pthread_mutex_lock(&self->lock);
    atomic_fetch_sub(&self->concluding, 1);
    task_free(taken->waiting);
    self->count--;
    self->bytes -= taken->size;
    self->idle_since = clock_seconds();
    *taken = (backlog_entry){0};
    pthread_cond_signal(&self->task_done);
}

static void *work(void *context) {
    backlog *self = context;
    runner hands = {.shared = self->shared, .client = self->client};
    pthread_mutex_lock(&self->lock);
    for (backlog_entry *next = NULL; (next = oldest_waiting(self)) != NULL || !self->is_closing;) {
        if (next != NULL) {
            perform(self, &hands, next);
        } else if (hands.plugins == NULL) {
            pthread_cond_wait(&self->task_added, &self->lock);
        } else if (!wait_for(self, &self->task_added, WARM_SECONDS)) {
            pthread_mutex_unlock(&self->lock);
            runner_rest(&hands);
            pthread_mutex_lock(&self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    runner_rest(&hands);
    return NULL;
}

static bool has_room(const backlog *self) {
    return self->count < BACKLOG_TASKS && self->bytes < REQUEST_LINE_MAX;
}

static bool is_empty(const backlog *self) {
    return self->count == 0;
}

static bool await(backlog *self, bool (*condition)(const backlog *self)) {
    pthread_mutex_lock(&self->lock);
    if (!condition(self)) {
        wait_for(self, &self->task_done, moment_seconds);
    }
    bool is_met = condition(self);
    pthread_mutex_unlock(&self->lock);
    return is_met;
}

bool backlog_await_room(backlog *self) {
    return await(self, has_room);
}

bool backlog_await_empty(backlog *self) {
    return await(self, is_empty);
}

bool backlog_add(backlog *self, task *next, size_t size) {
    pthread_mutex_lock(&self->lock);
    size_t busy = self->count - atomic_load(&self->concluding);
    if (busy >= self->thread_count && self->thread_count < BACKLOG_THREADS &&
        thread_start(&self->threads[self->thread_count], work, self)) {
        self->thread_count++;
    }
    bool is_added = self->thread_count > 0;
    if (is_added) {
        backlog_entry *place = self->entries;
        while (place->waiting != NULL) {
            place++;
        }
        *place = (backlog_entry){next, size, ++self->turns};
        atomic_store(&next->control.draining, self->is_draining);
        self->count++;
        self->bytes += size;
        pthread_cond_signal(&self->task_added);
    }
    pthread_mutex_unlock(&self->lock);
    return is_added;
}

bool backlog_cancel(backlog *self, const json_t *id) {
    bool is_found = false;
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < BACKLOG_TASKS; i++) {
        task *next = self->entries[i].waiting;
        if (next != NULL && (id == NULL || json_equal(next->asked.id, id))) {
            atomic_store(&next->control.cancelled, true);
            is_found = true;
        }
    }
    pthread_mutex_unlock(&self->lock);
    return is_found;
}

void backlog_drain(backlog *self) {
    pthread_mutex_lock(&self->lock);
    self->is_draining = true;
    for (size_t i = 0; i < BACKLOG_TASKS; i++) {
        if (self->entries[i].waiting != NULL) {
            atomic_store(&self->entries[i].waiting->control.draining, true);
        }
    }
    pthread_mutex_unlock(&self->lock);
}

double backlog_idle_since(backlog *self) {
    pthread_mutex_lock(&self->lock);
    double since = is_empty(self) ? self->idle_since : (double)INFINITY;
    pthread_mutex_unlock(&self->lock);
    return since;
}
