/* Runs a job and keeps only a hash of what it gave, to tell whether two runs gave the same. */
#ifndef HOST_CLI_FINGERPRINT_H
#define HOST_CLI_FINGERPRINT_H

#include "cache/digest.h"
#include "input/companions.h"
#include "pool/pool.h"

typedef struct fingerprint {
    char format[RD_ID_MAX];
    file_status status;
    rd_fault fault;
    uint64_t artifact_count;
    digest artifacts; /* the names, shapes and bytes of those that were kept */
} fingerprint;

/* The request must have REQUEST_RAW, under which no header is patched. */
fingerprint fingerprint_take(lane *worker, const job_request *request, companions *files);

/* What differs, in a user's words, or NULL if nothing does. */
const char *fingerprint_difference(const fingerprint *left, const fingerprint *right);

#endif
