/* All that a running job can reach. A worker's port leads to the trusted process; in process it
 * leads straight to the caller. */
#ifndef HOST_PROTOCOL_PORT_H
#define HOST_PROTOCOL_PORT_H

#include <retrodec/abi.h>

enum {
    INPUT_FILE = 0,          /* companions are numbered from 1 */
    COMPANIONS_MAX = 64,     /* found for one job */
    COMPANION_ASKS_MAX = 512 /* found or not */
};

/* The files of a job. */
typedef struct job_files {
    void *context;
    /* Reads bytes that lie inside a file. */
    bool (*read)(void *context, uint32_t file, uint64_t offset, void *target, size_t size);
    /* Finds a companion. */
    bool (*open)(void *context, const char *name, uint32_t *file, uint64_t *size);
} job_files;

typedef struct job_port {
    job_files files;
    void *context;
    uint8_t *batch; /* RECORD_BATCH_MAX bytes; a flush may put another in its place */
    /* Takes the records at the start of the batch. False ends the job. */
    bool (*flush)(void *context, size_t size, bool is_last);
    /* RD_ID_MAX bytes that name the format whose code is running, to blame it for a crash. */
    char *running;
} job_port;

#endif
