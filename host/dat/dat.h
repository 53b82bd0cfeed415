/* The parser of DATs, inside a worker. */
#ifndef HOST_DAT_DAT_H
#define HOST_DAT_DAT_H

#include "protocol/port.h"
#include "protocol/request.h"

/* Does what the sandbox would forbid. */
bool dat_prepare(rd_fault *fault);

/* Answers with the artifact of protocol/dat_records.h, or with a fault that names its line. */
void dat_run(const job_request *request, const job_port *port);

#endif
