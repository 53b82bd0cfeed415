/* Shares the process's descriptors out among connections, running lanes and idle ones, so that
 * requests wait rather than fail. Thread-safe. */
#ifndef HOST_DAEMON_STOCK_H
#define HOST_DAEMON_STOCK_H

#include <pthread.h>

#include "engine/run.h"

enum { CONNECTIONS_MAX = 256 };

typedef struct stock {
    size_t connections; /* the most at once */
    size_t width;       /* the most lanes of one run */
    size_t reserve;     /* lanes that go only to runs that have none */

    pthread_mutex_t lock;
    pthread_cond_t lane_returned;
    size_t lanes, further_lanes, idle_places; /* those that are free */
} stock;

void stock_init(stock *self, size_t descriptors, size_t width);

/* A request's first lane, which it waits for only if descriptors are short. False if it was
 * stopped meanwhile. */
bool stock_take_lane(stock *self, const run_control *control);
void stock_return_lane(stock *self);

/* Gives how many it may have besides, so as to have at most `wanted` in all, unless that is 0. */
size_t stock_take_further(stock *self, size_t wanted);
void stock_return_further(stock *self, size_t lanes);

/* Leave to keep a lane's workers between requests. */
bool stock_take_idle_place(stock *self);
void stock_return_idle_place(stock *self);

#endif
