#include "cli/session.h"

#include "cli/terminal.h"

static void warn_of_refusals(const plugin_list *plugins) {
    for (size_t i = 0; i < plugins->count; i++) {
        const plugin_file *plugin = &plugins->files[i];
        if (plugin->refusal.kind != RD_OK) {
            complain("the plugin %s is refused: %s", plugin->path, plugin->refusal.message);
        }
    }
}

bool session_open(crew *team, const arguments *given, bool wants_cache, rd_fault *fault) {
    *team = (crew){.workers = pool_open(&given->workers, fault)};
    if (team->workers == NULL) {
        return false;
    }
    team->size = crew_size_for(&given->run);
    warn_of_refusals(pool_plugins(team->workers));
    rd_fault trouble = {0};
    if (wants_cache && !given->run.has_no_cache &&
        (team->store = cache_open(&given->cache, team->workers, &trouble)) == NULL) {
        complain("%s; going on without the cache", trouble.message);
    }
    place_choose(team->cache_place, given->cache.folder);
    return true;
}

void session_advise(const crew *team, const arguments *given) {
    if (!given->is_quiet && team->store != NULL && cache_hashes_in_vain(team->store)) {
        complain("most of the time went into hashing large unknown files; with --limit hash=%dM, "
                 "larger files are neither hashed nor cached",
                 HASHED_UNFELT_MIB);
    }
}

void session_close(crew *team) {
    rd_fault trouble = team->store != NULL ? cache_flush(team->store) : (rd_fault){0};
    if (trouble.kind != RD_OK) {
        complain("%s; some results were not cached", trouble.message);
    }
    cache_close(team->store);
    crew_dismiss(team);
    pool_close(team->workers);
}
