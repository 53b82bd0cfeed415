#include "input/search.h"

#include <retrodec/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/path.h"

typedef struct search {
    const companion_query *query;
    char start[RD_TEXT_MAX]; /* of every name that fits */
    const scout *opener;
    uint32_t skip; /* matches still to pass over */
    search_hit *hit;
} search;

static size_t folder_length(const char *path) {
    return (size_t)(path_name(path) - path);
}

/* ---- Beside --------------------------------------------------------------------------------- */

static bool pass_or_take(search *self, const standpoint *from, const entry *file) {
    *self->hit = (search_hit){.from = from, .within = from->home, .file = file};
    return self->skip-- == 0;
}

static bool is_neighbour(const standpoint *from, const entry *file) {
    size_t length = folder_length(from->name);
    return !file->is_folder && folder_length(file->name) == length &&
           strncasecmp(file->name, from->name, length) == 0;
}

/* Only the listing is looked in, so no name can lead anywhere else. */
static bool search_beside(search *self, const standpoint *from) {
    const listing *files = from->home != NULL ? region_listing(from->home) : NULL;
    if (files == NULL) {
        return false;
    }
    char start[PATH_MAX + RD_TEXT_MAX];
    int length = snprintf(start, sizeof start, "%.*s%s", (int)folder_length(from->name), from->name,
                          self->start);
    if ((self->query->flags & RD_AS_PATTERN) == 0) {
        const entry *file = listing_find(files, start);
        return file != NULL && is_neighbour(from, file) && pass_or_take(self, from, file);
    }
    for (size_t i = listing_place(files, start); i < listing_count(files); i++) {
        const entry *file = listing_at(files, i);
        if (strncasecmp(file->name, start, (size_t)length) != 0) {
            break;
        }
        if (is_neighbour(from, file) && query_fits(self->query, path_name(file->name)) &&
            pass_or_take(self, from, file)) {
            return true;
        }
    }
    return false;
}

/* ---- Farther off ---------------------------------------------------------------------------- */

typedef struct candidate {
    size_t up, down; /* folders to leave and to enter on the way to it, or to its container */
    sighting *seen;
} candidate;

static size_t count_folders(const char *path) {
    size_t count = 0;
    for (; *path != '\0'; path++) {
        count += *path == '/';
    }
    return count;
}

static candidate measure(const char *own, sighting *seen) {
    const char *other = seen->file->name;
    size_t shared = 0;
    for (size_t i = 0; own[i] != '\0' && rd_upper(own[i]) == rd_upper(other[i]); i++) {
        shared = own[i] == '/' ? i + 1 : shared;
    }
    return (candidate){count_folders(own + shared), count_folders(other + shared), seen};
}

static int compare_sizes(size_t left, size_t right) {
    return (left > right) - (left < right);
}

/* A loose file goes before one in a container at the same distance. The listing settles the rest.
 */
static int compare_candidates(const void *left_candidate, const void *right_candidate) {
    const candidate *left = left_candidate;
    const candidate *right = right_candidate;
    const entry *left_file = left->seen->file;
    const entry *right_file = right->seen->file;
    int order = compare_sizes(left->up, right->up);
    order = order != 0 ? order : compare_sizes(left->down, right->down);
    order = order != 0 ? order : (left->seen->inner != NULL) - (right->seen->inner != NULL);
    order = order != 0 ? order : (left_file > right_file) - (left_file < right_file);
    return order != 0 ? order : compare_sizes(left->seen->number, right->seen->number);
}

/* Neighbours, and what the file itself holds, have had their turn. */
static void gather(const search *self, const standpoint *from, sighting_range range,
                   buffer *candidates) {
    const char *own = from->path + from->start;
    for (sighting *seen = range.first; seen != range.end; seen++) {
        if (!query_fits(self->query, seen->name) ||
            strncmp(seen->file->name, own, from->fence) != 0) {
            continue;
        }
        candidate next = measure(own, seen);
        bool is_new =
            seen->inner != NULL ? strcmp(seen->file->name, own) != 0 : next.up + next.down > 0;
        if (is_new) {
            buffer_append(candidates, &next, sizeof next);
        }
    }
}

static bool search_around(search *self, const standpoint *from) {
    buffer candidates = {0};
    gather(self, from, region_loose(from->around, self->start), &candidates);
    if (self->opener != NULL) {
        gather(self, from, region_held(from->around, self->opener, self->start), &candidates);
    }
    size_t count = candidates.size / sizeof(candidate);
    bool is_found = self->skip < count;
    if (is_found) {
        qsort(candidates.data, count, sizeof(candidate), compare_candidates);
        sighting *seen = ((candidate *)(void *)candidates.data)[self->skip].seen;
        *self->hit =
            (search_hit){from, from->around, seen->file, seen->inner != NULL ? seen : NULL};
    }
    self->skip -= (uint32_t)count;
    buffer_free(&candidates);
    return is_found;
}

bool search_companion(const standpoint *from, const scout *opener, const companion_query *query,
                      search_hit *hit) {
    search self = {.query = query, .opener = opener, .skip = query->skip, .hit = hit};
    size_t fixed = strcspn(query->name, query->flags & RD_AS_PATTERN ? "*?#" : "");
    memcpy(self.start, query->name, fixed);
    if ((query->flags & RD_BESIDE) != 0) {
        return search_beside(&self, from);
    }
    for (; from != NULL; from = from->outer) {
        if (search_beside(&self, from) || (from->around != NULL && search_around(&self, from))) {
            return true;
        }
    }
    return false;
}

void search_describe(const search_hit *hit, const standpoint *asker, char text[PATH_MAX]) {
    const standpoint *from = hit->from;
    const char *name = hit->file->name;
    if (hit->held != NULL) {
        snprintf(text, PATH_MAX, "%.*s%s/%s", (int)from->start, from->path, name, hit->held->inner);
    } else if (hit->within != from->home || !is_neighbour(from, hit->file)) {
        snprintf(text, PATH_MAX, "%.*s%s", (int)from->start, from->path, name);
    } else {
        int length = from != asker ? (int)folder_length(from->path) : 0;
        snprintf(text, PATH_MAX, "%.*s%s", length, length > 0 ? from->path : "", path_name(name));
    }
}
