/* Every kind of target. */
#ifndef FUZZ_TARGETS_TARGETS_H
#define FUZZ_TARGETS_TARGETS_H

#include "harness/target.h"

fuzz_target format_target(const rd_plugin *plugin, const rd_format *format, bool takes_bundles);

/* False after the last. */
bool codec_target(size_t index, fuzz_target *target);

extern const fuzz_target dispatch_target, carve_target, tasks_target;
extern const fuzz_target encoders_target, animate_target;

/* The parsers of the trusted process. */
extern const fuzz_target reply_target, elf_target, cache_target, cache_files_target, request_target;
extern const fuzz_target names_target, members_target, manifest_target, list_target, flags_target;

/* What reads archives and DATs, each in a sandbox of its own. */
extern const fuzz_target unpacker_target, dat_target;

#define FIXED_TARGETS \
    &dispatch_target, &carve_target, &tasks_target, &encoders_target, &animate_target, \
        &reply_target, &elf_target, &cache_target, &cache_files_target, &request_target, \
        &names_target, &members_target, &manifest_target, &list_target, &flags_target, \
        &unpacker_target, &dat_target

#endif
