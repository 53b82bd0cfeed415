#include "output/results.h"

#include <fcntl.h>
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

static bool find_manifests(glob_t *found, const char *folder, rd_fault *fault) {
    buffer pattern = {0};
    bool has_any = append_unglobbed(&pattern, folder) &&
                   buffer_append_string(&pattern, "/" MANIFESTS_PATTERN) &&
                   glob((const char *)pattern.data, GLOB_NOSORT, NULL, found) == 0;
    buffer_free(&pattern);
    if (!has_any) {
        return fault_set(fault, RD_IO, "there is no manifest in %.120s", folder);
    }
    qsort((void *)found->gl_pathv, found->gl_pathc, sizeof *found->gl_pathv, compare_ages);
    return true;
}

/* ---- Their lines ---------------------------------------------------------------------------- */

typedef struct walk {
    const results *all;
    json_int_t number; /* of the line, counted over all manifests */
    result_visitor *visit;
    void *context;
} walk;

static bool read_manifests(walk self, line_taker *take, rd_fault *fault) {
    bool goes_on = true;
    for (size_t i = 0; i < self.all->manifests.gl_pathc && goes_on; i++) {
        goes_on =
            manifest_every_line(AT_FDCWD, self.all->manifests.gl_pathv[i], take, &self, fault);
    }
    return goes_on;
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

bool results_open(results *self, const char *folder, rd_fault *fault) {
    *self = (results){.places = json_object(), .inputs = json_object()};
    return find_manifests(&self->manifests, folder, fault) &&
           read_manifests((walk){.all = self}, index_line, fault);
}

void results_close(results *self) {
    globfree(&self->manifests);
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
