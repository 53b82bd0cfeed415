/* A file's answer with its artifacts in it. It is sent in pieces, and is never whole in memory. */
#ifndef HOST_DAEMON_DATA_LINE_H
#define HOST_DAEMON_DATA_LINE_H

#include <jansson.h>

#include "daemon/parcel.h"

/* Sends the answer with one more key, "data", for the artifacts that its "file" lists. */
bool data_line_send(int socket, const json_t *answer, const parcel *artifacts);

#endif
