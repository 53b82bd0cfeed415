#include "unpack/stream.h"

#include <retrodec/bytes.h>
#include <stdio.h>

#include "base/fault.h"

static la_ssize_t read_packed(stream *self) {
    size_t size = (size_t)rd_min(STREAM_PIECE, self->size - rd_min(self->position, self->size));
    if (!self->files->read(self->files->context, INPUT_FILE, self->position, self->packed, size)) {
        return ARCHIVE_FATAL;
    }
    self->packed_start = self->position;
    self->position += size;
    self->total_read += size;
    return (la_ssize_t)size;
}

static la_int64_t seek_packed(struct archive *reader, void *context, la_int64_t offset, int from) {
    (void)reader;
    stream *self = context;
    uint64_t origin = from == SEEK_SET ? 0 : (from == SEEK_CUR ? self->position : self->size);
    uint64_t position = origin + (uint64_t)offset;
    if (position > INT64_MAX) {
        return ARCHIVE_FATAL;
    }
    self->position = position;
    return (la_int64_t)position;
}

/* Reads on if the codec has fewer bytes before it than these. */
static void refill(stream *self, size_t wanted) {
    if (self->flow.in_size < wanted && self->position < self->size) {
        self->position -= self->flow.in_size;
        la_ssize_t size = read_packed(self);
        self->flow.in = self->packed;
        self->flow.in_size = size > 0 ? (size_t)size : 0;
    }
}

static void fail(stream *self, codec_result result) {
    if (result == CODEC_OUT_OF_MEMORY) {
        fault_set(&self->fault, RD_LIMIT, "its %s data needs more memory than a worker has",
                  self->frame->name);
    } else {
        fault_set(&self->fault, RD_CORRUPT, "its %s data is damaged", self->frame->name);
    }
}

static void start_frame(stream *self, rd_span head) {
    self->frame = codec_find(head);
    if (self->frame != NULL && !self->frame->start(&self->state)) {
        fail(self, CODEC_OUT_OF_MEMORY);
    }
}

/* Frames can be joined end to end, with padding between them. Anything else may be a frame whose
 * start is damaged, so what has come out until then cannot pass for the whole. */
static void start_next_frame(stream *self) {
    enum { DOS_END_OF_FILE = 0x1A };
    codec_flow *flow = &self->flow;
    const char *name = self->frame->name;
    self->frame->stop(&self->state);
    refill(self, CODEC_MAGIC_MAX);
    while (flow->in_size > 0 && (flow->in[0] == 0 || flow->in[0] == DOS_END_OF_FILE)) {
        flow->in++;
        flow->in_size--;
        refill(self, CODEC_MAGIC_MAX);
    }
    start_frame(self, (rd_span){flow->in, flow->in_size});
    if (self->frame == NULL && flow->in_size > 0) {
        fault_set(&self->fault, RD_TRUNCATED,
                  "its %s data is followed by bytes that are neither more of it nor padding", name);
    }
}

static void decompress_some(stream *self) {
    refill(self, 1);
    bool is_starved = self->flow.in_size == 0;
    codec_result result = self->frame->step(&self->state, &self->flow);
    if (result == CODEC_FRAME_ENDED) {
        start_next_frame(self);
    } else if (result != CODEC_GOES_ON) {
        fail(self, result);
    } else if (is_starved && self->flow.out_room == STREAM_PIECE) {
        fault_set(&self->fault, RD_TRUNCATED, "its %s data is cut short", self->frame->name);
    }
}

void stream_open(stream *self, const job_files *files, uint64_t size) {
    self->files = files;
    self->size = size;
    self->position = 0;
    self->total_read = 0;
    self->flow = (codec_flow){0};
    self->fault = (rd_fault){0};
    rd_span head = {self->packed, (size_t)rd_min(size, CODEC_MAGIC_MAX)};
    head.size = files->read(files->context, INPUT_FILE, 0, self->packed, head.size) ? head.size : 0;
    start_frame(self, head);
    self->is_compressed = self->frame != NULL;
}

void stream_close(stream *self) {
    if (self->frame != NULL) {
        self->frame->stop(&self->state);
    }
}

void stream_rewind(stream *self) {
    if (self->position == 0) {
        return;
    }
    uint64_t total_read = self->total_read;
    stream_close(self);
    stream_open(self, self->files, self->size);
    self->total_read = total_read;
}

bool stream_read_at(const stream *self, uint64_t offset, void *target, size_t size) {
    return offset <= self->size && size <= self->size - offset &&
           self->files->read(self->files->context, INPUT_FILE, offset, target, size);
}

la_ssize_t stream_read(stream *self, const void **bytes) {
    if (!self->is_compressed) {
        *bytes = self->packed;
        return read_packed(self);
    }
    *bytes = self->flow.out = self->plain;
    self->flow.out_room = STREAM_PIECE;
    while (self->frame != NULL && self->fault.kind == RD_OK &&
           self->flow.out_room == STREAM_PIECE) {
        decompress_some(self);
    }
    size_t size = STREAM_PIECE - self->flow.out_room;
    return size == 0 && self->fault.kind != RD_OK ? ARCHIVE_FATAL : (la_ssize_t)size;
}

bool stream_has_lent(const stream *self, const void *bytes, uint64_t *place) {
    uintptr_t skipped = (uintptr_t)bytes - (uintptr_t)self->packed;
    *place = self->packed_start + skipped;
    return !self->is_compressed && skipped < STREAM_PIECE;
}

static la_ssize_t feed_reader(struct archive *reader, void *self, const void **bytes) {
    (void)reader;
    return stream_read(self, bytes);
}

bool stream_feed(stream *self, struct archive *reader) {
    if (!self->is_compressed) {
        archive_read_set_seek_callback(reader, seek_packed);
    }
    return archive_read_open(reader, self, NULL, feed_reader, NULL) == ARCHIVE_OK;
}
