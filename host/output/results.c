#include "output/results.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/fault.h"
#include "base/path.h"
#include "output/manifest_lines.h"
#include "output/old_games.h"

/* ---- The manifests -------------------------------------------------------------------------- */

static struct timespec time_of(const char *path) {
    struct stat facts = {0};
    stat(path, &facts);
    return facts.st_mtim;
}

static int compare_ages(const void *left, const void *right) {
    struct timespec one = time_of(*(char *const *)left);
    struct timespec other = time_of(*(char *const *)right);
    if (one.tv_sec != other.tv_sec) {
        return one.tv_sec < other.tv_sec ? -1 : 1;
    }
    return (one.tv_nsec > other.tv_nsec) - (one.tv_nsec < other.tv_nsec);
}

static bool append_unglobbed(buffer *pattern, const char *text) {
    bool fits = true;
    for (const char *next = text; *next != '\0' && fits; next++) {
        fits = (strchr("*?[\\", *next) == NULL || buffer_append(pattern, "\\", 1)) &&
               buffer_append(pattern, next, 1);
    }
    return fits;
}

static bool list_by_age(buffer *paths, const glob_t *found) {
    qsort((void *)found->gl_pathv, found->gl_pathc, sizeof *found->gl_pathv, compare_ages);
    bool fits = true;
    for (size_t i = 0; i < found->gl_pathc && fits; i++) {
        fits = buffer_append_string(paths, found->gl_pathv[i]);
    }
    return fits;
}

static bool find_manifests(buffer *paths, const char *folder, rd_fault *fault) {
    buffer pattern = {0};
    glob_t found = {0};
    bool has_any = append_unglobbed(&pattern, folder) &&
                   buffer_append_string(&pattern, "/" MANIFESTS_PATTERN) &&
                   glob((const char *)pattern.data, GLOB_NOSORT, NULL, &found) == 0;
    bool is_listed = has_any ? list_by_age(paths, &found) || fault_out_of_memory(fault)
                             : fault_set(fault, RD_IO, "there is no manifest in %.120s", folder);
    globfree(&found);
    buffer_free(&pattern);
    return is_listed;
}

/* ---- Their lines ---------------------------------------------------------------------------- */

typedef struct walk {
    const results *all;
    json_int_t number; /* of the line, counted over all manifests */
    result_visitor *visit;
    void *context;
} walk;

static bool read_manifests(walk self, line_taker *take, rd_fault *fault) {
    const results *all = self.all;
    for (const char *path = NULL; (path = buffer_next_string(&all->manifests, path)) != NULL;) {
        if (!manifest_read_strictly(all->base, path, take, &self, fault)) {
            return false;
        }
    }
    return true;
}

static bool index_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    walk *self = context;
    return (json_object_set_new(self->all->places, path, json_integer(++self->number)) == 0 &&
            old_games_note(self->all->inputs, line)) ||
           fault_out_of_memory(fault);
}

static bool offer_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    walk *self = context;
    if (++self->number != json_integer_value(json_object_get(self->all->places, path))) {
        return true;
    }
    return (old_games_add(self->all->inputs, line) || fault_out_of_memory(fault)) &&
           self->visit(self->context, line, fault);
}

static results no_results(int base) {
    return (results){.base = base, .places = json_object(), .inputs = json_object()};
}

bool results_open(results *self, const char *folder, rd_fault *fault) {
    *self = no_results(AT_FDCWD);
    return find_manifests(&self->manifests, folder, fault) &&
           read_manifests((walk){.all = self}, index_line, fault);
}

bool results_open_unsplit(results *self, int root, rd_fault *fault) {
    *self = no_results(root);
    return (buffer_append_string(&self->manifests, MANIFEST_NAME) || fault_out_of_memory(fault)) &&
           read_manifests((walk){.all = self}, index_line, fault);
}

void results_close(results *self) {
    buffer_free(&self->manifests);
    json_decref(self->places);
    json_decref(self->inputs);
}

bool results_walk(const results *self, result_visitor *visit, void *context, rd_fault *fault) {
    return read_manifests((walk){.all = self, .visit = visit, .context = context}, offer_line,
                          fault);
}

bool results_is_member(const results *self, const json_t *line, const char *artifact) {
    char path[PATH_MAX];
    return path_join(path, json_text(line, "path"), artifact) &&
           json_object_get(self->places, path) != NULL;
}
