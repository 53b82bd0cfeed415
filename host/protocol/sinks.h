/* Plain places for a job's artifacts. */
#ifndef HOST_PROTOCOL_SINKS_H
#define HOST_PROTOCOL_SINKS_H

#include "protocol/reply.h"

/* Drops everything. A caller puts in those functions that it has a use for. */
artifact_sink idle_sink(void *context);

/* Keeps the last artifact in memory. */
artifact_sink buffer_sink(buffer *bytes);

#endif
