/* libarchive's last failure, as a kind and in a user's words. */
#ifndef HOST_UNPACK_LIBARCHIVE_FAULT_H
#define HOST_UNPACK_LIBARCHIVE_FAULT_H

#include <archive.h>
#include <retrodec/abi.h>

/* `what` opens the message. Like fault_set, it keeps an earlier fault and is false. */
bool libarchive_fault(rd_fault *fault, struct archive *reader, const char *what);

/* For a fault in headers whose checksums are right: they are not damaged, whatever libarchive says.
 */
void libarchive_clear_of_damage(rd_fault *fault, const char *format);

#endif
