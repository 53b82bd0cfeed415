#include "harness/target.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>

#include "builtin.h"
#include "harness/oracles.h"
#include "harness/stand_in.h"
#include "harness/verdict.h"
#include "targets/targets.h"

enum { CHECK_SECONDS = 5, CODECS_MAX = 32 };

static const fuzz_target *const fixed_targets[] = {FIXED_TARGETS};

static fuzz_target targets[2 * FORMATS_MAX + RD_COUNT(fixed_targets) + CODECS_MAX];
static size_t target_count;
static registry formats;

static void add_targets(const rd_plugin *plugin, const rd_format *const *list) {
    for (size_t i = 0; list != NULL && list[i] != NULL; i++) {
        targets[target_count++] = format_target(plugin, list[i], false);
        targets[target_count++] = format_target(plugin, list[i], true);
    }
}

static void add_plugin(const rd_plugin *plugin) {
    rd_fault fault = {0};
    if (!registry_add(&formats, plugin, &fault)) {
        errx(EXIT_FAILURE, "the plugin %s is refused: %s", plugin->name, fault.message);
    }
    add_targets(plugin, plugin->formats);
    add_targets(plugin, registry_song_formats(&formats, plugin));
}

static const rd_plugin *open_plugin(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    const rd_plugin *plugin = library != NULL ? dlsym(library, RD_ENTRY_NAME) : NULL;
    if (plugin == NULL) {
        errx(EXIT_FAILURE, "cannot load a plugin: %s", dlerror());
    }
    return plugin;
}

void targets_load(void) {
    verdict_start();
    formats.has_players = true;
    for (size_t i = 0; builtin_plugins[i] != NULL; i++) {
        add_plugin(builtin_plugins[i]);
    }
    const char *outside_plugin = getenv("RETRODEC_FUZZ_PLUGIN");
    if (outside_plugin != NULL) {
        add_plugin(open_plugin(outside_plugin));
    }
    for (size_t i = 0; i < RD_COUNT(fixed_targets); i++) {
        targets[target_count++] = *fixed_targets[i];
    }
    for (size_t i = 0; i < CODECS_MAX && codec_target(i, &targets[target_count]); i++) {
        target_count++;
    }
    /* The registry's copies are of this ABI's size, and stay put now that all are in. */
    for (size_t i = 0; targets[i].format != NULL; i++) {
        targets[i].format = registry_find(&formats, targets[i].format->id);
    }
}

runtime *target_runtime(const fuzz_target *target) {
    static registry own_formats;
    static runtime *engine;
    if (engine == NULL) {
        bool is_alone = target != NULL && target->plugin != NULL;
        own_formats.has_players = true;
        VERIFY(!is_alone || registry_add(&own_formats, target->plugin, &(rd_fault){0}));
        engine = runtime_create_with_players(is_alone ? &own_formats : &formats, &stand_in_players);
        VERIFY(engine != NULL && runtime_preload(engine, &(rd_fault){0}));
    }
    return engine;
}

const fuzz_target *target_at(size_t index) {
    return index < target_count ? &targets[index] : NULL;
}

const fuzz_target *target_find(const char *name) {
    for (size_t i = 0; i < target_count; i++) {
        if (strcmp(targets[i].name, name) == 0) {
            return &targets[i];
        }
    }
    errx(EXIT_FAILURE, "there is no target %s (`fuzz/run list` shows them all)", name);
}

void target_run(const fuzz_target *target, rd_span input, bool is_thorough) {
    bundle_job made;
    if (target->check != NULL) {
        verdict_set_deadline(CHECK_SECONDS);
        target->check(input);
    } else if (target->make_job(target, input, &made)) {
        oracle_check(target_runtime(target), made.job, is_thorough);
    }
    verdict_set_deadline(0);
}
