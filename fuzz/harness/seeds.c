#include "harness/seeds.h"

#include "base/number.h"

#include <inttypes.h>
#include <isa-l/crc64.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/files.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

void seed_add(const char *folder, buffer bytes) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%016" PRIx64, folder,
             crc64_ecma_refl(0, bytes.data, bytes.size));
    file_save(path, (rd_span){bytes.data, bytes.size});
    buffer_free(&bytes);
}

void seed_add_text(const char *folder, const char *text, size_t size) {
    buffer seed = {0};
    put_bytes(&seed, text, size);
    seed_add(folder, seed);
}

void seed_put_json(buffer *seed, const char *text) {
    for (const char *letter = text; *letter != '\0'; letter++) {
        put_u8(seed, *letter == '\'' ? '"' : (uint8_t)*letter);
    }
}

/* The input, and then its neighbours. */
typedef struct neighbourhood {
    harness_file *files;
    bool *is_used;
    size_t count;
} neighbourhood;

static buffer make_bundle(const neighbourhood *near, const char *options, const char *more) {
    char words[REQUEST_LIST_MAX];
    snprintf(words, sizeof words, "%s %s", options, more);
    buffer bytes = bundle_begin(words);
    for (size_t i = 0; i < near->count; i++) {
        if (i == 0 || near->is_used[i]) {
            bundle_add(&bytes, &near->files[i]);
        }
    }
    return bytes;
}

typedef struct trial {
    bool fits; /* within its limits */
    bool has_output;
} trial;

/* Runs the job with every neighbour at hand, and marks those it opens. */
static trial try_job(const neighbourhood *near, const fuzz_target *target, const char *options,
                     const char *more) {
    buffer bytes = make_bundle(near, options, more);
    bundle_job made;
    VERIFY(target->make_job(target, (rd_span){bytes.data, bytes.size}, &made));
    made.job.companions = near->files + 1;
    made.job.companion_count = near->count - 1;
    made.job.opened = near->is_used + 1;
    made.job.request.flags |= REQUEST_RAW;
    verdict_set_deadline((unsigned)made.job.request.limits.chosen[LIMIT_TIME] /
                         MILLISECONDS_PER_SECOND);
    harness_result result = harness_run(target_runtime(target), &made.job);
    verdict_set_deadline(0);
    trial outcome = {!result.halted, result.artifact_count > 0};
    harness_free(&result);
    buffer_free(&bytes);
    return outcome;
}

static void add_decodings(const char *folder, const neighbourhood *near, const fuzz_target *target,
                          const char *options) {
    /* The first has no companions, since none is marked yet. */
    seed_add(folder, make_bundle(near, options, ""));
    if (try_job(near, target, options, "").fits) {
        seed_add(folder, make_bundle(near, options, ""));
    } else {
        try_job(near, target, options, "roomy");
        seed_add(folder, make_bundle(near, options, "roomy"));
    }
    seed_add(folder, make_bundle(near, options, "detect no-render"));
}

/* Most tasks give nothing for most files, and such a seed would only cost time. */
static void add_tasks(const char *folder, const neighbourhood *near, const fuzz_target *target) {
    static const char *const tasks[] = {"members", "members entries names", "members insist second",
                                        "unwrap", "image"};
    for (size_t i = 0; i < RD_COUNT(tasks); i++) {
        if (try_job(near, target, "", tasks[i]).has_output) {
            seed_add(folder, make_bundle(near, "", tasks[i]));
        }
    }
    seed_add(folder, make_bundle(near, "", "members unopened detect explain"));
}

void seed_add_bundles(const char *folder, const fuzz_target *target, const char *options,
                      char *const *paths, size_t path_count) {
    neighbourhood near = {calloc(path_count, sizeof(harness_file)),
                          calloc(path_count, sizeof(bool)), path_count};
    VERIFY(near.files != NULL && near.is_used != NULL && target->takes_bundles);
    for (size_t i = 0; i < path_count; i++) {
        buffer bytes = file_load(paths[i]);
        near.files[i] = (harness_file){basename(paths[i]), bytes.data, bytes.size};
    }
    if (target == target_find(tasks_target.name)) {
        add_tasks(folder, &near, target);
    } else {
        add_decodings(folder, &near, target, options);
    }
    for (size_t i = 0; i < path_count; i++) {
        free((void *)near.files[i].data);
    }
    free(near.files);
    free(near.is_used);
}
