/* The lines that go to one client, from any thread. */
#ifndef HOST_DAEMON_REPLIES_H
#define HOST_DAEMON_REPLIES_H

#include <jansson.h>
#include <pthread.h>
#include <retrodec/abi.h>

#include "daemon/parcel.h"

/* The kinds of a request's error. */
#define ERROR_BAD_REQUEST "bad-request"
#define ERROR_CANCELLED "cancelled"
#define ERROR_UNAVAILABLE "unavailable"

typedef struct replies {
    int socket;
    pthread_mutex_t lock;
} replies;

/* A client that does not take its lines is cut off, and these are false from then on. */
bool reply_file(replies *self, json_t *id, const json_t *line,
                const parcel *artifacts /* or NULL */);
/* Takes the value, which goes under the key; both may be NULL. */
bool reply_done(replies *self, json_t *id, const char *key, json_t *value);
bool reply_error(replies *self, json_t *id, const char *kind, const char *message);
bool reply_fault(replies *self, json_t *id, const rd_fault *fault);

#endif
