#include "input/companions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/path.h"
#include "protocol/request.h"

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    companions *self = context;
    if (file > self->count) {
        return false;
    }
    const companion *other = file != INPUT_FILE ? &self->found[file - 1] : NULL;
    if (input_read(other != NULL ? &other->bytes : self->subject, offset, target, size)) {
        return true;
    }
    const char *who = other != NULL ? path_name(other->name) : "it";
    if (errno == ENODATA) {
        return fault_set(&self->read_fault, RD_IO, "%s shrank while it was being read", who);
    }
    return fault_from_errno(&self->read_fault, "%s cannot be read", who);
}

/* The value of one of the request's options, or NULL. */
static const char *users_path(const companions *self, uint32_t number) {
    const char *item = self->options != NULL ? self->options : "";
    for (; number > 0 && *item != '\0'; number--) {
        item = request_list_next(item);
    }
    return *item != '\0' ? request_option_value(item) : NULL;
}

/* A hit without a region is a path of the user's. */
static bool locate(const companions *self, const companion_query *query, search_hit *hit,
                   char name[PATH_MAX]) {
    if ((query->flags & RD_USERS_PATH) != 0) {
        const char *path = users_path(self, query->skip);
        *hit = (search_hit){0};
        return path != NULL && path_join(name, "", path);
    }
    if (strchr(query->name, '/') != NULL ||
        !search_companion(self->place, self->opener, query, hit)) {
        return false;
    }
    search_describe(hit, self->place, name);
    return true;
}

static bool open_hit(const companions *self, const search_hit *hit, companion *added) {
    rd_fault ignored = {0};
    if (hit->within == NULL) {
        return input_open(&added->bytes, self->base, added->name, &ignored);
    }
    if (hit->held != NULL) {
        return region_open_held(hit->within, self->opener, hit->held, &added->unpacked,
                                &added->bytes);
    }
    return folder_open(hit->within->files, hit->file, &added->bytes, &ignored);
}

/* Or else every lane would need a descriptor in reserve for each companion that it might find. */
static void park_if_many(const companions *self, const search_hit *hit, companion *added) {
    enum { KEPT_OPEN = 4 };
    const folder *home = hit->within != NULL ? hit->within->files : NULL;
    char path[PATH_MAX];
    if (self->count > KEPT_OPEN && home != NULL && home->path != NULL &&
        path_join(path, home->path, hit->file->source)) {
        input_park(&added->bytes, home->base, path);
    }
}

static bool add(companions *self, const search_hit *hit, const char *name) {
    if (self->count == COMPANIONS_MAX) {
        return false;
    }
    companion *added = &self->found[self->count++];
    *added = (companion){.name = strdup(name)};
    bool is_open = added->name != NULL && open_hit(self, hit, added);
    park_if_many(self, hit, added);
    companions_keep(self, self->count - !is_open);
    return is_open;
}

static bool open_file(void *context, const companion_query *query, companion_match *match) {
    companions *self = context;
    search_hit hit;
    char name[PATH_MAX];
    if (!locate(self, query, &hit, name)) {
        return false;
    }
    size_t index = 0;
    while (index < self->count && strcmp(self->found[index].name, name) != 0) {
        index++;
    }
    if (index == self->count && !add(self, &hit, name)) {
        return false;
    }
    *match = (companion_match){.file = (uint32_t)index + 1, .size = self->found[index].bytes.size};
    snprintf(match->name, sizeof match->name, "%s", path_name(name));
    return true;
}

job_files companions_files(companions *self) {
    return (job_files){self, read_file, open_file};
}

void companions_keep(companions *self, size_t count) {
    while (self->count > count) {
        companion *last = &self->found[--self->count];
        input_close(&last->bytes);
        spill_free(&last->unpacked);
        free(last->name);
    }
}
