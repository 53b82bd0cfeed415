#include "cache/code.h"

#include <fcntl.h>

#include "base/fault.h"
#include "cache/note.h"

#define NOTE_NAME "code-1"

/* Only the first must be there. No job of a missing one is ever finished, so none is stored. */
enum { PROGRAMS = 3 };

typedef struct own_code {
    const char *programs[PROGRAMS];
    const plugin_file *bundle; /* may be NULL */
} own_code;

static bool hash_input(struct sha256_ctx *hash, const input *bytes) {
    digest content = {0};
    bool is_read = digest_input(&content, bytes, NULL);
    hash_digest(hash, &content);
    return is_read;
}

static bool hash_program(struct sha256_ctx *hash, const char *path) {
    input program = {0};
    rd_fault ignored = {0};
    bool is_read = input_open(&program, AT_FDCWD, path, &ignored) && hash_input(hash, &program);
    input_close(&program);
    return is_read;
}

static bool hash_plugin(struct sha256_ctx *hash, const plugin_file *plugin) {
    return hash_input(hash, &(input){.file = plugin->copy, .size = plugin->size});
}

static bool hash_own(const own_code *own, digest *result) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    bool is_read = own->bundle == NULL || hash_plugin(&hash, own->bundle);
    for (size_t i = 0; i < PROGRAMS && is_read; i++) {
        is_read = hash_program(&hash, own->programs[i]) || i > 0;
    }
    *result = digest_finish(&hash);
    return is_read;
}

static struct sha256_ctx stamp_own(const own_code *own) {
    struct sha256_ctx stamp;
    struct stat facts;
    sha256_init(&stamp);
    if (own->bundle != NULL && fstat(own->bundle->copy, &facts) == 0) {
        stamp_facts(&stamp, &facts);
    }
    for (size_t i = 0; i < PROGRAMS; i++) {
        stamp_path(&stamp, own->programs[i]);
    }
    return stamp;
}

static bool recall(int home, struct sha256_ctx stamp, digest *result) {
    buffer note = {0};
    digest then;
    bool holds = note_read(home, NOTE_NAME, &note, &then) && note.size == sizeof *result;
    if (holds) {
        digest now = note_seal(stamp, &note);
        holds = digest_equals(&then, &now);
        memcpy(result, note.data, sizeof *result);
    }
    buffer_free(&note);
    return holds;
}

/* Hashing these megabytes would take as long as all else that a small file needs. */
static bool digest_own(const own_code *own, int home, digest *result) {
    struct sha256_ctx stamp = stamp_own(own);
    if (recall(home, stamp, result)) {
        return true;
    }
    if (!hash_own(own, result)) {
        return false;
    }
    const buffer note = {.data = result->bytes, .size = sizeof *result};
    digest seal = note_seal(stamp, &note);
    note_write(home, NOTE_NAME, &note, &seal);
    return true;
}

bool code_digest(digest *code, const pool *workers, int home, rd_fault *fault) {
    const plugin_list *plugins = pool_plugins(workers);
    const own_code own = {
        {pool_program(workers), pool_archive_program(workers), pool_music_program(workers)},
        plugins->files[0].is_trusted ? &plugins->files[0] : NULL};
    bool is_read = digest_own(&own, home, code);
    struct sha256_ctx hash;
    sha256_init(&hash);
    hash_digest(&hash, code);
    for (size_t i = own.bundle != NULL; i < plugins->count && is_read; i++) {
        is_read = plugins->files[i].copy < 0 || hash_plugin(&hash, &plugins->files[i]);
    }
    *code = digest_finish(&hash);
    return is_read || fault_from_errno(fault, "the cache cannot read %s", pool_program(workers));
}
