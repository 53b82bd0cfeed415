/* Errors in a user's words. The host describes all of its own as the plugins do, in an rd_fault. */
#ifndef HOST_BASE_FAULT_H
#define HOST_BASE_FAULT_H

#include <retrodec/text.h>

/* Both keep a fault that is already set, and are always false, to be returned. */
RD_PRINTF(3) bool fault_set(rd_fault *fault, rd_error kind, const char *format, ...);
/* An RD_IO fault: the text, a colon, and what errno means. errno is left as it was. */
RD_PRINTF(2) bool fault_from_errno(rd_fault *fault, const char *format, ...);

bool fault_out_of_memory(rd_fault *fault);

bool fault_equals(const rd_fault *left, const rd_fault *right);

/* The kind's name in the manifest. */
const char *fault_kind_name(rd_error kind);

#endif
