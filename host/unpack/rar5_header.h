/* What libarchive does not tell of a RAR 5 entry, read from its header. */
#ifndef HOST_UNPACK_RAR5_HEADER_H
#define HOST_UNPACK_RAR5_HEADER_H

#include "protocol/records.h"
#include "unpack/cursor.h"

#define RAR5_SIGNATURE "Rar!\x1A\x07\x01" /* with its NUL */

typedef struct rar5_facts {
    bool is_locked, is_split;
    bool is_damaged;               /* its header, or one before it, has a wrong CRC */
    bool is_later_volume;          /* of the archive */
    char original[ENTRY_NAME_MAX]; /* not empty: the entry is a copy of this earlier one */
} rar5_facts;

/* Reads up to the next entry, folders too, and leaves the cursor behind it. */
rar5_facts rar5_next_entry(cursor *from);

#endif
