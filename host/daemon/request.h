/* One line from a client, parsed. Nothing here touches a file or a socket. */
#ifndef HOST_DAEMON_REQUEST_H
#define HOST_DAEMON_REQUEST_H

#include <retrodec/bytes.h>

#include "engine/settings.h"

enum {
    REQUEST_LINE_MAX = 16 << 20,
    INLINE_INPUT_MAX = 8 << 20, /* with its companions; as base64 that leaves room in a line */
    ENCLOSURES_MAX = 1024
};

typedef struct enclosure {
    char *name;
    buffer bytes;
} enclosure;

typedef enum operation {
    OP_PING,
    OP_STATS,
    OP_CANCEL,
    OP_FORMATS,
    OP_IDENTIFY,
    OP_DECODE,
    OP_COUNT
} operation;

typedef struct client_request {
    json_t *id; /* never NULL, even if the line could not be parsed */
    operation op;
    json_t *target; /* the id to cancel */

    run_settings settings;
    const char *directory; /* where relative paths start, or NULL */
    bool is_inline;        /* its artifacts go into its answers */
    bool has_data;
    buffer data;           /* the standard input */
    enclosure *companions; /* of that */
    size_t companion_count;

    json_t *strings; /* holds what the settings point to */
} client_request;

/* It must be freed either way. A fault is RD_BAD_OPTION, or else RD_LIMIT. */
bool request_parse(client_request *self, rd_span line, rd_fault *fault);
void request_free(client_request *self);

#endif
