#include "unpack/entries.h"

#include <inttypes.h>
#include <string.h>

#include "base/fault.h"
#include "base/string_copy.h"

entry_writer entries_start(const job_request *request, const job_port *port) {
    return (entry_writer){.request = request, .records = writer_start(port)};
}

bool entries_announce(entry_writer *self) {
    writer_string(&self->records, RECORD_FORMAT, ARCHIVE_FORMAT);
    return self->request->task == TASK_UNPACK;
}

bool entries_want_more(const entry_writer *self) {
    uint32_t wanted = self->request->wanted;
    return !self->records.broken && self->fault.kind == RD_OK &&
           (wanted == 0 || self->count < wanted);
}

uint64_t entries_output_limit(const entry_writer *self) {
    return limit_value(&self->request->limits, LIMIT_OUTPUT, self->request->size);
}

static void begin_record(entry_writer *self, uint32_t kind, const char *name) {
    char fitting[ENTRY_NAME_MAX];
    string_copy(fitting, sizeof fitting, name != NULL ? name : "");
    writer_begin(&self->records, &(artifact_shape){.kind = kind}, fitting);
}

bool entry_is_wanted(entry_writer *self, const char *name) {
    if ((self->request->flags & REQUEST_NAMES_ONLY) != 0) {
        begin_record(self, KIND_ENTRY, name);
        writer_end(&self->records, true);
    }
    return request_wants_bytes(self->request, ++self->count);
}

bool entries_may_stay_in_place(const entry_writer *self) {
    return (self->request->flags & REQUEST_EXTENTS) != 0;
}

/* One that is past the limit by itself is left to fail alone. */
void entry_place(entry_writer *self, extent place) {
    self->is_in_place = entries_may_stay_in_place(self) && place.size > 0 &&
                        place.size <= entries_output_limit(self);
    if (self->is_in_place) {
        place.offset += self->origin;
        writer_record(&self->records, RECORD_EXTENT, &place, sizeof place, NULL, 0);
    }
}

bool entry_begin(entry_writer *self, const char *name, uint64_t stated_size) {
    bool is_stated = stated_size != ENTRY_SIZE_UNKNOWN;
    self->entry_fault = (rd_fault){0};
    self->stated_size = is_stated ? stated_size : 0;
    if (is_stated) {
        writer_member_note(&self->records, stated_size, NULL);
    }
    begin_record(self, KIND_ENTRY, name);
    uint64_t limit = entries_output_limit(self);
    return self->stated_size <= limit || limit_fault(&self->entry_fault, LIMIT_OUTPUT, limit);
}

bool entry_write(entry_writer *self, const void *bytes, size_t size) {
    if (self->is_in_place) {
        self->records.artifact_size += size;
    } else {
        writer_data(&self->records, bytes, size);
    }
    return !self->records.broken;
}

void entry_end(entry_writer *self) {
    uint64_t written = self->records.artifact_size;
    self->is_in_place = false;
    if (written < self->stated_size) {
        fault_set(&self->entry_fault, RD_TRUNCATED,
                  "it unpacks to %" PRIu64 " of its %" PRIu64 " bytes", written, self->stated_size);
    }
    if (self->entry_fault.kind == RD_OK) {
        writer_end(&self->records, true);
    } else {
        self->entry_fault.offset = written;
        writer_fault(&self->records, RECORD_ABANDON, &self->entry_fault, false);
    }
}

void entry_link(entry_writer *self, const char *name, const char *earlier_name) {
    begin_record(self, KIND_LINK, name);
    writer_data(&self->records, earlier_name, strnlen(earlier_name, ENTRY_NAME_MAX - 1));
    writer_end(&self->records, true);
}
