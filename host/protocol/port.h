/* All that a running job can reach. A worker's port leads to the trusted process; in process it
 * leads straight to the caller. */
#ifndef HOST_PROTOCOL_PORT_H
#define HOST_PROTOCOL_PORT_H

#include <retrodec/abi.h>

enum {
    INPUT_FILE = 0,          /* companions are numbered from 1 */
    COMPANIONS_MAX = 128,    /* found for one job; a CD may have 99 */
    COMPANION_ASKS_MAX = 512 /* found or not */
};

/* An rd_search as it crosses processes. */
typedef struct companion_query {
    uint32_t flags; /* RD_AS_PATTERN, RD_BESIDE, RD_USERS_PATH */
    uint32_t skip;  /* with RD_USERS_PATH: which of the request's options has the path */
    char name[RD_TEXT_MAX];
} companion_query;

typedef struct companion_match {
    uint32_t file;
    uint64_t size;
    char name[RD_TEXT_MAX]; /* without folders */
} companion_match;

/* The files of a job. */
typedef struct job_files {
    void *context;
    /* Reads bytes that lie inside a file. */
    bool (*read)(void *context, uint32_t file, uint64_t offset, void *target, size_t size);
    /* Finds a companion. */
    bool (*open)(void *context, const companion_query *query, companion_match *match);
} job_files;

/* Whether a file's name, without folders, is one that the query asks for. */
bool query_fits(const companion_query *query, const char *name);

/* For a job that has no other file. */
bool open_no_companion(void *context, const companion_query *query, companion_match *match);

typedef struct job_port {
    job_files files;
    void *context;
    uint8_t *batch; /* RECORD_BATCH_MAX bytes; a flush may put another in its place */
    /* Takes the records at the start of the batch. False ends the job. */
    bool (*flush)(void *context, size_t size, bool is_last);
    /* RD_ID_MAX bytes that name the format whose code is running, to blame it for a crash. */
    char *running;
    /* NULL, or the whole input, which the job then needs no copy of. */
    const uint8_t *input;
} job_port;

#endif
