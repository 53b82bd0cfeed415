#include "engine/scope.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

static bool extend(char path[PATH_MAX], const char *start, const entry *file, const char *suffix) {
    char name[PATH_MAX];
    if (file->twin != 0) {
        snprintf(name, sizeof name, "%s~%" PRIu32 "%s", file->name, file->twin, suffix);
    } else {
        snprintf(name, sizeof name, "%s%s", file->name, suffix);
    }
    return path_join(path, start, name);
}

bool item_make(item *self, scope *within, const entry *file) {
    self->within = within;
    self->file = file;
    self->game = (game_place){0};
    self->place = (standpoint){0};
    self->roots_home = NULL;
    bool fits = extend(self->path, within->path, file, "");
    return extend(self->output, within->output, file, within->kind == SCOPE_MEMBERS ? ".d" : "") &&
           fits;
}

bool item_is_renamed(const item *self) {
    const entry *file = self->file;
    if (self->within->kind == SCOPE_ARCHIVE) {
        const char *stored = file->source + (strncmp(file->source, "./", 2) == 0 ? 2 : 0);
        return file->twin != 0 || strcmp(stored, file->name) != 0;
    }
    return file->twin != 0 || file->is_renamed || self->within->is_renamed;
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
        free(self->path);
        free(self->output);
        free(self);
        self = parent;
    }
}
