#include "protocol/limits.h"

#include <inttypes.h>

#include "base/fault.h"
#include "base/number.h"

/* Sanitizers slow a decoder by this much and more. */
enum { SLOWDOWN = RETRODEC_SANITIZED ? 10 : 1 };

static const struct {
    const char *name;
    const char *counts;
    uint64_t base;
    uint64_t per_mib_of_input;
} definitions[LIMIT_COUNT] = {
    [LIMIT_TIME] = {"time", "seconds", UINT64_C(20) * SLOWDOWN, 0},
    [LIMIT_MEMORY] = {"memory", "bytes of memory", 256 * RD_MIB, 0},
    [LIMIT_READ] = {"read", "bytes read", 256 * RD_MIB, 16 * RD_MIB},
    [LIMIT_PIXELS] = {"pixels", "pixels", 1024 * RD_MIB, 0},
    [LIMIT_OUTPUT] = {"output", "bytes of output", 1024 * RD_MIB, 32 * RD_MIB},
    [LIMIT_ARTIFACTS] = {"artifacts", "artifacts and members", 100000, 100000},
};

bool limits_parse(limits *set, const char *assignment, rd_fault *fault) {
    for (size_t id = 0; id < LIMIT_COUNT; id++) {
        size_t length = strlen(definitions[id].name);
        if (strncmp(assignment, definitions[id].name, length) == 0 && assignment[length] == '=') {
            return number_parse_size(assignment + length + 1, &set->chosen[id]) ||
                   fault_set(fault, RD_BAD_OPTION, "the limit %s must be a number above 0",
                             definitions[id].name);
        }
    }
    return fault_set(fault, RD_BAD_OPTION,
                     "\"%.60s\" is not NAME=VALUE with one of the limits time, memory, read, "
                     "pixels, output and artifacts",
                     assignment);
}

uint64_t limit_value(const limits *set, limit_id id, uint64_t input_size) {
    enum { MIB_PER_EXTRA_SECOND = 2 };
    if (set->chosen[id] != 0) {
        return set->chosen[id];
    }
    uint64_t mib = rd_min(input_size / RD_MIB, UINT32_MAX);
    uint64_t extra_time = id == LIMIT_TIME ? mib / MIB_PER_EXTRA_SECOND : 0;
    return definitions[id].base + mib * definitions[id].per_mib_of_input + extra_time;
}

bool limit_fault(rd_fault *fault, limit_id id, uint64_t value) {
    return fault_set(fault, id == LIMIT_TIME ? RD_TIMEOUT : RD_LIMIT,
                     "it needs more than %" PRIu64 " %s (--limit %s=N allows more)", value,
                     definitions[id].counts, definitions[id].name);
}
