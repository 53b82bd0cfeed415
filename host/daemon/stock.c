#include "daemon/stock.h"

#include <retrodec/bytes.h>

#include "base/clock.h"

enum {
    CONNECTION_DESCRIPTORS = 2, /* its socket, and one that it sends */
    RUNS_AT_FULL_WIDTH = 4
};

static const double moment_seconds = 0.1; /* how soon a cancellation is noticed */

/* Connections get up to three fifths, and idle lanes a fifth of the rest. */
void stock_init(stock *self, size_t descriptors, size_t width) {
    size_t connections =
        (size_t)rd_min(descriptors / 5 * 3 / CONNECTION_DESCRIPTORS, CONNECTIONS_MAX);
    size_t rest = descriptors - connections * CONNECTION_DESCRIPTORS;
    size_t for_idle = rest / 5;
    size_t lanes = (size_t)rd_max(1, (rest - for_idle) / (LANE_DESCRIPTORS + RUN_DESCRIPTORS));
    *self = (stock){.connections = (size_t)rd_max(1, connections),
                    .width = width,
                    .reserve = lanes / 2,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .lane_returned = PTHREAD_COND_INITIALIZER,
                    .lanes = lanes,
                    .further_lanes = RUNS_AT_FULL_WIDTH * (width - 1),
                    .idle_places = for_idle / IDLE_LANE_DESCRIPTORS};
}

static bool is_stopped(const run_control *control) {
    return atomic_load(&control->cancelled) || atomic_load(&control->draining);
}

bool stock_take_lane(stock *self, const run_control *control) {
    pthread_mutex_lock(&self->lock);
    while (self->lanes == 0 && !is_stopped(control)) {
        struct timespec until = clock_moment(clock_seconds() + moment_seconds);
        pthread_cond_clockwait(&self->lane_returned, &self->lock, CLOCK_MONOTONIC, &until);
    }
    bool is_taken = self->lanes > 0;
    self->lanes -= is_taken;
    pthread_mutex_unlock(&self->lock);
    return is_taken;
}

void stock_return_lane(stock *self) {
    pthread_mutex_lock(&self->lock);
    self->lanes++;
    pthread_cond_signal(&self->lane_returned);
    pthread_mutex_unlock(&self->lock);
}

size_t stock_take_further(stock *self, size_t wanted) {
    uint64_t width = wanted != 0 ? rd_min(wanted, self->width) : self->width;
    pthread_mutex_lock(&self->lock);
    uint64_t unreserved = self->lanes - rd_min(self->lanes, self->reserve);
    size_t taken = (size_t)rd_min(width - 1, rd_min(self->further_lanes, unreserved));
    self->further_lanes -= taken;
    self->lanes -= taken;
    pthread_mutex_unlock(&self->lock);
    return taken;
}

void stock_return_further(stock *self, size_t lanes) {
    pthread_mutex_lock(&self->lock);
    self->further_lanes += lanes;
    self->lanes += lanes;
    for (size_t i = 0; i < lanes; i++) {
        pthread_cond_signal(&self->lane_returned);
    }
    pthread_mutex_unlock(&self->lock);
}

bool stock_take_idle_place(stock *self) {
    pthread_mutex_lock(&self->lock);
    bool is_taken = self->idle_places > 0;
    self->idle_places -= is_taken;
    pthread_mutex_unlock(&self->lock);
    return is_taken;
}

void stock_return_idle_place(stock *self) {
    pthread_mutex_lock(&self->lock);
    self->idle_places++;
    pthread_mutex_unlock(&self->lock);
}
