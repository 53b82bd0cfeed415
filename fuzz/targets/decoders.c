/* The targets that run plugins: each format's two, dispatch, carving and the lesser tasks. */
#include <stdio.h>

#include "protocol/names.h"
#include "targets/targets.h"

static bool make_plain_job(const fuzz_target *target, rd_span input, bundle_job *made) {
    bundle parts = {.contents = {input}, .file_count = 1};
    bundle_make_job(&parts, target->format, made);
    return true;
}

static bool make_bundle_job(const fuzz_target *target, rd_span input, bundle_job *made) {
    bundle parts;
    if (!bundle_parse(input, &parts)) {
        return false;
    }
    bundle_make_job(&parts, target->format, made);
    return target->format == NULL || request_list_add(made->job.request.only, target->format->id);
}

fuzz_target format_target(const rd_plugin *plugin, const rd_format *format, bool takes_bundles) {
    fuzz_target target = {.family = plugin->name,
                          .takes_bundles = takes_bundles,
                          .plugin = plugin,
                          .format = format,
                          .make_job = takes_bundles ? make_bundle_job : make_plain_job};
    snprintf(target.name, sizeof target.name, "%s%s", format->id, takes_bundles ? "_bundle" : "");
    return target;
}

static bool make_dispatch_job(const fuzz_target *target, rd_span input, bundle_job *made) {
    bool is_job = make_bundle_job(target, input, made);
    made->job.request.task = TASK_IDENTIFY;
    return is_job;
}

const fuzz_target dispatch_target = {
    .name = "dispatch", .family = "all", .takes_bundles = true, .make_job = make_dispatch_job};

/* The input's name serves as the format behind whose end the search starts, if it can be one. */
static bool make_carve_job(const fuzz_target *target, rd_span input, bundle_job *made) {
    if (!make_bundle_job(target, input, made)) {
        return false;
    }
    made->job.request.task = TASK_CARVE;
    if (is_format_id(made->job.input.name)) {
        snprintf(made->job.request.format, RD_ID_MAX, "%s", made->job.input.name);
    }
    return true;
}

const fuzz_target carve_target = {
    .name = "carve", .family = "all", .takes_bundles = true, .make_job = make_carve_job};

/* Its seeds ask for the tasks that bundle.c has words for. */
const fuzz_target tasks_target = {
    .name = "tasks", .family = "all", .takes_bundles = true, .make_job = make_bundle_job};
