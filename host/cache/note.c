#include "cache/note.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"

enum { NOTE_MAX = 1 << 20, OPEN_FLAGS = O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW };

void stamp_facts(struct sha256_ctx *stamp, const struct stat *facts) {
    const int64_t numbers[] = {(int64_t)facts->st_ino, facts->st_size, facts->st_ctim.tv_sec,
                               facts->st_ctim.tv_nsec};
    sha256_update(stamp, sizeof numbers, (const uint8_t *)numbers);
}

bool stamp_path(struct sha256_ctx *stamp, const char *path) {
    struct stat facts = {0};
    bool is_there = stat(path, &facts) == 0;
    stamp_facts(stamp, &facts);
    return is_there;
}

bool note_read(int home, const char *name, buffer *words, digest *seal) {
    int file = openat(home, name, O_RDONLY | OPEN_FLAGS);
    bool is_read = file >= 0 && file_read_rest(file, words, NOTE_MAX) && words->size > sizeof *seal;
    if (is_read) {
        words->size -= sizeof *seal;
        memcpy(seal, words->data + words->size, sizeof *seal);
    }
    file_close(&file);
    return is_read;
}

digest note_seal(struct sha256_ctx stamp, const buffer *words) {
    sha256_update(&stamp, words->size, words->data);
    return digest_finish(&stamp);
}

void note_write(int home, const char *name, const buffer *words, const digest *seal) {
    int file = openat(home, name, O_WRONLY | O_CREAT | O_TRUNC | OPEN_FLAGS, 0600);
    if (file >= 0 && file_write_at(file, 0, words->data, words->size)) {
        file_write_at(file, words->size, seal, sizeof *seal);
    }
    file_close(&file);
}
