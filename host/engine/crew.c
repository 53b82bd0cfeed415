#include "engine/crew.h"

#include <retrodec/bytes.h>
#include <sched.h>

#include "base/descriptors.h"
#include "base/fault.h"

lane *crew_lane(crew *team, size_t index) {
    if (team->lanes[index] == NULL) {
        team->lanes[index] = lane_open(team->workers);
    }
    return team->lanes[index];
}

void crew_dismiss(crew *team) {
    crew_shrink(team, 0);
}

void crew_shrink(crew *team, size_t lanes) {
    for (size_t i = lanes; i < LANES_MAX; i++) {
        lane_close(team->lanes[i]);
        team->lanes[i] = NULL;
    }
}

json_t *crew_catalog(crew *team, rd_fault *fault) {
    lane *first = crew_lane(team, 0);
    if (first == NULL) {
        fault_out_of_memory(fault);
        return NULL;
    }
    return lane_catalog(first, fault);
}

static size_t count_wanted_lanes(const run_settings *settings) {
    if (settings->lanes != 0) {
        return (size_t)rd_min(settings->lanes, LANES_MAX);
    }
    cpu_set_t usable;
    bool is_known = sched_getaffinity(0, sizeof usable, &usable) == 0;
    return is_known ? (size_t)rd_min((uint64_t)CPU_COUNT(&usable), LANES_MAX) : 1;
}

size_t crew_size_for(const run_settings *settings) {
    size_t spare = descriptors_spare();
    size_t fitting = (spare - (size_t)rd_min(spare, RUN_DESCRIPTORS)) / LANE_DESCRIPTORS;
    return (size_t)rd_max(1, rd_min(count_wanted_lanes(settings), fitting));
}
