#include "cache/linkage.h"

#include <fcntl.h>
#include <retrodec/text.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"

enum { NOTE_MAX = 1 << 20, OPEN_FLAGS = O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW };

typedef struct note_head {
    digest stamp;
    uint64_t fingerprint;
} note_head;

static bool stamp_file(struct sha256_ctx *hash, const char *path) {
    struct stat facts = {0};
    bool is_there = stat(path, &facts) == 0;
    const int64_t numbers[] = {(int64_t)facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                               facts.st_ctim.tv_nsec};
    sha256_update(hash, sizeof numbers, (const uint8_t *)numbers);
    return is_there;
}

/* Covers the note itself, its libraries, and what leads the loader to them. */
static bool make_stamp(const linkage *self, uint64_t fingerprint, const buffer *paths,
                       digest *stamp) {
    const char *search_path = getenv("LD_LIBRARY_PATH");
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof *self->code, self->code->bytes);
    sha256_update(&hash, sizeof fingerprint, (const uint8_t *)&fingerprint);
    if (search_path != NULL) {
        sha256_update(&hash, strlen(search_path), (const uint8_t *)search_path);
    }
    stamp_file(&hash, "/etc/ld.so.cache");
    bool are_there = true;
    for (const char *path = NULL; (path = buffer_next_string(paths, path)) != NULL;) {
        are_there &= stamp_file(&hash, path);
    }
    *stamp = digest_finish(&hash);
    return are_there;
}

/* 0 if there is no note that still holds. */
static uint64_t recall(const linkage *self, const char *name) {
    buffer note = {0};
    note_head head = {0};
    digest stamp;
    int file = openat(self->home, name, O_RDONLY | OPEN_FLAGS);
    bool holds = file >= 0 && file_read_rest(file, &note, NOTE_MAX) && note.size > sizeof head &&
                 note.data[note.size - 1] == '\0';
    if (holds) {
        memcpy(&head, note.data, sizeof head);
        const buffer paths = {.data = note.data + sizeof head, .size = note.size - sizeof head};
        holds = make_stamp(self, head.fingerprint, &paths, &stamp) &&
                digest_equals(&stamp, &head.stamp);
    }
    file_close(&file);
    buffer_free(&note);
    return holds ? head.fingerprint : 0;
}

/* A note that is torn or cut short fails its stamp. */
static void write_note(const linkage *self, const char *name, uint64_t fingerprint,
                       const buffer *paths) {
    note_head head = {.fingerprint = fingerprint};
    if (make_stamp(self, fingerprint, paths, &head.stamp)) {
        int file = openat(self->home, name, O_WRONLY | O_CREAT | O_TRUNC | OPEN_FLAGS, 0600);
        if (file >= 0 && file_write_at(file, 0, &head, sizeof head)) {
            file_write_at(file, sizeof head, paths->data, paths->size);
        }
        file_close(&file);
    }
}

static uint64_t find_out(const linkage *self, const lane *worker, const job_request *request) {
    rd_text name = rd_print("libraries-1-%s", path_name(lane_program(worker, request)));
    uint64_t fingerprint = recall(self, name.chars);
    buffer paths = {0};
    if (fingerprint == 0 && lane_list_libraries(worker, request, &paths)) {
        fingerprint = lane_libraries(worker, request);
        write_note(self, name.chars, fingerprint, &paths);
    }
    buffer_free(&paths);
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
