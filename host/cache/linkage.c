#include "cache/linkage.h"

#include <retrodec/text.h>
#include <stdlib.h>

#include "base/path.h"
#include "cache/note.h"

/* A note is the fingerprint, and then the paths as strings. */
enum { PATHS_AT = sizeof(uint64_t) };

/* Covers the libraries, and what leads the loader to them. False if one is gone. */
static bool make_seal(const linkage *self, const buffer *note, digest *seal) {
    const char *search_path = getenv("LD_LIBRARY_PATH");
    const buffer paths = {.data = note->data + PATHS_AT, .size = note->size - PATHS_AT};
    struct sha256_ctx stamp;
    sha256_init(&stamp);
    hash_digest(&stamp, self->code);
    if (search_path != NULL) {
        sha256_update(&stamp, strlen(search_path), (const uint8_t *)search_path);
    }
    stamp_path(&stamp, "/etc/ld.so.cache");
    bool are_there = true;
    for (const char *path = NULL; (path = buffer_next_string(&paths, path)) != NULL;) {
        are_there &= stamp_path(&stamp, path);
    }
    *seal = note_seal(stamp, note);
    return are_there;
}

uint64_t linkage_recall(const linkage *self, const char *name) {
    buffer note = {0};
    digest then;
    digest now;
    uint64_t fingerprint = 0;
    if (note_read(self->home, name, &note, &then) && note.size > PATHS_AT &&
        note.data[note.size - 1] == '\0' && make_seal(self, &note, &now) &&
        digest_equals(&then, &now)) {
        memcpy(&fingerprint, note.data, sizeof fingerprint);
    }
    buffer_free(&note);
    return fingerprint;
}

static uint64_t find_out(const linkage *self, const lane *worker, const job_request *request) {
    rd_text name = rd_print("libraries-1-%s", path_name(lane_program(worker, request)));
    uint64_t fingerprint = linkage_recall(self, name.chars);
    buffer note = {0};
    if (fingerprint == 0 && buffer_append(&note, &fingerprint, sizeof fingerprint) &&
        lane_list_libraries(worker, request, &note)) {
        fingerprint = lane_libraries(worker, request);
        memcpy(note.data, &fingerprint, sizeof fingerprint);
        digest seal;
        if (make_seal(self, &note, &seal)) {
            note_write(self->home, name.chars, &note, &seal);
        }
    }
    buffer_free(&note);
    return fingerprint;
}

uint64_t linkage_fingerprint(linkage *self, const lane *worker, const job_request *request) {
    uint64_t fingerprint = lane_libraries(worker, request);
    if (fingerprint != 0) {
        return fingerprint;
    }
    const char *program = lane_program(worker, request);
    size_t i = 0;
    pthread_mutex_lock(&self->lock);
    while (i + 1 < LINKAGE_PROGRAMS && self->known[i].program != NULL &&
           self->known[i].program != program) {
        i++;
    }
    if (self->known[i].program != program) {
        self->known[i].program = program;
        self->known[i].fingerprint = find_out(self, worker, request);
    }
    fingerprint = self->known[i].fingerprint;
    pthread_mutex_unlock(&self->lock);
    return fingerprint;
}
