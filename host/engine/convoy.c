#include "engine/convoy.h"

#include <retrodec/bytes.h>
#include <stdlib.h>

#include "protocol/channel.h"

enum { SMALL_FILE_MAX = 64 * 1024 }; /* beside a larger one, a round trip is nothing */

/* The inputs are copies of our own: a visit hashes the very bytes that were decoded. */
typedef struct cargo {
    const entry *files[CONVOY_MAX];
    convoy_job jobs[CONVOY_MAX];
    size_t size;
    uint8_t bytes[TRANSFER_MAX];
} cargo;

size_t convoy_length(const convoy *self) {
    return (size_t)rd_min(rd_max(self->streak, 1), CONVOY_MAX);
}

static bool take_aboard(convoy *self, const visitor *guest, const scope *within,
                        const entry *file) {
    cargo *load = self->load;
    uint8_t *place = load->bytes + load->size;
    size_t size = (size_t)rd_min(sizeof load->bytes - load->size, SMALL_FILE_MAX);
    if (!visit_read_ahead(guest, within, file, place, &size)) {
        return false;
    }
    convoy_job *added = &load->jobs[self->count];
    examine_foresee(&guest->tools, within, file, size, &added->request);
    added->input = (rd_span){place, size};
    added->records = (rd_span){0};
    load->files[self->count++] = file;
    load->size += size;
    return true;
}

size_t convoy_send(convoy *self, const visitor *guest, const stretch *files) {
    self->count = self->visited = 0;
    self->is_lost = false;
    if (files->end - files->next == 1 ||
        (self->load == NULL && (self->load = malloc(sizeof *self->load)) == NULL)) {
        return 1;
    }
    self->load->size = 0;
    size_t end = files->next;
    for (; end < files->end; end++) {
        const entry *file = listing_at(&files->within->home.files, end);
        if (!visit_passes_over(guest, files->within, file) &&
            !take_aboard(self, guest, files->within, file)) {
            break;
        }
    }
    self->is_lost = self->count > 1 && !lane_run_convoy(guest->tools.worker, self->load->jobs,
                                                        self->count, guest->tools.cancelled);
    return (size_t)rd_max(end - files->next, 1);
}

const convoy_job *convoy_job_for(convoy *self, const entry *file) {
    bool is_next = self->visited < self->count && self->load->files[self->visited] == file;
    return is_next ? &self->load->jobs[self->visited++] : NULL;
}

static bool is_plain(const convoy *self, const visitor *guest, const visit_result *done) {
    const examiner *tools = &guest->tools;
    return lane_messages(tools->worker) == self->messages + 1 && done->inner == NULL &&
           done->found.size <= SMALL_FILE_MAX && done->fatal.kind == RD_OK &&
           !tools->settings->isolates_files;
}

void convoy_note(convoy *self, const visitor *guest, const visit_result *done) {
    if (guest->tools.worker != NULL && (done->has_finding || done->inner != NULL)) {
        self->streak = is_plain(self, guest, done) ? self->streak + 1 : 0;
        self->messages = lane_messages(guest->tools.worker);
    }
}

/* The files of a lost one go on alone, or the one that wrecked it would wreck the next too. */
bool convoy_holds(const convoy *self, const visitor *guest) {
    return self->streak > 0 && (self->is_lost || lane_holds_convoy(guest->tools.worker));
}

void convoy_free(convoy *self) {
    free(self->load);
}
