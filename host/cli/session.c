#include "cli/session.h"

#include <sys/stat.h>

#include "cli/terminal.h"

static void warn_of_refusals(const plugin_list *plugins) {
    for (size_t i = 0; i < plugins->count; i++) {
        const plugin_file *plugin = &plugins->files[i];
        if (plugin->refusal.kind != RD_OK) {
            complain("the plugin %s is refused: %s", plugin->path, plugin->refusal.message);
        }
    }
}

/* A larger one takes so long that its start does not matter, and may hold many files. */
static bool names_one_file(const arguments *given) {
    enum { LARGEST_MIB = 32 };
    struct stat facts;
    return (given->command == COMMAND_DECODE || given->command == COMMAND_IDENTIFY) &&
           given->operand_count == 1 && given->run.files_from == NULL &&
           stat(given->operands[0], &facts) == 0 && S_ISREG(facts.st_mode) &&
           facts.st_size <= LARGEST_MIB << 20;
}

/* The cache is opened while the zygote starts. */
bool session_open(crew *team, const arguments *given, bool wants_cache, rd_fault *fault) {
    pool_settings workers = given->workers;
    workers.is_for_one_file = names_one_file(given);
    *team = (crew){.workers = pool_begin(&workers, fault)};
    if (team->workers == NULL) {
        return false;
    }
    rd_fault trouble = {0};
    if (wants_cache && !given->run.has_no_cache) {
        team->store = cache_open(&given->cache, team->workers, &trouble);
    }
    place_choose(team->cache_place, given->cache.folder);
    team->size = crew_size_for(&given->run);
    if (!pool_make_ready(team->workers, fault)) {
        session_close(team);
        return false;
    }
    warn_of_refusals(pool_plugins(team->workers));
    if (team->store == NULL && trouble.kind != RD_OK) {
        complain("%s; going on without the cache", trouble.message);
    }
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
