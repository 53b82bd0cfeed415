/* A hard link in an archive crosses as an entry of its own kind, whose bytes are the name of an
 * earlier entry. Archives are never cached, so this is no part of the stored format. */
#ifndef HOST_PROTOCOL_LINK_H
#define HOST_PROTOCOL_LINK_H

#include "protocol/records.h"

enum { KIND_LINK = KIND_ENTRY + 1 };

static inline bool kind_is_entry(uint32_t kind) {
    return kind == KIND_ENTRY || kind == KIND_LINK;
}

#endif
