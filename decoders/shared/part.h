/* Parts of the input whose damage spoils no other part: tracks, levels, sprites. */
#ifndef DECODERS_SHARED_PART_H
#define DECODERS_SHARED_PART_H

#include <retrodec/plugin.h>

/* Whether an attempt has read its part without a fault. A fault becomes damage, under the name that
 * the format gives, and is cleared, so that the attempt can go on to the next part. */
RD_PRINTF(2) bool part_settle(const rd_reader *attempt, const char *format, ...);

#endif
