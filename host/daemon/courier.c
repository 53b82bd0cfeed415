#include "daemon/courier.h"

#include <stdlib.h>

#include "base/fault.h"

typedef struct courier {
    runner *hands;
    task *errand;
    parcel *parcels; /* one for each lane */
    atomic_uint_fast64_t spent;
} courier;

static artifact_sink lend_parcel(void *context, size_t thread) {
    courier *self = context;
    self->parcels[thread].spent = &self->spent;
    return parcel_sink(&self->parcels[thread]);
}

/* Once an artifact has been turned away, those of other files would fare no better. */
static bool send_parcel(void *context, size_t thread, const json_t *line, const char *on_disk) {
    (void)on_disk;
    const courier *self = context;
    parcel *full = &self->parcels[thread];
    service_count_file(self->hands->shared, line);
    if (!reply_file(self->hands->client, self->errand->asked.id, line, full) ||
        full->fault.kind != RD_OK) {
        atomic_store(&self->errand->control.cancelled, true);
    }
    parcel_clear(full);
    return true;
}

run_result courier_run(runner *hands, task *next) {
    crew *team = &hands->team;
    courier self = {.hands = hands, .errand = next, .parcels = calloc(team->size, sizeof(parcel))};
    run_result result = {0};
    if (self.parcels == NULL) {
        fault_out_of_memory(&result.fault);
        return result;
    }
    const run_collector collector = {&self, lend_parcel, send_parcel};
    team->collector = &collector;
    result = run_files(team, &next->asked.settings, &next->control, (run_observer){0});
    team->collector = NULL;
    for (parcel *each = self.parcels; each < self.parcels + team->size; each++) {
        if (each->fault.kind != RD_OK) {
            result.fault = each->fault;
            next->has_given_up = true;
        }
        parcel_clear(each);
    }
    free(self.parcels);
    return result;
}
