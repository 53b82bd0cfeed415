/* Unpacks archives with libarchive. This runs only in retrodec-unpack's sandboxed workers. */
#ifndef HOST_UNPACK_UNPACK_H
#define HOST_UNPACK_UNPACK_H

#include "protocol/port.h"
#include "protocol/request.h"

/* Loads the locale, the time zone and the character sets, while files can still be opened. */
bool unpack_prepare(rd_fault *fault);

/* Does a TASK_UNPACK or a TASK_SNIFF_ARCHIVE. */
void unpack_run(const job_request *request, const job_port *port);

#endif
