/* Keeps a job's last artifact in memory. */
#ifndef HOST_PROTOCOL_BUFFER_SINK_H
#define HOST_PROTOCOL_BUFFER_SINK_H

#include "protocol/reply.h"

artifact_sink buffer_sink(buffer *bytes);

#endif
