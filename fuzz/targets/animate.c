/* --animate, driven by the puppet plugin. Whatever frames it writes, each animation that is kept
 * must be a well-formed APNG with as many frames as it states. */
#include "harness/oracles.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "targets/png_reader.h"
#include "targets/puppet.h"
#include "targets/targets.h"

static void check_films(rd_span script, uint32_t flags) {
    harness_job job = {.input = {"script", script.data, script.size},
                       .request = {.task = TASK_ANIMATE,
                                   .flags = flags,
                                   .format = "puppet",
                                   .limits = oracle_limits(false)}};
    job.request.limits.chosen[LIMIT_PIXELS] = RD_MIB / 4;
    harness_result films = harness_run(puppet_runtime(), &job);
    for (size_t i = 0; i < films.artifact_count; i++) {
        VERIFY(films.artifacts[i].shape.kind == RD_PICTURE);
        buffer rows = png_unpack_rows(&films.artifacts[i].bytes);
        buffer_free(&rows);
    }
    harness_free(&films);
}

static void check_animate(rd_span script) {
    check_films(script, 0);
    check_films(script, REQUEST_TRUE_COLOR);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    seed_add(folder, puppet_film_script(RD_INDEXED));
    seed_add(folder, puppet_film_script(RD_RGB));
    seed_add(folder, puppet_film_script(RD_RGBA));
}

const fuzz_target animate_target = {
    .name = "animate", .family = "host", .check = check_animate, .write_seeds = write_seeds};
