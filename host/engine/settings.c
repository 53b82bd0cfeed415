#include "engine/settings.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/fault.h"
#include "base/number.h"
#include "base/path.h"

#define OPTION_OF_ALL "music=600"

#define usage_fault(fault, ...) fault_set(fault, RD_BAD_OPTION, __VA_ARGS__)

run_settings settings_make(run_purpose purpose) {
    return (run_settings){
        .purpose = purpose, .base = AT_FDCWD, .standard_input = -1, .depth = DEFAULT_DEPTH};
}

void settings_free(run_settings *settings) {
    buffer_free(&settings->paths);
    buffer_free(&settings->dats);
    selection_free(&settings->wanted);
}

bool settings_add_path(run_settings *settings, const char *path, rd_fault *fault) {
    if (path[0] == '\0') {
        return usage_fault(fault, "a path is empty");
    }
    return buffer_append_string(&settings->paths, path) || fault_out_of_memory(fault);
}

static bool set_output(run_settings *settings, const char *value, rd_fault *fault) {
    settings->output = value;
    return value[0] != '\0' || usage_fault(fault, "the output folder's name is empty");
}

static bool set_name(run_settings *settings, const char *value, rd_fault *fault) {
    settings->input_name = path_name(value);
    return settings->input_name[0] != '\0' || usage_fault(fault, "--name needs a file's name");
}

static bool set_files_from(run_settings *settings, const char *value, rd_fault *fault) {
    bool is_first = settings->files_from == NULL;
    settings->files_from = value;
    return is_first || usage_fault(fault, "--files-from can be given only once");
}

static bool add_dat(run_settings *settings, const char *value, rd_fault *fault) {
    if (value[0] == '\0') {
        return usage_fault(fault, "--dat needs a file");
    }
    return buffer_append_string(&settings->dats, value) || fault_out_of_memory(fault);
}

static bool set_format(run_settings *settings, const char *value, rd_fault *fault) {
    int length = snprintf(settings->request.format, RD_ID_MAX, "%s", value);
    return (length > 0 && length < RD_ID_MAX) ||
           usage_fault(fault, "there is no format \"%.60s\"", value);
}

static bool add_option(run_settings *settings, const char *value, rd_fault *fault) {
    if (strchr(value, '=') == NULL) {
        return usage_fault(fault, "--opt needs KEY=VALUE, not \"%.60s\"", value);
    }
    return request_list_add(settings->request.options, value) ||
           usage_fault(fault, "the options come to more than %d bytes", REQUEST_LIST_MAX);
}

static bool add_only(run_settings *settings, const char *value, rd_fault *fault) {
    for (const char *next = value;; next++) {
        char id[RD_TEXT_MAX];
        next += strspn(next, " ");
        snprintf(id, sizeof id, "%.*s", (int)strcspn(next, ", "), next);
        if (!request_list_add(settings->request.only, id)) {
            return usage_fault(fault, "--only needs format ids with commas between them");
        }
        next += strcspn(next, ", ");
        if (*next == '\0') {
            return true;
        }
    }
}

static bool parse_within(const char *text, int64_t least, int64_t most, uint32_t *value) {
    int64_t number = 0;
    bool is_within = number_parse(text, &number) && number >= least && number <= most;
    *value = is_within ? (uint32_t)number : *value;
    return is_within;
}

static bool set_lanes(run_settings *settings, const char *value, rd_fault *fault) {
    return parse_within(value, 1, INT32_MAX, &settings->lanes) ||
           usage_fault(fault, "-j (--jobs) needs a number above 0");
}

static bool set_depth(run_settings *settings, const char *value, rd_fault *fault) {
    settings->is_depth_chosen = true;
    return parse_within(value, 0, DEPTH_MAX, &settings->depth) ||
           usage_fault(fault, "--depth needs a number from 0 to %d", DEPTH_MAX);
}

static bool set_games(run_settings *settings, const char *value, rd_fault *fault) {
    settings->are_games_chosen = true;
    return parse_within(value, 0, DEPTH_MAX, &settings->games_at) ||
           usage_fault(fault, "--games-at needs a number from 0 to %d", DEPTH_MAX);
}

static bool set_shard(run_settings *settings, const char *value, rd_fault *fault) {
    char index[PATH_MAX];
    path_folder(index, value);
    uint32_t count = 0;
    uint32_t shard = 0;
    if (!parse_within(path_name(value), 1, INT32_MAX, &count) ||
        !parse_within(index, 1, count, &shard)) {
        return usage_fault(fault, "--shard needs K/N, with K from 1 to N");
    }
    settings->shard_count = count;
    settings->shard = shard;
    return true;
}

static bool set_limit(run_settings *settings, const char *value, rd_fault *fault) {
    return limits_parse(&settings->request.limits, value, fault);
}

static bool set_isolation(run_settings *settings, const char *value, rd_fault *fault) {
    settings->isolates_files = strcmp(value, "file") == 0;
    return settings->isolates_files || strcmp(value, "batch") == 0 ||
           usage_fault(fault, "--isolate needs `file` or `batch`");
}

static bool add_exclusion(run_settings *settings, const char *value, rd_fault *fault) {
    return selection_exclude(&settings->wanted, value, fault);
}

static bool add_kinds(run_settings *settings, const char *value, rd_fault *fault) {
    return selection_add_kinds(&settings->wanted, value, fault);
}

/* Its option goes first, so that the user's own wins wherever that stands. */
static bool set_all(run_settings *settings, rd_fault *fault) {
    char given[REQUEST_LIST_MAX];
    memcpy(given, settings->request.options, sizeof given);
    const char *item = settings->wants_all ? request_list_next(given) : given;
    memset(settings->request.options, 0, sizeof given);
    settings->wants_all = settings->carves = settings->makes_gallery = true;
    bool fits = add_option(settings, OPTION_OF_ALL, fault);
    for (; fits && *item != '\0'; item = request_list_next(item)) {
        fits = add_option(settings, item, fault);
    }
    return fits;
}

const char *settings_given_options(const run_settings *settings) {
    const char *options = settings->request.options;
    return settings->wants_all ? request_list_next(options) : options;
}

static bool set_flag(run_settings *settings, const char *name) {
    if (strcmp(name, "carve") == 0) {
        settings->carves = true;
    } else if (strcmp(name, "extract") == 0) {
        settings->extracts = true;
    } else if (strcmp(name, "update") == 0) {
        settings->updates = true;
    } else if (strcmp(name, "animate") == 0) {
        settings->animates = true;
    } else if (strcmp(name, "gallery") == 0) {
        settings->makes_gallery = true;
    } else if (strcmp(name, "no-cache") == 0) {
        settings->has_no_cache = true;
    } else if (strcmp(name, "explain") == 0) {
        settings->explains = true;
    } else if (strcmp(name, "guess") == 0) {
        settings->request.flags |= REQUEST_GUESS;
    } else if (strcmp(name, "no-render") == 0) {
        settings->request.flags |= REQUEST_NO_RENDER;
    } else {
        return false;
    }
    return true;
}

bool settings_set(run_settings *settings, const char *name, const char *value, rd_fault *fault) {
    static const struct {
        const char *name;
        bool (*set)(run_settings *settings, const char *value, rd_fault *fault);
    } setters[] = {
        {"output", set_output}, {"name", set_name},         {"files-from", set_files_from},
        {"format", set_format}, {"opt", add_option},        {"only", add_only},
        {"depth", set_depth},   {"jobs", set_lanes},        {"shard", set_shard},
        {"limit", set_limit},   {"isolate", set_isolation}, {"games-at", set_games},
        {"dat", add_dat},       {"exclude", add_exclusion}, {"kind", add_kinds},
    };
    for (size_t i = 0; i < RD_COUNT(setters); i++) {
        if (strcmp(name, setters[i].name) == 0) {
            return value != NULL ? setters[i].set(settings, value, fault)
                                 : usage_fault(fault, "--%s needs a value", name);
        }
    }
    if (value == NULL && strcmp(name, "all") == 0) {
        return set_all(settings, fault);
    }
    return (value == NULL && set_flag(settings, name)) ||
           usage_fault(fault, "there is no option --%.60s%s", name,
                       value != NULL ? " that takes a value" : "");
}

bool settings_need_catalog(const run_settings *settings) {
    const job_request *request = &settings->request;
    return request->format[0] != '\0' || request->only[0] != '\0' || request->options[0] != '\0';
}

static json_t *find_by(const json_t *list, const char *key, const char *text, size_t length) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *value = json_object_get(json_array_get(list, i), key);
        if (json_is_string(value) && json_string_length(value) == length &&
            memcmp(json_string_value(value), text, length) == 0) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

json_t *catalog_find(const json_t *catalog, const char *id) {
    return find_by(catalog, "id", id, strlen(id));
}

static bool check_format(const json_t *catalog, const char *id, rd_fault *fault) {
    return catalog_find(catalog, id) != NULL ||
           usage_fault(fault, "there is no format \"%.60s\" (`retrodec formats` lists them)", id);
}

static bool check_option(const json_t *catalog, const char *forced, const char *option,
                         rd_fault *fault) {
    size_t length = strcspn(option, "=");
    const json_t *only = catalog_find(catalog, forced);
    for (size_t i = 0; i < json_array_size(catalog); i++) {
        const json_t *format = json_array_get(catalog, i);
        if ((only == NULL || only == format) &&
            find_by(json_object_get(format, "options"), "name", option, length) != NULL) {
            return true;
        }
    }
    if (only != NULL) {
        return usage_fault(fault, "%s has no option \"%.*s\" (`retrodec formats %s` lists them)",
                           forced, (int)length, option, forced);
    }
    return usage_fault(fault, "no format has an option \"%.*s\"", (int)length, option);
}

/* ID.KEY, unless a format declares just such a key, dot and all. */
static bool check_any_option(const json_t *catalog, const char *forced, const char *option,
                             rd_fault *fault) {
    size_t id_length = strcspn(option, ".=");
    rd_fault plain = {0};
    if (option[id_length] != '.' || check_option(catalog, forced, option, &plain)) {
        return check_option(catalog, forced, option, fault);
    }
    rd_text id = rd_print("%.*s", (int)id_length, option);
    return check_format(catalog, id.chars, fault) &&
           check_option(catalog, id.chars, option + id_length + 1, fault);
}

static bool check_names(const job_request *request, const char *options, const json_t *catalog,
                        rd_fault *fault) {
    bool is_valid = request->format[0] == '\0' || check_format(catalog, request->format, fault);
    for (const char *id = request->only; *id != '\0'; id = request_list_next(id)) {
        is_valid &= strcmp(id, ARCHIVE_FORMAT) == 0 || check_format(catalog, id, fault);
    }
    for (const char *item = options; *item != '\0'; item = request_list_next(item)) {
        is_valid &= check_any_option(catalog, request->format, item, fault);
    }
    return is_valid;
}

bool settings_check_names(const job_request *request, const json_t *catalog, rd_fault *fault) {
    return check_names(request, request->options, catalog, fault);
}

static size_t count_uses_of_standard_input(const run_settings *settings) {
    size_t uses =
        settings->files_from != NULL && strcmp(settings->files_from, STANDARD_INPUT_PATH) == 0;
    for (const char *path = NULL; (path = buffer_next_string(&settings->paths, path)) != NULL;) {
        uses += strcmp(path, STANDARD_INPUT_PATH) == 0;
    }
    return uses;
}

bool settings_reads_standard_input(const run_settings *settings) {
    return count_uses_of_standard_input(settings) > 0;
}

bool settings_check(const run_settings *settings, const json_t *catalog, rd_fault *fault) {
    size_t uses = count_uses_of_standard_input(settings);
    if (settings->paths.size == 0 && settings->files_from == NULL) {
        return usage_fault(fault, "name at least one file, folder or archive");
    }
    if (settings->purpose == RUN_DECODE && settings->output == NULL) {
        return usage_fault(fault, "name the output folder with -o");
    }
    if (uses > 0 && settings->standard_input < 0) {
        return usage_fault(fault, "there is no standard input for the path - here");
    }
    if (uses > 1) {
        return usage_fault(fault, "standard input can be read only once");
    }
    if (uses == 0 && settings->input_name != NULL) {
        return usage_fault(fault, "--name is for standard input, which is the path -");
    }
    if (settings->makes_gallery && settings->shard != 0) {
        return usage_fault(fault, "--gallery%s needs the whole run, so it cannot go with --shard",
                           settings->wants_all ? ", which --all implies," : "");
    }
    return check_names(&settings->request, settings_given_options(settings), catalog, fault);
}
