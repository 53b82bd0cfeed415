#include "output/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/fault.h"
#include "base/path.h"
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

typedef struct walk walk;
typedef bool line_taker(walk *self, json_t *line, rd_fault *fault);

struct walk {
    const results *all;
    line_taker *take;
    json_int_t number; /* of the line, counted over all manifests */
    result_visitor *visit;
    void *context;
};

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == '\0';
}

static bool read_lines(walk *self, FILE *file, const char *name, rd_fault *fault) {
    char *text = NULL;
    size_t capacity = 0;
    bool goes_on = true;
    for (size_t number = 1; goes_on && getline(&text, &capacity, file) > 0; number++) {
        json_t *line = json_loads(text, 0, NULL);
        if (json_text(line, "path")[0] != '\0' && json_text(line, "status")[0] != '\0') {
            self->number++;
            goes_on = self->take(self, line, fault);
        } else if (!is_blank(text)) {
            goes_on = fault_set(fault, RD_CORRUPT, "line %zu of %.120s is damaged", number, name);
        }
        json_decref(line);
    }
    free(text);
    return goes_on && (!ferror(file) || fault_from_errno(fault, "cannot read %.120s", name));
}

static bool read_manifests(walk self, rd_fault *fault) {
    bool goes_on = true;
    for (size_t i = 0; i < self.all->manifests.gl_pathc && goes_on; i++) {
        const char *path = self.all->manifests.gl_pathv[i];
        FILE *file = fopen(path, "re");
        if (file == NULL) {
            return fault_from_errno(fault, "cannot read %.120s", path_name(path));
        }
        goes_on = read_lines(&self, file, path_name(path), fault);
        fclose(file);
    }
    return goes_on;
}

static bool index_line(walk *self, json_t *line, rd_fault *fault) {
    json_t *number = json_integer(self->number);
    return (json_object_set_new(self->all->places, json_text(line, "path"), number) == 0 &&
            old_games_note(self->all->inputs, line)) ||
           fault_out_of_memory(fault);
}

static bool offer_line(walk *self, json_t *line, rd_fault *fault) {
    const json_t *latest = json_object_get(self->all->places, json_text(line, "path"));
    if (json_integer_value(latest) != self->number) {
        return true;
    }
    return (old_games_add(self->all->inputs, line) || fault_out_of_memory(fault)) &&
           self->visit(self->context, line, fault);
}

bool results_open(results *self, const char *folder, rd_fault *fault) {
    *self = (results){.places = json_object(), .inputs = json_object()};
    return find_manifests(&self->manifests, folder, fault) &&
           read_manifests((walk){.all = self, .take = index_line}, fault);
}

void results_close(results *self) {
    globfree(&self->manifests);
    json_decref(self->places);
    json_decref(self->inputs);
}

bool results_walk(const results *self, result_visitor *visit, void *context, rd_fault *fault) {
    return read_manifests(
        (walk){.all = self, .take = offer_line, .visit = visit, .context = context}, fault);
}

bool results_is_member(const results *self, const json_t *line, const char *artifact) {
    char path[PATH_MAX];
    return path_join(path, json_text(line, "path"), artifact) &&
           json_object_get(self->places, path) != NULL;
}
