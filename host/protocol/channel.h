/* How the trusted process talks to workers: short messages on a socket, bulk in shared memory.
 *
 *   trusted                          worker
 *   MESSAGE_JOB                ->
 *                              <-    MESSAGE_READ, MESSAGE_OPEN or MESSAGE_RECORDS, any number
 *   MESSAGE_YES or MESSAGE_NO  ->    (one for each)
 *                              <-    MESSAGE_LAST_RECORDS
 *
 * Answers come in the order of the questions. A worker need not wait for one before it asks again,
 * so it decodes while its next input is read and its last output written.
 *
 * A convoy is several small jobs for the price of one round trip. Their inputs lie end to end in
 * the transfer area, and so do their records in the batches. It stops before a job that would have
 * to ask for anything.
 *
 *   MESSAGE_CONVOY             ->
 *                              <-    MESSAGE_YES, with the number of jobs that were done in `file`
 *
 * Workers are forked by a zygote, which takes orders on a socket of its own. */
#ifndef HOST_PROTOCOL_CHANNEL_H
#define HOST_PROTOCOL_CHANNEL_H

#include <stdatomic.h>

#include "protocol/records.h"
#include "protocol/request.h"

enum {
    CHANNEL_FD = 0, /* the only descriptor that a zygote or a worker has */
    TRANSFER_MAX = 256 * 1024,
    BATCHES = 2, /* one is filled while the other is emptied */
    CONVOY_MAX = 16,
    DESCRIPTORS_MAX = 2, /* in one order */
    EXIT_FORBIDDEN_CALL = 77,
    EXIT_NO_SANDBOX = 78
};

/* The argument that starts a zygote without its sandbox. */
#define UNCONFINED_ARGUMENT "--unconfined"

typedef struct shared_memory {
    char running[RD_ID_MAX];        /* as in job_port */
    char forbidden_call[RD_ID_MAX]; /* a worker's last words */
    atomic_bool is_recalled;        /* the convoy is to begin no further job */
    uint32_t record_sizes[CONVOY_MAX];
    job_request requests[CONVOY_MAX]; /* a job that comes alone has the first */
    _Alignas(64) uint8_t transfer[TRANSFER_MAX];
    uint8_t batches[BATCHES][RECORD_BATCH_MAX];
} shared_memory;

typedef enum message_type {
    MESSAGE_JOB = 1,      /* the input's first `size` bytes are in the transfer area */
    MESSAGE_READ,         /* put `size` bytes of `file` from `offset` there */
    MESSAGE_OPEN,         /* find `name`, with flags `file` and skip `offset`; gives a match */
    MESSAGE_RECORDS,      /* batch number `file` holds `size` bytes */
    MESSAGE_LAST_RECORDS, /* the same, and the job is over */
    MESSAGE_CONVOY,       /* do the first `file` requests */
    MESSAGE_YES,
    MESSAGE_NO,

    /* Orders to a zygote. MESSAGE_NO has the reason in `name`. */
    MESSAGE_START,  /* with our own plugins, or no descriptor; gives its libraries' fingerprint in
                       `offset` once it is confined */
    MESSAGE_LOAD,   /* with a plugin's descriptor */
    MESSAGE_FORK,   /* with a socket and shared memory; `size` bounds its memory; gives `process` */
    MESSAGE_BECOME, /* the same, but the zygote itself is the worker, and so gives no answer */
    MESSAGE_LIBRARY, /* gives the path of its shared library number `file` in `name` */
    MESSAGE_RETIRE   /* ends `process`; gives its wait status in `file` */
} message_type;

typedef struct message {
    uint32_t type;
    uint32_t file;
    uint64_t offset, size;
    int64_t process;
    char name[RD_TEXT_MAX];
} message;

/* None of these raises SIGPIPE. A receive leaves errno EAGAIN if it timed out or was interrupted.
 */
bool channel_send(int socket, const message *sent);
bool channel_receive(int socket, message *received);

bool channel_send_descriptors(int socket, const message *sent, const int *descriptors,
                              size_t count);
/* Descriptors that did not come are -1. */
bool channel_receive_descriptors(int socket, message *received, int descriptors[DESCRIPTORS_MAX]);

#endif
