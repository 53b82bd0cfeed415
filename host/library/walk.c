/* A run on a thread of its own, from which the caller takes one file at a time. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/thread.h"
#include "library/basket.h"
#include "library/errors.h"
#include "library/given.h"
#include "library/route.h"

struct retrodec_walk {
    retrodec *library;
    library_run run;
    route_copy route;
    run_collector collector;
    basket *baskets; /* one for each lane */
    pthread_t thread;
    bool is_started;

    pthread_mutex_t lock; /* of the rest */
    pthread_cond_t filled, emptied;
    retrodec_file *ready;
    const retrodec_totals *totals; /* once the run has ended */
    bool is_closing;
};

static artifact_sink lend_basket(void *context, size_t thread) {
    retrodec_walk *self = context;
    return basket_sink(&self->baskets[thread]);
}

/* Waiting here is what keeps the run from getting ahead of its caller. */
static bool collect(void *context, size_t thread, const json_t *line, const char *on_disk) {
    retrodec_walk *self = context;
    retrodec_file *file = basket_empty(&self->baskets[thread], line, on_disk);
    if (file == NULL) {
        return false;
    }
    pthread_mutex_lock(&self->lock);
    while (self->ready != NULL && !self->is_closing) {
        pthread_cond_wait(&self->emptied, &self->lock);
    }
    retrodec_file_free(self->ready);
    self->ready = file;
    pthread_cond_signal(&self->filled);
    pthread_mutex_unlock(&self->lock);
    return true;
}

static void *run_walk(void *context) {
    retrodec_walk *self = context;
    const retrodec_totals *totals = library_run_perform(&self->run, &(rd_fault){0});
    pthread_mutex_lock(&self->lock);
    self->totals = totals;
    pthread_cond_broadcast(&self->filled);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool start(retrodec_walk *self, const retrodec_route *given, rd_fault *fault) {
    retrodec_route route;
    self->run.session = retrodec_session_open(self->library);
    if (self->run.session == NULL) {
        return fault_out_of_memory(fault);
    }
    if (!given_struct(&route, sizeof route, given, fault) ||
        !given_flags(route.flags, RETRODEC_IDENTIFY_ONLY, fault) ||
        !route_take(&self->route, &route, &self->run, fault)) {
        return false;
    }
    /* As a choice, so that the run takes no more lanes than there are baskets. */
    self->run.settings.lanes = (uint32_t)crew_size_for(&self->run.settings);
    self->baskets = calloc(self->run.settings.lanes, sizeof *self->baskets);
    if (self->baskets == NULL) {
        return fault_out_of_memory(fault);
    }
    bool only_identifies = (route.flags & RETRODEC_IDENTIFY_ONLY) != 0;
    self->collector = (run_collector){self, only_identifies ? NULL : lend_basket, collect};
    self->run.session->team.collector = &self->collector;
    self->is_started = thread_start(&self->thread, run_walk, self);
    return self->is_started || fault_set(fault, RD_IO, "cannot start a thread");
}

static retrodec_walk *make_walk(retrodec *library) {
    retrodec_walk *self = calloc(1, sizeof *self);
    if (self != NULL) {
        atomic_fetch_add(&library->holders, 1);
        self->library = library;
        pthread_mutex_init(&self->lock, NULL);
        pthread_cond_init(&self->filled, NULL);
        pthread_cond_init(&self->emptied, NULL);
    }
    return self;
}

retrodec_walk *retrodec_walk_open(retrodec *library, const retrodec_route *route,
                                  retrodec_error *error) {
    rd_fault fault = {0};
    retrodec_walk *self = make_walk(library);
    bool is_open = self != NULL ? start(self, route, &fault) : fault_out_of_memory(&fault);
    if (error != NULL) {
        *error = error_from_fault(&fault);
    }
    if (!is_open) {
        retrodec_walk_close(self);
        return NULL;
    }
    return self;
}

const retrodec_totals *retrodec_walk_next(retrodec_walk *walk, uint32_t milliseconds,
                                          retrodec_file **file) {
    const struct timespec deadline = clock_moment(clock_seconds() + milliseconds / 1e3);
    pthread_mutex_lock(&walk->lock);
    while (walk->ready == NULL && walk->totals == NULL &&
           pthread_cond_clockwait(&walk->filled, &walk->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    *file = walk->ready;
    walk->ready = NULL;
    const retrodec_totals *totals = *file == NULL ? walk->totals : NULL;
    pthread_cond_signal(&walk->emptied);
    pthread_mutex_unlock(&walk->lock);
    return totals;
}

static void stop(retrodec_walk *self) {
    retrodec_cancel(self->run.session);
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_broadcast(&self->emptied);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
}

void retrodec_walk_close(retrodec_walk *walk) {
    if (walk == NULL) {
        return;
    }
    if (walk->is_started) {
        stop(walk);
    }
    for (size_t i = 0; walk->baskets != NULL && i < walk->run.settings.lanes; i++) {
        basket_free(&walk->baskets[i]);
    }
    free(walk->baskets);
    retrodec_file_free(walk->ready);
    retrodec_session_close(walk->run.session);
    route_free(&walk->route, &walk->run);
    retrodec_close(walk->library);
    pthread_cond_destroy(&walk->emptied);
    pthread_cond_destroy(&walk->filled);
    pthread_mutex_destroy(&walk->lock);
    free(walk);
}
