/* libarchive's last failure, as a kind and in a user's words. */
#ifndef HOST_UNPACK_LIBARCHIVE_FAULT_H
#define HOST_UNPACK_LIBARCHIVE_FAULT_H

#include <archive.h>
#include <errno.h>
#include <retrodec/abi.h>

/* Call this before libarchive converts a name. At one that it cannot, it exits if any earlier call
 * has left errno at ENOMEM. */
static inline void libarchive_expect_names(void) {
    errno = 0;
}

/* `what` opens the message. Like fault_set, it keeps an earlier fault and is false. */
bool libarchive_fault(rd_fault *fault, struct archive *reader, const char *what);

/* For a fault in headers whose checksums are right: they are not damaged, whatever libarchive says.
 */
void libarchive_clear_of_damage(rd_fault *fault, const char *format);

#endif
