#include "cache/transcript.h"

#include "base/file.h"

/* Entries are cached each for itself, so a copy of a large archive would only take up room.
 * All that libarchive can say of a stranger fits, and no entry does. */
static uint64_t records_max(const job *work) {
    const job_request *request = work->request;
    if (request->task == TASK_UNPACK && (request->flags & REQUEST_NAMES_ONLY) == 0) {
        return sizeof(record_header) + sizeof(fault_record);
    }
    return work->answer->container[0] != '\0' ? 16 * RD_MIB : UINT64_MAX;
}

static bool append(transcript *self, const void *bytes, size_t size) {
    if (!self->file.is_begun) {
        self->room = store_room(self->records);
    }
    return self->file.size + size <= self->room &&
           (frame_draft_append(&self->file, self->records->base.home, bytes, size) ||
            store_note_errno(self->records));
}

/* The head is written last, when the id is known. */
static bool write_piece(transcript *self) {
    const long_frame_head blank = {0};
    bool is_ready = (self->file.is_begun || append(self, &blank, sizeof blank)) &&
                    compressors_pack(self->zstd, &self->packed, &self->held);
    uint32_t size = (uint32_t)self->packed.size;
    self->held.size = 0;
    return is_ready && append(self, &size, sizeof size) && append(self, self->packed.data, size);
}

static const uint8_t *take(void *context, const uint8_t *batch, size_t size) {
    transcript *self = context;
    self->size += size;
    if (!self->is_dropped && self->size <= records_max(self->work) &&
        (self->held.size + size <= RECORD_BATCH_MAX || write_piece(self)) &&
        buffer_append(&self->held, batch, size)) {
        return self->held.data + self->held.size - size;
    }
    transcript_free(self);
    self->is_dropped = true;
    return batch;
}

static void start_again(void *context) {
    transcript *self = context;
    transcript_free(self);
    self->size = 0;
    self->is_dropped = false;
}

job_recorder transcript_recorder(transcript *self) {
    return (job_recorder){self, take, start_again};
}

static bool finish_long(transcript *self, const digest *id) {
    const long_frame_head head = {LONG_FRAME_MAGIC, *id};
    const uint32_t end = 0;
    return write_piece(self) && append(self, &end, sizeof end) &&
           file_write_at(self->file.file, 0, &head, sizeof head);
}

static bool finish_short(transcript *self, const digest *id) {
    return buffer_append(&self->held, id, sizeof *id) &&
           compressors_pack(self->zstd, &self->packed, &self->held) &&
           (self->packed.size <= SMALL_FRAME_MAX ||
            append(self, self->packed.data, self->packed.size));
}

void transcript_keep(transcript *self, const digest *key, buffer *asks) {
    digest id = record_id(key, (rd_span){asks->data, asks->size});
    if (self->held.size == 0 ||
        !(self->file.is_begun ? finish_long(self, &id) : finish_short(self, &id))) {
        return;
    }
    if (self->file.is_begun) {
        store_put_draft(self->records, key, asks, &self->file);
    } else {
        store_put(self->records, key, asks, &self->packed);
    }
}

void transcript_free(transcript *self) {
    buffer_free(&self->held);
    buffer_free(&self->packed);
    frame_draft_end(&self->file, self->records->base.home);
}
