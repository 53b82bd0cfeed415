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
    [LIMIT_TIME] = {"time", "seconds", UINT64_C(20) * MILLISECONDS_PER_SECOND *SLOWDOWN, 0},
    [LIMIT_MEMORY] = {"memory", "bytes of memory", 256 * RD_MIB, 0},
    [LIMIT_READ] = {"read", "bytes read", 256 * RD_MIB, 16 * RD_MIB},
    [LIMIT_PIXELS] = {"pixels", "pixels", 1024 * RD_MIB, 0},
    [LIMIT_OUTPUT] = {"output", "bytes of output", 1024 * RD_MIB, 32 * RD_MIB},
    [LIMIT_ARTIFACTS] = {"artifacts", "artifacts and members", 100000, 100000},
};

static bool is_assigned(const char *assignment, const char *name) {
    return strncmp(assignment, name, strlen(name)) == 0 && assignment[strlen(name)] == '=';
}

static bool parse_size(const char *assignment, uint64_t *size, rd_fault *fault) {
    int name_length = (int)strcspn(assignment, "=");
    return number_parse_size(assignment + name_length + 1, size) ||
           fault_set(fault, RD_BAD_OPTION,
                     "the limit %.*s must be a number above 0, such as 5000, 64M or 1.5G",
                     name_length, assignment);
}

static bool parse_time(const char *assignment, uint64_t *milliseconds, rd_fault *fault) {
    return number_parse_seconds(strchr(assignment, '=') + 1, milliseconds) ||
           fault_set(fault, RD_BAD_OPTION,
                     "the limit time must be a number of seconds from 0.001 up, such as 60 or 0.5");
}

bool limits_parse(limits *set, const char *assignment, rd_fault *fault) {
    for (size_t id = 0; id < LIMIT_COUNT; id++) {
        if (is_assigned(assignment, definitions[id].name)) {
            return id == LIMIT_TIME ? parse_time(assignment, &set->chosen[id], fault)
                                    : parse_size(assignment, &set->chosen[id], fault);
        }
    }
    if (is_assigned(assignment, "hash")) {
        return parse_size(assignment, &set->hash, fault);
    }
    return fault_set(fault, RD_BAD_OPTION,
                     "\"%.60s\" is not NAME=VALUE with one of the limits time, memory, read, "
                     "pixels, output, artifacts and hash",
                     assignment);
}

uint64_t limit_value(const limits *set, limit_id id, uint64_t input_size) {
    enum { MIB_PER_EXTRA_SECOND = 2 };
    if (set->chosen[id] != 0) {
        return set->chosen[id];
    }
    uint64_t mib = rd_min(input_size / RD_MIB, UINT32_MAX);
    uint64_t extra_time =
        id == LIMIT_TIME ? mib / MIB_PER_EXTRA_SECOND * MILLISECONDS_PER_SECOND : 0;
    return definitions[id].base + mib * definitions[id].per_mib_of_input + extra_time;
}

/* The slowest player takes 100 ms. The worker does the counting, so it is believed only so far. */
uint64_t limit_time_for_music(const limits *set, uint64_t seconds) {
    enum { MILLISECONDS_EACH = 400, SECONDS_MAX = 2 * 3600 };
    return set->chosen[LIMIT_TIME] != 0 ? 0 : rd_min(seconds, SECONDS_MAX) * MILLISECONDS_EACH;
}

bool limit_fault(rd_fault *fault, limit_id id, uint64_t value) {
    if (id == LIMIT_TIME) {
        return fault_set(fault, RD_TIMEOUT,
                         "it needs more than %.10g %s (--limit time=N allows more)",
                         (double)value / MILLISECONDS_PER_SECOND, definitions[id].counts);
    }
    return fault_set(fault, RD_LIMIT,
                     "it needs more than %" PRIu64 " %s (--limit %s=N allows more)", value,
                     definitions[id].counts, definitions[id].name);
}
