#include "daemon/service.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/descriptors.h"
#include "base/fault.h"

static generation *make_generation(const service *self, rd_fault *fault) {
    generation *made = malloc(sizeof *made);
    if (made == NULL) {
        fault_out_of_memory(fault);
    } else if (self->source.open(&made->model, self->source.context, fault)) {
        made->users = 1;
        return made;
    }
    free(made);
    return NULL;
}

bool service_open(service *self, outfitter source, rd_fault *fault) {
    *self =
        (service){.source = source, .lock = PTHREAD_MUTEX_INITIALIZER, .start = clock_seconds()};
    size_t spare_before = descriptors_spare();
    self->current = make_generation(self, fault);
    if (self->current == NULL) {
        return false;
    }
    size_t spare = descriptors_spare();
    size_t for_reload = (size_t)rd_min(spare_before - spare, spare);
    stock_init(&self->room, spare - for_reload, self->current->model.size);
    return true;
}

bool service_reload(service *self, rd_fault *fault) {
    generation *fresh = make_generation(self, fault);
    if (fresh == NULL) {
        return false;
    }
    pthread_mutex_lock(&self->lock);
    generation *old = self->current;
    self->current = fresh;
    self->reloads++;
    pthread_mutex_unlock(&self->lock);
    service_release(self, old);
    return true;
}

void service_close(service *self) {
    service_release(self, self->current);
    pthread_mutex_destroy(&self->lock);
}

generation *service_hold(service *self) {
    pthread_mutex_lock(&self->lock);
    generation *held = self->current;
    held->users++;
    pthread_mutex_unlock(&self->lock);
    return held;
}

void service_release(service *self, generation *used) {
    pthread_mutex_lock(&self->lock);
    bool is_unused = used != NULL && --used->users == 0;
    self->past_restarts += is_unused ? pool_restarts(used->model.workers) : 0;
    pthread_mutex_unlock(&self->lock);
    if (is_unused) {
        self->source.close(&used->model);
        free(used);
    }
}

void service_count_request(service *self) {
    pthread_mutex_lock(&self->lock);
    self->requests++;
    pthread_mutex_unlock(&self->lock);
}

void service_count_file(service *self, const json_t *line) {
    pthread_mutex_lock(&self->lock);
    self->statuses[line_status(line)]++;
    self->cache_hits += json_is_true(json_object_get(line, "cached"));
    pthread_mutex_unlock(&self->lock);
}

void service_count_connections(service *self, size_t connections) {
    pthread_mutex_lock(&self->lock);
    self->connections = connections;
    pthread_mutex_unlock(&self->lock);
}

static void put_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

json_t *service_stats(service *self) {
    json_t *stats = json_pack("{ss}", "version", RETRODEC_VERSION);
    json_t *statuses = json_object();
    uint64_t jobs = 0;
    pthread_mutex_lock(&self->lock);
    for (file_status status = 0; status < STATUS_COUNT; status++) {
        put_count(statuses, status_name(status), self->statuses[status]);
        jobs += self->statuses[status];
    }
    put_count(stats, "seconds", (uint64_t)(clock_seconds() - self->start));
    put_count(stats, "connections", self->connections);
    put_count(stats, "requests", self->requests);
    put_count(stats, "jobs", jobs);
    json_object_set_new(stats, "statuses", statuses);
    put_count(stats, "cache_hits", self->cache_hits);
    put_count(stats, "worker_restarts",
              self->past_restarts + pool_restarts(self->current->model.workers));
    put_count(stats, "reloads", self->reloads);
    pthread_mutex_unlock(&self->lock);
    return stats;
}
