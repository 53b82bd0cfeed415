/* What one input may cost. docs/security.md gives the reasons for the defaults. */
#ifndef HOST_PROTOCOL_LIMITS_H
#define HOST_PROTOCOL_LIMITS_H

#include <retrodec/abi.h>

typedef enum limit_id {
    LIMIT_TIME, /* in milliseconds */
    LIMIT_MEMORY,
    LIMIT_READ,
    LIMIT_PIXELS,
    LIMIT_OUTPUT,
    LIMIT_ARTIFACTS,
    LIMIT_COUNT
} limit_id;

/* The values that the user chose; 0 stands for the default. */
typedef struct limits {
    uint64_t chosen[LIMIT_COUNT];
    uint64_t hash; /* the largest file that is hashed; apart, since it changes no result */
} limits;

/* Takes NAME=VALUE. */
bool limits_parse(limits *set, const char *assignment, rd_fault *fault);

/* The limit in force. Some defaults grow with the input, of which opened companions are part. */
uint64_t limit_value(const limits *set, limit_id id, uint64_t input_size);

/* The milliseconds that the default time limit grows by, once so much has been rendered. */
uint64_t limit_time_for_music(const limits *set, uint64_t seconds);

static inline bool limits_allow_hashing(const limits *set, uint64_t size) {
    return set->hash == 0 || size <= set->hash;
}

/* Describes a passed limit and how to raise it. Always false. */
bool limit_fault(rd_fault *fault, limit_id id, uint64_t value);

#endif
