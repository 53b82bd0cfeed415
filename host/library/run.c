#include "library/run.h"

#include <stdlib.h>

#include "base/fault.h"
#include "base/number.h"
#include "base/path.h"
#include "library/errors.h"
#include "library/given.h"

static bool take_option(library_run *self, given_option option, rd_fault *fault) {
    const char *value = option.value != NULL ? option.value : "";
    if (strcmp(option.name, "cache-dir") == 0) {
        self->cache.folder = value;
        return value[0] != '\0' || fault_set(fault, RD_BAD_OPTION, "cache-dir needs a folder");
    }
    if (strcmp(option.name, "cache-size") == 0) {
        return number_parse_size(value, &self->cache.size_limit) ||
               fault_set(fault, RD_BAD_OPTION, "cache-size needs a size such as 500M or 10G");
    }
    return settings_set(&self->settings, option.name, option.value, fault);
}

bool library_run_prepare(library_run *self, rd_fault *fault) {
    bool is_valid = true;
    for (const char *const *path = self->plan.paths; path != NULL && *path != NULL; path++) {
        is_valid = is_valid && settings_add_path(&self->settings, *path, fault);
    }
    for (const char *const *text = self->plan.options; text != NULL && *text != NULL; text++) {
        is_valid = is_valid && take_option(self, given_option_split(*text), fault);
    }
    self->settings.purpose = self->settings.output != NULL ? RUN_DECODE : RUN_IDENTIFY;
    return is_valid;
}

static bool report_file(void *context, json_t *line) {
    library_run *self = context;
    char *text = json_dumps(line, JSON_COMPACT);
    bool goes_on = text != NULL ? self->plan.file(self->plan.context, text)
                                : fault_out_of_memory(&self->report_fault);
    free(text);
    return goes_on;
}

/* A callback may have stopped the last run. In this order, no retrodec_cancel is ever lost. */
static void rearm(retrodec_session *session) {
    atomic_store(&session->control.cancelled, false);
    if (atomic_load(&session->is_cancelled)) {
        atomic_store(&session->control.cancelled, true);
    }
}

static run_result run_with_cache(library_run *self, rd_fault *cache_fault) {
    crew *team = &self->session->team;
    team->size = crew_size_for(&self->settings);
    path_join(team->cache_place, "", self->cache.folder != NULL ? self->cache.folder : "");
    if (self->cache.folder != NULL && !self->settings.has_no_cache) {
        team->store = cache_open(&self->cache, team->workers, cache_fault);
    }
    run_observer observer = {self->plan.file != NULL ? report_file : NULL, self};
    run_result result = run_files(team, &self->settings, &self->session->control, observer);
    if (team->store != NULL) {
        *cache_fault = cache_flush(team->store);
    }
    cache_close(team->store);
    team->store = NULL;
    return result;
}

const retrodec_totals *library_run_perform(library_run *self, const rd_fault *refusal) {
    retrodec_session *session = self->session;
    run_result result = {.fault = *refusal};
    rd_fault cache_fault = {0};
    if (refusal->kind == RD_OK && !atomic_load(&session->is_cancelled)) {
        result = run_with_cache(self, &cache_fault);
    }
    const rd_fault *fault = self->report_fault.kind != RD_OK ? &self->report_fault : &result.fault;
    bool is_cut_short = fault->kind == RD_OK && !result.is_whole;
    session->totals =
        (retrodec_totals){.ok = result.counts[STATUS_OK],
                          .partial = result.counts[STATUS_PARTIAL],
                          .failed = result.counts[STATUS_FAILED],
                          .unknown = result.counts[STATUS_UNKNOWN],
                          .cached = result.cached,
                          .error = is_cut_short ? error_cancelled() : error_from_fault(fault),
                          .cache_error = error_from_fault(&cache_fault)};
    return &session->totals;
}

const retrodec_totals *retrodec_run(retrodec_session *session, const retrodec_plan *plan) {
    library_run self = {.session = session, .settings = settings_make(RUN_DECODE)};
    rd_fault refusal = {0};
    rearm(session);
    if (!atomic_load(&session->is_cancelled) &&
        given_struct(&self.plan, sizeof self.plan, plan, &refusal)) {
        library_run_prepare(&self, &refusal);
    }
    const retrodec_totals *totals = library_run_perform(&self, &refusal);
    settings_free(&self.settings);
    return totals;
}
