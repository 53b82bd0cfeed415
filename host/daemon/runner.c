#include "daemon/runner.h"

#include <fcntl.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "daemon/courier.h"
#include "input/enclosures.h"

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
        next->descriptor = enclosed_file_open(asked->data.data, asked->data.size, fault);
        if (next->descriptor < 0) {
            return false;
        }
        buffer_free(&asked->data);
    }
    asked->settings.standard_input = next->descriptor;
    asked->settings.has_no_base = asked->directory == NULL;
    const char *directory = asked->directory != NULL ? asked->directory : "/";
    asked->settings.base = open(directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return asked->settings.base >= 0 || fault_from_errno(fault, "cannot open %s", directory);
}

/* Takes their bytes out of the request. */
static bool enclose_companions(enclosures *brought, client_request *asked, rd_fault *fault) {
    run_settings *settings = &asked->settings;
    for (size_t i = 0; i < asked->companion_count; i++) {
        enclosure *file = &asked->companions[i];
        if (!enclosures_add(brought, file->name, file->bytes.data, file->bytes.size, fault)) {
            return false;
        }
        buffer_free(&file->bytes);
    }
    settings->input_neighbours = &brought->neighbours;
    return enclosures_finish(brought, settings->input_name, settings->standard_input, fault);
}

static run_result run(runner *self, task *next) {
    client_request *asked = &next->asked;
    bool uses_cache = asked->op == OP_DECODE && !asked->settings.has_no_cache;
    path_join(self->team.cache_place, "", self->plugins->model.cache_place);
    self->team.store = uses_cache ? self->plugins->model.store : NULL;
    self->team.size = 1 + stock_take_further(&self->shared->room, asked->settings.lanes);
    streaming to = {self, asked};
    run_result result = asked->is_inline ? courier_run(self, next)
                                         : run_files(&self->team, &asked->settings, &next->control,
                                                     (run_observer){stream_line, &to});
    crew_shrink(&self->team, 1);
    stock_return_further(&self->shared->room, self->team.size - 1);
    return result;
}

static run_result open_and_run(runner *self, task *next) {
    client_request *asked = &next->asked;
    run_result result = {0};
    if (!open_descriptors(next, &result.fault)) {
        return result;
    }
    enclosures brought = {0};
    if (asked->companion_count == 0 || enclose_companions(&brought, asked, &result.fault)) {
        result = run(self, next);
    }
    asked->settings.input_neighbours = NULL;
    enclosures_free(&brought);
    file_close(&asked->settings.base);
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
    return open_and_run(self, next);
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
