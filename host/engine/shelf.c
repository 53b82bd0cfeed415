#include "engine/shelf.h"

#include <retrodec/text.h>

#include "base/path.h"
#include "engine/scouting.h"

/* Only a worker can tell an archive or a cartridge from data, so a few files stand for all. */
enum { SAMPLE_SIZE = 7 };

static bool is_shown(const entry *file) {
    return file->name[0] != '.';
}

static bool is_loose(const entry *file) {
    return is_shown(file) && !file->is_folder;
}

static bool is_named_as_program(const entry *file) {
    return is_loose(file) && path_names_program(file->name);
}

static size_t count_files(const listing *files, bool (*counts)(const entry *file)) {
    size_t count = 0;
    for (size_t i = 0; i < listing_count(files); i++) {
        count += counts(listing_at(files, i));
    }
    return count;
}

typedef struct sample {
    size_t among, taken, games;
} sample;

/* Looks at files of one kind, evenly spread over the listing. */
static sample take_sample(const examiner *tools, region *home, bool (*counts)(const entry *file)) {
    const listing *files = region_listing(home);
    sample result = {.among = count_files(files, counts)};
    size_t step = (size_t)rd_groups(result.among, SAMPLE_SIZE);
    size_t seen = 0;
    for (size_t i = 0; i < listing_count(files) && step > 0; i++) {
        const entry *file = listing_at(files, i);
        if (counts(file) && seen++ % step == step / 2) {
            result.taken++;
            result.games += scouting_finds_game(tools, home, file);
        }
    }
    return result;
}

/* A self-extractor is an archive. */
static bool holds_program(const examiner *tools, region *home) {
    sample programs = take_sample(tools, home, is_named_as_program);
    return programs.games < programs.taken;
}

static bool holds_mostly_data(const examiner *tools, region *home) {
    const listing *files = region_listing(home);
    size_t all = count_files(files, is_shown);
    if (2 * count_files(files, is_loose) <= all) {
        return false;
    }
    sample loose = take_sample(tools, home, is_loose);
    return 2 * loose.among * (loose.taken - loose.games) > all * loose.taken;
}

uint32_t shelf_levels(const examiner *tools, region *named) {
    const run_settings *settings = tools->settings;
    if (settings->are_games_chosen || settings->purpose == RUN_SURVEY ||
        region_listing(named) == NULL) {
        return settings->games_at;
    }
    return holds_program(tools, named) || holds_mostly_data(tools, named) ? 0 : 1;
}
