#include "daemon/runner.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "daemon/courier.h"
#include "daemon/enclosures.h"

void runner_rest(runner *self) {
    crew_dismiss(&self->team);
    service_release(self->shared, self->plugins);
    self->plugins = NULL;
    if (self->has_idle_place) {
        stock_return_idle_place(&self->shared->room);
    }
    self->has_idle_place = false;
}

static void take_current_plugins(runner *self) {
    generation *current = service_hold(self->shared);
    if (current == self->plugins) {
        service_release(self->shared, current);
        return;
    }
    runner_rest(self);
    self->plugins = current;
    self->team.workers = current->model.workers;
}

static void list_formats(runner *self, const task *next) {
    rd_fault fault = {0};
    json_t *catalog = crew_catalog(&self->team, &fault);
    if (catalog != NULL) {
        reply_done(self->client, next->asked.id, "formats", catalog);
    } else {
        reply_fault(self->client, next->asked.id, &fault);
    }
}

typedef struct streaming {
    runner *self;
    const client_request *asked;
} streaming;

static bool stream_line(void *context, json_t *line) {
    const streaming *to = context;
    service_count_file(to->self->shared, line);
    if (to->asked->op == OP_IDENTIFY) {
        json_object_del(line, "cached");
        json_object_del(line, "output");
        json_object_del(line, "artifacts");
    }
    return reply_file(to->self->client, to->asked->id, line, NULL);
}

static bool open_descriptors(task *next, rd_fault *fault) {
    client_request *asked = &next->asked;
    if (asked->has_data) {
        next->descriptor = memfd_create("retrodec-data", MFD_CLOEXEC);
        if (next->descriptor < 0 ||
            !file_write_at(next->descriptor, 0, asked->data.data, asked->data.size)) {
            return fault_from_errno(fault, "cannot hold the request's data");
        }
        buffer_free(&asked->data);
    }
    asked->settings.standard_input = next->descriptor;
    asked->settings.has_no_base = asked->directory == NULL;
    const char *directory = asked->directory != NULL ? asked->directory : "/";
    asked->settings.base = open(directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return asked->settings.base >= 0 || fault_from_errno(fault, "cannot open %s", directory);
}

static run_result run(runner *self, task *next) {
    client_request *asked = &next->asked;
    run_result result = {0};
    if (!open_descriptors(next, &result.fault)) {
        return result;
    }
    bool uses_cache = asked->op == OP_DECODE && !asked->settings.has_no_cache;
    path_join(self->team.cache_place, "", self->plugins->model.cache_place);
    self->team.store = uses_cache ? self->plugins->model.store : NULL;
    self->team.size = 1 + stock_take_further(&self->shared->room, asked->settings.lanes);
    streaming to = {self, asked};
    result = asked->is_inline ? courier_run(self, next)
                              : run_files(&self->team, &asked->settings, &next->control,
                                          (run_observer){stream_line, &to});
    crew_shrink(&self->team, 1);
    stock_return_further(&self->shared->room, self->team.size - 1);
    file_close(&asked->settings.base);
    return result;
}

static run_result run_with_companions(runner *self, task *next) {
    run_result result = {0};
    enclosures brought;
    if (enclosures_open(&brought, &next->asked, &result.fault)) {
        next->asked.settings.input_neighbours = &brought.neighbours;
        result = run(self, next);
        next->asked.settings.input_neighbours = NULL;
    }
    enclosures_close(&brought);
    return result;
}

run_result runner_perform(runner *self, task *next) {
    self->has_lane = stock_take_lane(&self->shared->room, &next->control);
    take_current_plugins(self);
    bool is_wanted = self->has_lane && !atomic_load(&next->control.cancelled) &&
                     !atomic_load(&next->control.draining);
    if (!is_wanted || next->asked.op == OP_FORMATS) {
        return (run_result){0};
    }
    return next->asked.companion_count > 0 ? run_with_companions(self, next) : run(self, next);
}

static void leave_lane(runner *self) {
    stock *room = &self->shared->room;
    self->has_idle_place = self->has_idle_place || stock_take_idle_place(room);
    if (!self->has_idle_place) {
        runner_rest(self);
    }
    if (self->has_lane) {
        stock_return_lane(room);
    }
}

void runner_conclude(runner *self, const task *done, const run_result *result) {
    json_t *id = done->asked.id;
    if (done->asked.op == OP_FORMATS && self->has_lane) {
        list_formats(self, done);
    } else if (result->is_whole && result->fault.kind == RD_OK) {
        reply_done(self->client, id, NULL, NULL);
    } else if (atomic_load(&done->control.draining)) {
        reply_error(self->client, id, ERROR_UNAVAILABLE, "the daemon is shutting down");
    } else if (atomic_load(&done->control.cancelled) && !done->has_given_up) {
        reply_error(self->client, id, ERROR_CANCELLED, "the request was cancelled");
    } else {
        reply_fault(self->client, id, &result->fault);
    }
    leave_lane(self);
}
