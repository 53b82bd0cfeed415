#include "engine/neighbourhood.h"

#include <stdlib.h>

#include "base/path.h"
#include "engine/shelf.h"

static neighbourhood *make(const own_files *own, int base, const char *path) {
    neighbourhood *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (neighbourhood){.references = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
    region_init(&self->beside, &self->home, false, NULL);
    region_init(&self->below, &self->tree, true, own);
    rd_fault ignored = {0};
    if (!folder_on_disk(&self->home, base, path, &ignored) ||
        !folder_on_disk(&self->tree, base, path, &ignored)) {
        neighbourhood_release(self);
        return NULL;
    }
    return self;
}

neighbourhood *neighbourhood_find(neighbourhoods *known, int base, const char *root_path) {
    char path[PATH_MAX];
    path_folder(path, root_path);
    pthread_mutex_lock(&known->lock);
    if (known->last == NULL || strcmp(known->last->home.path, path) != 0) {
        neighbourhood_release(known->last);
        known->last = make(known->own, base, path);
    }
    neighbourhood *found = neighbourhood_hold(known->last);
    pthread_mutex_unlock(&known->lock);
    return found;
}

neighbourhood *neighbourhood_hold(neighbourhood *self) {
    if (self != NULL) {
        atomic_fetch_add(&self->references, 1);
    }
    return self;
}

void neighbourhood_release(neighbourhood *self) {
    if (self != NULL && atomic_fetch_sub(&self->references, 1) == 1) {
        region_free(&self->beside);
        region_free(&self->below);
        folder_free(&self->home);
        folder_free(&self->tree);
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

uint32_t neighbourhood_levels(neighbourhood *self, const examiner *tools) {
    pthread_mutex_lock(&self->lock);
    if (!self->is_judged) {
        self->levels = shelf_levels(tools, &self->beside);
        self->is_judged = true;
    }
    uint32_t levels = self->levels;
    pthread_mutex_unlock(&self->lock);
    return levels;
}
