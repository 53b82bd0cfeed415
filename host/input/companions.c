#include "input/companions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/fault.h"
#include "base/path.h"
#include "base/string_copy.h"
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
    if (errno == ESTALE) {
        return fault_set(&self->read_fault, RD_IO, "%s changed while it was being read", who);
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

/* An option's value need not be a path at all, so it is no fault if it leads to no file. */
static bool open_users_path(const companions *self, companion *added, rd_fault *fault) {
    struct stat facts;
    bool may_be_file =
        fstatat(self->base, added->name, &facts, 0) == 0 ? S_ISREG(facts.st_mode) : errno == EACCES;
    return may_be_file && input_open(&added->bytes, self->base, added->name, fault);
}

static bool open_hit(const companions *self, const search_hit *hit, companion *added,
                     rd_fault *fault) {
    if (hit->within != NULL ? folder_holds_own(hit->within->files, hit->file, self->own)
                            : leads_to_own(self->own, self->base, added->name)) {
        return fault_set(fault, RD_IO, "it is " OWN_FILE_WORDS);
    }
    if (hit->within == NULL) {
        return open_users_path(self, added, fault);
    }
    if (hit->held != NULL) {
        return region_open_held(hit->within, self->opener, hit->held, &added->unpacked,
                                &added->bytes) ||
               fault_set(fault, RD_IO, "it cannot be unpacked");
    }
    return folder_open(hit->within->files, hit->file, &added->bytes, fault);
}

static void note_denial(companions *self, const char *name, const rd_fault *cause) {
    if (cause->kind != RD_OK) {
        fault_set(&self->open_fault, cause->kind, "its companion %.60s is unreadable: %s",
                  path_name(name), cause->message);
    }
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
    rd_fault cause = {0};
    bool is_open =
        added->name != NULL ? open_hit(self, hit, added, &cause) : fault_out_of_memory(&cause);
    self->size += added->bytes.size;
    note_denial(self, name, &cause);
    park_if_many(self, hit, added);
    companions_keep(self, self->count - !is_open);
    return is_open;
}

/* Nothing is known to be absent from a folder that cannot be listed. */
static void note_absence(companions *self, const companion_query *query) {
    region *home = self->place->home;
    if ((query->flags & RD_USERS_PATH) == 0 && home != NULL && region_listing(home) == NULL) {
        note_denial(self, query->name, &home->files->listing_fault);
    }
}

static bool open_file(void *context, const companion_query *query, companion_match *match) {
    companions *self = context;
    search_hit hit;
    char name[PATH_MAX];
    if (!locate(self, query, &hit, name)) {
        note_absence(self, query);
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
    string_copy(match->name, sizeof match->name, path_name(name));
    return true;
}

job_files companions_files(companions *self) {
    return (job_files){self, read_file, open_file};
}

void companions_amend(const companions *self, reply *answer) {
    if (self->open_fault.kind != RD_OK && !answer->halted) {
        answer->fault = self->open_fault;
        buffer_free(&answer->missing);
    }
}

void companions_keep(companions *self, size_t count) {
    while (self->count > count) {
        companion *last = &self->found[--self->count];
        self->size -= last->bytes.size;
        input_close(&last->bytes);
        spill_free(&last->unpacked);
        free(last->name);
    }
}
