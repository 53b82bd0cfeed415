/* What all connections share: the plugins and the cache, the stock of lanes and the counts.
 * Thread-safe. */
#ifndef HOST_DAEMON_SERVICE_H
#define HOST_DAEMON_SERVICE_H

#include "daemon/stock.h"

/* Makes and ends a crew without lanes, whose pool and cache the connections' crews then share. */
typedef struct outfitter {
    bool (*open)(crew *model, const void *context, rd_fault *fault);
    void (*close)(crew *model);
    const void *context;
} outfitter;

/* The plugins as they were at one time. Requests in hand keep theirs through a reload. */
typedef struct generation {
    crew model;
    size_t users;
} generation;

typedef struct service {
    outfitter source;
    stock room;
    pthread_mutex_t lock;
    generation *current;
    uint64_t requests, reloads, cache_hits, past_restarts, statuses[STATUS_COUNT];
    size_t connections;
    double start;
} service;

bool service_open(service *self, outfitter source, rd_fault *fault);
/* If it fails, the plugins that were in use stay. */
bool service_reload(service *self, rd_fault *fault);
void service_close(service *self);

generation *service_hold(service *self);
/* It may be NULL. */
void service_release(service *self, generation *used);

void service_count_request(service *self);
void service_count_file(service *self, const json_t *line);
void service_count_connections(service *self, size_t connections);

/* A new object. */
json_t *service_stats(service *self);

#endif
