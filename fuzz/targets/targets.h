/* Every kind of target. */
#ifndef FUZZ_TARGETS_TARGETS_H
#define FUZZ_TARGETS_TARGETS_H

#include "harness/target.h"

fuzz_target format_target(const rd_plugin *plugin, const rd_format *format, bool takes_bundles);

extern const fuzz_target dispatch_target, carve_target, encoders_target;

/* The parsers of the trusted process. */
extern const fuzz_target reply_target, elf_target, cache_target, request_target;
extern const fuzz_target names_target, members_target;

/* What reads archives and DATs, each in a sandbox of its own. */
extern const fuzz_target unpacker_target, dat_target;

#define FIXED_TARGETS \
    &dispatch_target, &carve_target, &encoders_target, &reply_target, &elf_target, &cache_target, \
        &request_target, &names_target, &members_target, &unpacker_target, &dat_target

#endif
