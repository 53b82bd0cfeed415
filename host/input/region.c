#include "input/region.h"

#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "input/file_name.h"
#include "input/flatten.h"

enum {
    CONTAINERS_MAX = 20000, /* files that are looked into */
    HELD_MAX = 200000,
    KEPT_COST_MAX = 4 * SPILL_MEMORY_MAX
};

void region_init(region *self, folder *files, bool is_game, const own_files *flattening) {
    *self = (region){.files = files,
                     .flattening = flattening,
                     .is_game = is_game,
                     .listing_lock = PTHREAD_MUTEX_INITIALIZER,
                     .loose.lock = PTHREAD_MUTEX_INITIALIZER,
                     .held.lock = PTHREAD_MUTEX_INITIALIZER};
}

static sighting_range all_of(const sightings *list) {
    sighting *first = (sighting *)(void *)list->all.data;
    return (sighting_range){first, first != NULL ? first + list->all.size / sizeof *first : NULL};
}

static void free_sightings(sightings *list) {
    sighting_range range = all_of(list);
    for (sighting *each = range.first; each != range.end; each++) {
        free(each->inner);
        if (each->kept != NULL) {
            spill_free(each->kept);
            free(each->kept);
        }
    }
    buffer_free(&list->all);
    pthread_mutex_destroy(&list->lock);
}

void region_free(region *self) {
    free_sightings(&self->loose);
    free_sightings(&self->held);
    pthread_mutex_destroy(&self->listing_lock);
}

const listing *region_listing(region *self) {
    rd_fault ignored = {0};
    pthread_mutex_lock(&self->listing_lock);
    if (self->flattening != NULL && !self->files->is_listed) {
        folder_flatten(self->files, self->flattening);
    }
    const listing *files = folder_files(self->files, &ignored);
    pthread_mutex_unlock(&self->listing_lock);
    return files;
}

static void add_loose(sightings *list, const entry *file) {
    const sighting seen = {.name = path_name(file->name), .file = file};
    buffer_append(&list->all, &seen, sizeof seen);
}

static void add_held(region *self, const scout *opener, const entry *file) {
    buffer names = {0};
    buffer *all = &self->held.all;
    opener->list(opener->context, self, file, &names);
    sighting seen = {.file = file};
    for (const char *name = NULL;
         (name = buffer_next_string(&names, name)) != NULL && all->size < HELD_MAX * sizeof seen;) {
        seen.number++;
        seen.inner = file_name_clean_packed(name);
        seen.name = seen.inner != NULL ? path_name(seen.inner) : NULL;
        if (seen.inner != NULL && !buffer_append(all, &seen, sizeof seen)) {
            free(seen.inner);
        }
    }
    buffer_free(&names);
}

static int compare_names(const void *left, const void *right) {
    return strcasecmp(((const sighting *)left)->name, ((const sighting *)right)->name);
}

static void make(region *self, sightings *list, const scout *opener) {
    const listing *files = region_listing(self);
    size_t count = files != NULL ? listing_count(files) : 0;
    for (size_t i = 0; i < count; i++) {
        const entry *file = listing_at(files, i);
        if (file->is_folder) {
            continue;
        }
        if (opener == NULL) {
            add_loose(list, file);
        } else if (count <= CONTAINERS_MAX) {
            add_held(self, opener, file);
        }
    }
    if (list->all.size > 0) {
        qsort(list->all.data, list->all.size / sizeof(sighting), sizeof(sighting), compare_names);
    }
    list->is_made = true;
}

/* The first whose name's start is not below these bytes, or with `is_past` is above them. */
static sighting *bisect(sighting_range range, const char *start, bool is_past) {
    size_t length = strlen(start);
    while (range.first != range.end) {
        sighting *middle = range.first + (range.end - range.first) / 2;
        if (strncasecmp(middle->name, start, length) < (int)is_past) {
            range.first = middle + 1;
        } else {
            range.end = middle;
        }
    }
    return range.first;
}

static sighting_range look_up(region *self, sightings *list, const scout *opener,
                              const char *start) {
    pthread_mutex_lock(&list->lock);
    if (!list->is_made) {
        make(self, list, opener);
    }
    pthread_mutex_unlock(&list->lock);
    return (sighting_range){bisect(all_of(list), start, false), bisect(all_of(list), start, true)};
}

sighting_range region_loose(region *self, const char *start) {
    return look_up(self, &self->loose, NULL, start);
}

sighting_range region_held(region *self, const scout *opener, const char *start) {
    return look_up(self, &self->held, opener, start);
}

/* A spill on disk costs a descriptor, and so counts as much as the largest in memory. */
static void keep(region *self, sighting *held, spill *bytes) {
    uint64_t cost = rd_min(bytes->size, SPILL_MEMORY_MAX);
    if (self->kept_cost + cost <= KEPT_COST_MAX && (held->kept = malloc(sizeof *bytes)) != NULL) {
        self->kept_cost += cost;
        *held->kept = *bytes;
        *bytes = (spill){0};
    }
}

bool region_open_held(region *self, const scout *opener, sighting *held, spill *spare,
                      input *opened) {
    pthread_mutex_lock(&self->held.lock);
    bool is_there = held->kept != NULL;
    if (!is_there && opener->extract(opener->context, self, held->file, held->number, spare)) {
        is_there = true;
        keep(self, held, spare);
    }
    const spill *bytes = held->kept != NULL ? held->kept : spare;
    pthread_mutex_unlock(&self->held.lock);
    *opened = spill_view(bytes, 0, bytes->size);
    return is_there;
}
