#include "engine/scope.h"

#include <inttypes.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "output/caseless.h"

static bool extend(char path[PATH_MAX], const char *start, const entry *file, const char *suffix) {
    if (file->twin == 0 && suffix[0] == '\0') {
        return path_join(path, start, file->name);
    }
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s%s", file->name,
             file->twin != 0 ? rd_print("~%" PRIu32, file->twin).chars : "", suffix);
    return path_join(path, start, name);
}

static bool make_output(char output[PATH_MAX], const scope *within, const entry *file) {
    const char *suffix = within->kind == SCOPE_MEMBERS ? ".d" : "";
    uint32_t number = within->case_numbers != NULL
                          ? within->case_numbers[file - listing_at(&within->home.files, 0)]
                          : 0;
    return extend(output, within->output, file,
                  number != 0 ? rd_print("~%" PRIu32 "%s", number, suffix).chars : suffix);
}

bool item_make(item *self, scope *within, const entry *file) {
    self->within = within;
    self->file = file;
    self->game = (game_place){0};
    self->place = (standpoint){0};
    self->roots_home = NULL;
    bool fits = extend(self->path, within->path, file, "");
    return make_output(self->output, within, file) && fits;
}

bool item_is_renamed(const item *self) {
    const entry *file = self->file;
    if (self->within->kind == SCOPE_ARCHIVE) {
        const char *stored = file->source + (strncmp(file->source, "./", 2) == 0 ? 2 : 0);
        return file->twin != 0 || strcmp(stored, file->name) != 0;
    }
    return file->twin != 0 || file->is_renamed || self->within->is_renamed;
}

bool item_on_disk(const item *self, char path[PATH_MAX]) {
    const scope *within = self->within;
    const entry *file = self->file;
    for (; within->depth > 0; within = within->parent) {
        file = within->owner;
    }
    return file->source[0] != '\0' && path_join(path, within->home.path, file->source);
}

scope *scope_make(const item *owner, scope_kind kind, folder *home) {
    scope *self = malloc(sizeof *self);
    if (self == NULL) {
        folder_free(home);
        return NULL;
    }
    *self = (scope){.references = 1,
                    .kind = kind,
                    .home = *home,
                    .path = strdup(owner != NULL ? owner->path : ""),
                    .output = strdup(owner != NULL ? owner->output : "")};
    *home = (folder){0};
    region_init(&self->own, &self->home, kind != SCOPE_DISK, NULL);
    region_init(&self->whole, &self->tree, true, NULL);
    if (owner != NULL) {
        self->roots_home = neighbourhood_hold(owner->roots_home);
        self->parent = scope_hold(owner->within);
        self->owner = owner->file;
        self->is_renamed = kind == SCOPE_DISK && item_is_renamed(owner);
        self->depth = owner->within->depth + (kind != SCOPE_DISK);
        self->totals = owner->within->totals;
    }
    if (self->path == NULL || self->output == NULL) {
        scope_release(self);
        return NULL;
    }
    return self;
}

static int compare_arrivals(const void *left_index, const void *right_index, void *files) {
    uint32_t left = listing_at(files, *(const size_t *)left_index)->order;
    uint32_t right = listing_at(files, *(const size_t *)right_index)->order;
    return (left > right) - (left < right);
}

/* Members take their turns as they did when they were written, so that NAME~2.d is of NAME~2. */
static size_t *make_turns(scope *self) {
    size_t count = listing_count(&self->home.files);
    size_t *turns = calloc(count + 1, sizeof *turns);
    for (size_t i = 0; turns != NULL && i < count; i++) {
        turns[i] = i;
    }
    if (turns != NULL && self->kind == SCOPE_MEMBERS) {
        qsort_r(turns, count, sizeof *turns, compare_arrivals, &self->home.files);
    }
    return turns;
}

bool scope_number_cases(scope *self) {
    const listing *files = &self->home.files;
    caseless_names names = {0};
    size_t *turns = make_turns(self);
    self->case_numbers = calloc(listing_count(files) + 1, sizeof *self->case_numbers);
    bool is_whole = turns != NULL && self->case_numbers != NULL;
    for (size_t i = 0; is_whole && i < listing_count(files); i++) {
        is_whole = caseless_take_folders(&names, listing_at(files, i)->name);
    }
    for (size_t i = 0; is_whole && i < listing_count(files); i++) {
        char name[PATH_MAX];
        extend(name, "", listing_at(files, turns[i]), "");
        self->case_numbers[turns[i]] = caseless_number(&names, name);
        is_whole = caseless_take(&names, name, self->case_numbers[turns[i]]);
    }
    caseless_free(&names);
    free(turns);
    return is_whole;
}

scope *scope_hold(scope *self) {
    atomic_fetch_add(&self->references, 1);
    return self;
}

void scope_release(scope *self) {
    while (self != NULL && atomic_fetch_sub(&self->references, 1) == 1) {
        scope *parent = self->parent;
        region_free(&self->own);
        region_free(&self->whole);
        folder_free(&self->home);
        folder_free(&self->tree);
        neighbourhood_release(self->roots_home);
        free(self->case_numbers);
        free(self->path);
        free(self->output);
        free(self);
        self = parent;
    }
}
