#include "engine/roots.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "audit/report.h"
#include "base/fault.h"
#include "base/file.h"
#include "base/name_set.h"
#include "base/path.h"
#include "base/string_copy.h"
#include "engine/path_list.h"
#include "input/file_name.h"
#include "input/own_files.h"
#include "output/manifest.h"

typedef struct gathering {
    folder *roots;
    name_set named;  /* paths from the command line */
    name_set listed; /* and from the list */
    bool is_spreading;
    bool has_dats;
    rd_fault *fault;
} gathering;

/* What the run itself writes at the top of the output keeps its place. */
static bool avoid_reserved(const gathering *self, entry *root) {
    char top[NAME_MAX + 1];
    int length = (int)strcspn(root->name, "/");
    snprintf(top, sizeof top, "%.*s", length, root->name);
    root->is_renamed = manifest_reserves(top) || (self->has_dats && dat_report_reserves(top));
    if (!root->is_renamed) {
        return true;
    }
    char *other = NULL;
    if (asprintf(&other, "%s~2%s", top, root->name + length) < 0) {
        return false;
    }
    free(root->name);
    root->name = other;
    return true;
}

static bool add_root(gathering *self, const char *name, const char *source, bool is_named) {
    entry *root = listing_add(&self->roots->files, file_name_clean(name), source);
    if (root == NULL || !avoid_reserved(self, root)) {
        return fault_out_of_memory(self->fault);
    }
    root->is_named = is_named;
    root->is_spread = self->is_spreading;
    return true;
}

/* `.`, `..` and `/` have no name to give their output, so their files go at the top, as in cp. */
static bool has_no_name(const char *path) {
    return path_name(path)[0] == '\0' || strcmp(path_name(path), "..") == 0;
}

static bool add_once(gathering *self, name_set *seen, const char *name, const char *path,
                     bool is_named) {
    return name_set_has(seen, path) ||
           ((name_set_add(seen, path) || fault_out_of_memory(self->fault)) &&
            add_root(self, name, path, is_named));
}

static bool add_contents(gathering *self, name_set *seen, const char *path) {
    folder spread;
    rd_fault cause = {0};
    bool is_added = folder_on_disk(&spread, self->roots->base, path, &cause) &&
                    folder_files(&spread, &cause) != NULL;
    for (size_t i = 0; is_added && i < listing_count(&spread.files); i++) {
        const char *name = listing_at(&spread.files, i)->source;
        char inner[PATH_MAX];
        path_join(inner, path, name);
        self->is_spreading = true;
        is_added = add_once(self, seen, seen == &self->listed ? inner : name, inner, false);
        self->is_spreading = false;
    }
    folder_free(&spread);
    return is_added ||
           fault_set(self->fault, RD_IO, "%.80s: %s", path[0] != '\0' ? path : ".", cause.message);
}

static bool add_named(gathering *self, const run_settings *settings, const char *given) {
    if (strcmp(given, STANDARD_INPUT_PATH) == 0) {
        return add_root(self, settings->input_name != NULL ? settings->input_name : "stdin", "",
                        true);
    }
    char *path = strdup(given);
    if (path == NULL) {
        return fault_out_of_memory(self->fault);
    }
    path_tidy(path);
    bool is_spread = has_no_name(path) || strcmp(path_name(given), ".") == 0;
    bool is_added = is_spread ? add_contents(self, &self->named, path)
                              : add_once(self, &self->named, path_name(path), path, true);
    free(path);
    return is_added;
}

/* `find` lists a folder and then all that is in it. */
static bool lies_in_any(const name_set *paths, const char *path) {
    char above[PATH_MAX];
    string_copy(above, sizeof above, path);
    while (!has_no_name(above)) {
        char inner[PATH_MAX];
        memcpy(inner, above, strlen(above) + 1);
        path_folder(above, inner);
        if (name_set_has(paths, above)) {
            return true;
        }
    }
    return false;
}

static bool add_listed(gathering *self, const buffer *paths) {
    name_set all = {0};
    bool is_added = true;
    for (const char *path = NULL; is_added && (path = buffer_next_string(paths, path)) != NULL;) {
        is_added = name_set_add(&all, path) || fault_out_of_memory(self->fault);
    }
    for (const char *path = NULL; is_added && (path = buffer_next_string(paths, path)) != NULL;) {
        if (has_no_name(path)) {
            is_added = add_contents(self, &self->listed, path);
        } else if (!lies_in_any(&all, path)) {
            is_added = add_once(self, &self->listed, path, path, false);
        }
    }
    name_set_free(&all);
    return is_added;
}

static int compare_places(const void *left_root, const void *right_root) {
    const entry *left = left_root;
    const entry *right = right_root;
    size_t left_size = (size_t)(path_name(left->source) - left->source);
    size_t right_size = (size_t)(path_name(right->source) - right->source);
    int order = (left_size > right_size) - (left_size < right_size);
    order = order != 0 ? order : memcmp(left->source, right->source, left_size);
    return order != 0 ? order : strcmp(left->name, right->name);
}

/* Those of one folder are done together, so that it is listed once for their companions. */
static void group_by_folder(const listing *roots) {
    if (listing_count(roots) > 1) {
        qsort(listing_at(roots, 0), listing_count(roots), sizeof(entry), compare_places);
    }
}

bool roots_gather(folder *roots, const run_settings *settings, const own_files *own,
                  const atomic_bool *cancelled, rd_fault *fault) {
    gathering self = {.roots = roots, .has_dats = settings->dats.size > 0, .fault = fault};
    bool is_whole = folder_on_disk(roots, settings->base, "", fault);
    for (const char *path = NULL;
         is_whole && (path = buffer_next_string(&settings->paths, path)) != NULL;) {
        is_whole = add_named(&self, settings, path);
    }
    buffer list = {0};
    if (is_whole && settings->files_from != NULL) {
        is_whole =
            (!leads_to_own(own, settings->base, settings->files_from) ||
             fault_set(fault, RD_IO, "the list %.80s is " OWN_FILE_WORDS, settings->files_from)) &&
            path_list_read(&list, settings, cancelled, fault) && add_listed(&self, &list);
    }
    buffer_free(&list);
    name_set_free(&self.named);
    name_set_free(&self.listed);
    listing_settle(&roots->files);
    group_by_folder(&roots->files);
    roots->is_listed = true;
    return is_whole;
}

bool roots_name(const folder *roots, name_set *paths) {
    for (size_t i = 0; i < listing_count(&roots->files); i++) {
        const entry *root = listing_at(&roots->files, i);
        char path[PATH_MAX];
        path_number(path, root->name, root->twin);
        if (!name_set_add(paths, path)) {
            return false;
        }
    }
    return true;
}

static bool is_at(const struct stat *facts, int base, const char *path) {
    struct stat other;
    return fstatat(base, path, &other, 0) == 0 && is_same_file(&other, facts);
}

/* A second `retrodec decode * -o out` names its own output, which is then passed over. */
static bool is_earlier_output(const folder *roots, int output) {
    struct stat facts;
    return listing_count(&roots->files) > 1 && fstatat(output, MANIFEST_NAME, &facts, 0) == 0;
}

static bool check_root(const folder *roots, const entry *root, int output, rd_fault *fault) {
    struct stat facts;
    if (fstatat(roots->base, root->source, &facts, 0) != 0) {
        return true;
    }
    if (root->twin == 0 && is_at(&facts, output, root->name)) {
        return fault_set(fault, RD_BAD_OPTION,
                         "the results of %.100s would go where it is: choose another output folder",
                         root->source);
    }
    return !root->is_named || !is_at(&facts, output, ".") || is_earlier_output(roots, output) ||
           fault_set(fault, RD_BAD_OPTION, "%.100s is both an input and the output folder",
                     root->source);
}

bool roots_check_output(const folder *roots, const char *output, rd_fault *fault) {
    int existing = openat(roots->base, output, O_PATH | O_DIRECTORY | O_CLOEXEC);
    bool is_apart = true;
    for (size_t i = 0; existing >= 0 && is_apart && i < listing_count(&roots->files); i++) {
        is_apart = check_root(roots, listing_at(&roots->files, i), existing, fault);
    }
    file_close(&existing);
    return is_apart;
}
