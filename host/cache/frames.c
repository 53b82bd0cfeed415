#include "cache/frames.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "protocol/records.h"

enum { OPEN_FLAGS = O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW };

static rd_text frame_path(const digest *id) {
    return rd_print(FRAMES_FOLDER "/%s", digest_hex(id).chars);
}

/* Its name is random, since other machines may share the folder. */
static bool begin(frame_draft *self, int home) {
    digest name;
    if (getentropy(&name, sizeof name) != 0 ||
        (mkdirat(home, DRAFTS_FOLDER, PRIVATE_MODE) != 0 && errno != EEXIST)) {
        return false;
    }
    snprintf(self->path, sizeof self->path, DRAFTS_FOLDER "/%s", digest_hex(&name).chars);
    self->file = openat(home, self->path, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, 0600);
    self->is_begun = self->file >= 0;
    return self->is_begun && TEMP_FAILURE_RETRY(flock(self->file, LOCK_EX)) == 0;
}

bool frame_draft_append(frame_draft *self, int home, const void *bytes, size_t size) {
    bool is_written =
        (self->is_begun || begin(self, home)) && file_write_at(self->file, self->size, bytes, size);
    self->size += size;
    return is_written;
}

bool frame_draft_publish(const frame_draft *self, int home, const digest *id) {
    return renameat(home, self->path, home, frame_path(id).chars) == 0;
}

void frame_draft_end(frame_draft *self, int home) {
    if (self->is_begun) {
        unlinkat(home, self->path, 0);
        file_close(&self->file);
    }
    *self = (frame_draft){0};
}

/* Whatever else somebody has put in the folder is not ours to delete. */
static int is_our_name(const struct dirent *file) {
    return strspn(file->d_name, "0123456789abcdef") == sizeof(digest_text) - 1;
}

static bool remove_if_abandoned(int home, const char *name) {
    rd_text path = rd_print(DRAFTS_FOLDER "/%s", name);
    int file = openat(home, path.chars, O_WRONLY | OPEN_FLAGS);
    bool is_removed =
        file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0 && unlinkat(home, path.chars, 0) == 0;
    file_close(&file);
    return is_removed;
}

bool frames_sweep_drafts(int home) {
    struct dirent **files = NULL;
    int count = scandirat(home, DRAFTS_FOLDER, &files, is_our_name, NULL);
    bool has_removed = false;
    for (int i = 0; i < count; i++) {
        has_removed |= remove_if_abandoned(home, files[i]->d_name);
        free(files[i]);
    }
    free(files);
    return has_removed;
}

void frames_remove(int home, const digest *id) {
    unlinkat(home, frame_path(id).chars, 0);
}

void frames_remove_all_but(int home, const name_set *kept) {
    struct dirent **files = NULL;
    int count = scandirat(home, FRAMES_FOLDER, &files, is_our_name, NULL);
    for (int i = 0; i < count; i++) {
        if (!name_set_has(kept, files[i]->d_name)) {
            unlinkat(home, rd_print(FRAMES_FOLDER "/%s", files[i]->d_name).chars, 0);
        }
        free(files[i]);
    }
    free(files);
}

static bool read_short(rd_span frame, const digest *id, records_taker *take, void *context) {
    buffer records = {0};
    bool is_read =
        record_unpack(&records, frame, id) && take(context, (rd_span){records.data, records.size});
    buffer_free(&records);
    return is_read;
}

static bool read_pieces(int file, records_taker *take, void *context) {
    buffer piece = {0};
    buffer records = {0};
    uint32_t size = 0;
    uint64_t offset = sizeof(long_frame_head);
    bool is_going = true;
    while ((is_going = is_going && file_read_at(file, offset, &size, sizeof size)) && size > 0) {
        is_going = size <= 2 * RECORD_BATCH_MAX && buffer_reserve(&piece, size) &&
                   file_read_at(file, offset + sizeof size, piece.data, size) &&
                   record_unpack_piece(&records, (rd_span){piece.data, size}, RECORD_BATCH_MAX) &&
                   take(context, (rd_span){records.data, records.size});
        offset += sizeof size + size;
    }
    buffer_free(&piece);
    buffer_free(&records);
    return is_going;
}

static bool read_file(int file, const digest *id, records_taker *take, void *context) {
    long_frame_head head;
    if (file_read_at(file, 0, &head, sizeof head) && head.magic == LONG_FRAME_MAGIC) {
        return digest_equals(&head.id, id) && read_pieces(file, take, context);
    }
    buffer frame = {0};
    bool is_read = file_read_rest(file, &frame, 2 * SHORT_RECORDS_MAX) &&
                   read_short((rd_span){frame.data, frame.size}, id, take, context);
    buffer_free(&frame);
    return is_read;
}

bool frames_read(int home, rd_span held, const digest *id, records_taker *take, void *context) {
    if (held.size > 0) {
        return read_short(held, id, take, context);
    }
    int file = openat(home, frame_path(id).chars, O_RDONLY | OPEN_FLAGS);
    bool is_read = file >= 0 && read_file(file, id, take, context);
    file_close(&file);
    return is_read;
}
