/* The host's faults as the public header's errors. */
#ifndef HOST_LIBRARY_ERRORS_H
#define HOST_LIBRARY_ERRORS_H

#include <retrodec.h>
#include <retrodec/abi.h>

retrodec_error error_from_fault(const rd_fault *fault);

retrodec_error error_cancelled(void);

#endif
