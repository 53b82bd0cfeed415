#include "unpack/stream.h"

#include <retrodec/bytes.h>
#include <stdio.h>

#include "base/fault.h"

static const uint8_t gzip_magic[] = {0x1F, 0x8B, 0x08};

static bool mentions(const char *message, const char *const *words) {
    while (*words != NULL && strcasestr(message, *words) == NULL) {
        words++;
    }
    return *words != NULL;
}

/* libarchive gives most failures one error number, so only its words tell them apart. */
bool archive_fault(rd_fault *fault, struct archive *reader, const char *what) {
    static const char *const truncated[] = {"truncat",     "premature", "unexpected end",
                                            "failed (-5)", /* zlib wants more input */
                                            "no progress", /* and so does liblzma */
                                            NULL};
    static const char *const unsupported[] = {"support", "passphrase", "encrypt", NULL};
    static const char *const too_large[] = {"allocate", "memory", NULL};
    const char *message = archive_error_string(reader);
    message = message != NULL ? message : "its data is damaged";
    rd_error kind = RD_CORRUPT;
    if (mentions(message, truncated)) {
        kind = RD_TRUNCATED;
    } else if (mentions(message, unsupported)) {
        kind = RD_UNSUPPORTED;
    } else if (mentions(message, too_large)) {
        kind = RD_LIMIT;
    }
    return fault_set(fault, kind, "%s: %.*s", what, (int)strcspn(message, "\n"), message);
}

static la_ssize_t read_packed(struct archive *reader, void *context, const void **bytes) {
    (void)reader;
    stream *self = context;
    size_t size = (size_t)rd_min(STREAM_PIECE, self->size - rd_min(self->position, self->size));
    if (!self->files->read(self->files->context, INPUT_FILE, self->position, self->packed, size)) {
        return ARCHIVE_FATAL;
    }
    self->position += size;
    *bytes = self->packed;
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

static bool has_gzip_at(const stream *self, uint64_t offset) {
    uint8_t head[sizeof gzip_magic];
    return self->size - offset >= sizeof head &&
           self->files->read(self->files->context, INPUT_FILE, offset, head, sizeof head) &&
           memcmp(head, gzip_magic, sizeof head) == 0;
}

static void start_gzip(stream *self, uint64_t offset) {
    isal_inflate_init(&self->gzip);
    self->gzip.crc_flag = ISAL_GZIP;
    self->position = offset;
}

/* Gzip files can be joined end to end. Anything else behind one is padding. */
static bool has_more_gzip(stream *self) {
    if (self->gzip.block_state != ISAL_BLOCK_FINISH) {
        return true;
    }
    uint64_t end = self->position - self->gzip.avail_in;
    if (!has_gzip_at(self, end)) {
        return false;
    }
    start_gzip(self, end);
    return true;
}

static bool inflate_some(stream *self) {
    struct inflate_state *gzip = &self->gzip;
    if (gzip->avail_in == 0) {
        const void *bytes = NULL;
        la_ssize_t size = read_packed(NULL, self, &bytes);
        gzip->next_in = self->packed;
        gzip->avail_in = size > 0 ? (uint32_t)size : 0;
    }
    bool is_starved = gzip->avail_in == 0;
    int result = isal_inflate(gzip);
    if (result != ISAL_DECOMP_OK) {
        return fault_set(&self->fault, RD_CORRUPT, "its gzip data %s",
                         result == ISAL_INCORRECT_CHECKSUM ? "fails its CRC" : "is damaged");
    }
    bool is_stalled = gzip->avail_out == STREAM_PIECE && gzip->block_state != ISAL_BLOCK_FINISH;
    return !(is_starved && is_stalled) ||
           fault_set(&self->fault, RD_TRUNCATED, "its gzip data is cut short");
}

static la_ssize_t read_gzip(stream *self) {
    while (has_more_gzip(self)) {
        self->gzip.next_out = self->plain;
        self->gzip.avail_out = STREAM_PIECE;
        if (!inflate_some(self)) {
            return ARCHIVE_FATAL;
        }
        if (self->gzip.avail_out < STREAM_PIECE) {
            return STREAM_PIECE - self->gzip.avail_out;
        }
    }
    return 0;
}

static la_ssize_t read_filtered(stream *self) {
    la_ssize_t size = archive_read_data(self->filter, self->plain, STREAM_PIECE);
    if (size < 0) {
        archive_fault(&self->fault, self->filter, "it cannot be unpacked");
    }
    return size;
}

/* Filters are listed one by one: some of the others start programs. */
static bool open_filter(stream *self) {
    struct archive_entry *only_entry = NULL;
    self->filter = archive_read_new();
    archive_read_support_filter_bzip2(self->filter);
    archive_read_support_filter_xz(self->filter);
    archive_read_support_filter_zstd(self->filter);
    archive_read_support_format_raw(self->filter);
    return archive_read_open(self->filter, self, NULL, read_packed, NULL) == ARCHIVE_OK &&
           archive_filter_count(self->filter) > 1 &&
           archive_read_next_header(self->filter, &only_entry) == ARCHIVE_OK;
}

void stream_open(stream *self, const job_files *files, uint64_t size) {
    self->files = files;
    self->size = size;
    self->position = 0;
    self->filter = NULL;
    self->fault = (rd_fault){0};
    if (has_gzip_at(self, 0)) {
        self->wrapped = WRAPPED_GZIP;
        start_gzip(self, 0);
    } else if (open_filter(self)) {
        self->wrapped = WRAPPED_OTHERWISE;
    } else {
        self->wrapped = WRAPPED_NOT;
        self->position = 0;
    }
}

void stream_close(stream *self) {
    archive_read_free(self->filter);
}

la_ssize_t stream_read(stream *self, const void **bytes) {
    if (self->wrapped == WRAPPED_NOT) {
        return read_packed(NULL, self, bytes);
    }
    *bytes = self->plain;
    if (self->fault.kind != RD_OK) {
        return ARCHIVE_FATAL;
    }
    return self->wrapped == WRAPPED_GZIP ? read_gzip(self) : read_filtered(self);
}

static la_ssize_t feed_reader(struct archive *reader, void *self, const void **bytes) {
    (void)reader;
    return stream_read(self, bytes);
}

bool stream_feed(stream *self, struct archive *reader) {
    if (self->wrapped == WRAPPED_NOT) {
        archive_read_set_seek_callback(reader, seek_packed);
    }
    return archive_read_open(reader, self, NULL, feed_reader, NULL) == ARCHIVE_OK;
}
