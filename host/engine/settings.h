/* What a run is asked to do. The CLI, the daemon and the library all fill it in by the same names.
 */
#ifndef HOST_ENGINE_SETTINGS_H
#define HOST_ENGINE_SETTINGS_H

#include <jansson.h>

#include "base/buffer.h"
#include "engine/selection.h"
#include "protocol/request.h"

#define STANDARD_INPUT_PATH "-"

enum { DEFAULT_DEPTH = 8, DEPTH_MAX = 64 };

typedef enum run_purpose {
    RUN_DECODE,
    RUN_IDENTIFY, /* write nothing */
    RUN_SURVEY    /* only report the path and size of each file on disk */
} run_purpose;

/* Its strings are borrowed, but for the paths of inputs and DATs. */
typedef struct run_settings {
    run_purpose purpose;
    int base;           /* the folder that relative paths start from */
    bool has_no_base;   /* the user named none, so a relative path in an option is no path */
    int standard_input; /* -1 if there is none */
    buffer paths;       /* strings */
    buffer dats;        /* strings: their paths */
    const char *files_from;
    const char *input_name;          /* of the standard input */
    struct region *input_neighbours; /* NULL, or where the standard input finds its companions */
    const char *output;

    job_request request; /* all but what depends on the file */
    uint32_t lanes;      /* files at once; 0 if that was not chosen */
    bool has_no_cache;
    uint32_t depth;
    bool is_depth_chosen;
    uint32_t games_at;
    bool are_games_chosen;
    selection wanted;
    bool animates, carves, explains, extracts, isolates_files, makes_gallery, updates;
    bool wants_all;              /* the first of the request's options is then not the user's own */
    uint32_t shard, shard_count; /* both 0 if the run is not split */
} run_settings;

run_settings settings_make(run_purpose purpose);
void settings_free(run_settings *settings);

bool settings_add_path(run_settings *settings, const char *path, rd_fault *fault);

/* Takes one of the command line's options, by its long name. The value of a flag is NULL. */
bool settings_set(run_settings *settings, const char *name, const char *value, rd_fault *fault);

/* The request's list of options, less any that a flag implies. */
const char *settings_given_options(const run_settings *settings);

bool settings_reads_standard_input(const run_settings *settings);

/* Whether the settings name formats or their options, so that checking them takes the catalog. */
bool settings_need_catalog(const run_settings *settings);

/* Finds wrong usage. The catalog may be NULL if it is not needed. */
bool settings_check(const run_settings *settings, const json_t *catalog, rd_fault *fault);

/* The part of that which concerns a single file: its formats and their options. */
bool settings_check_names(const job_request *request, const json_t *catalog, rd_fault *fault);

/* A format's description in a catalog, or NULL. */
json_t *catalog_find(const json_t *catalog, const char *id);

#endif
