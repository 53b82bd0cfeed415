#include "protocol/writer.h"

#include <retrodec/bytes.h>
#include <stdio.h>

#include "base/string_copy.h"

record_writer writer_start(const job_port *port) {
    return (record_writer){.port = port, .data_header = SIZE_MAX};
}

static void flush(record_writer *writer, bool is_last) {
    const job_port *port = writer->port;
    writer->broken = writer->broken || !port->flush(port->context, writer->used, is_last);
    writer->used = 0;
    writer->data_header = SIZE_MAX;
}

void writer_flush(record_writer *writer) {
    flush(writer, false);
}

static void append(record_writer *writer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(writer->port->batch + writer->used, bytes, size);
        writer->used += size;
    }
}

void writer_record(record_writer *writer, record_type type, const void *head, size_t head_size,
                   const void *rest, size_t rest_size) {
    record_header header = {.type = type, .size = (uint32_t)(head_size + rest_size)};
    if (sizeof header + header.size > RECORD_BATCH_MAX - writer->used) {
        flush(writer, false);
    }
    writer->data_header = SIZE_MAX;
    append(writer, &header, sizeof header);
    append(writer, head, head_size);
    append(writer, rest, rest_size);
}

void writer_string(record_writer *writer, record_type type, const char *string) {
    writer_record(writer, type, string, strlen(string) + 1, NULL, 0);
}

void writer_fault(record_writer *writer, record_type type, const rd_fault *fault, bool halted) {
    fault_record record = {.kind = fault->kind, .halted = halted};
    if (fault->kind != RD_OK) {
        record.offset = fault->offset;
        snprintf(record.message, sizeof record.message, "%.*s", RD_TEXT_MAX - 1, fault->message);
    }
    writer_record(writer, type, &record, sizeof record, NULL, 0);
}

void writer_begin(record_writer *writer, const artifact_shape *shape, const char *name) {
    writer_record(writer, RECORD_BEGIN, shape, sizeof *shape, name, strlen(name) + 1);
    writer->artifact_size = 0;
}

void writer_member_note(record_writer *writer, uint64_t size, const char *format) {
    member_note note = {.size = rd_min(size, INT64_MAX)};
    string_copy(note.format, sizeof note.format, format != NULL ? format : "");
    writer_record(writer, RECORD_MEMBER, &note, sizeof note, NULL, 0);
}

static size_t data_start(const record_writer *writer) {
    return writer->data_header + sizeof(record_header);
}

/* Pieces that follow each other share a record, so that a small artifact is one write to disk. */
static size_t fill_batch(record_writer *writer, const uint8_t *bytes, size_t size) {
    if (writer->data_header == SIZE_MAX) {
        writer_record(writer, RECORD_DATA, NULL, 0, NULL, 0);
        writer->data_header = writer->used - sizeof(record_header);
        writer->data_offset = writer->artifact_size;
    }
    size_t taken = (size_t)rd_min(size, RECORD_BATCH_MAX - writer->used);
    writer_extend_data(writer, bytes, taken);
    return taken;
}

void writer_spread_data(record_writer *writer, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !writer->broken;) {
        done += fill_batch(writer, (const uint8_t *)bytes + done, size - done);
        if (done < size) {
            flush(writer, false);
        }
    }
}

void writer_patch(record_writer *writer, uint64_t offset, const void *bytes, size_t size) {
    bool is_in_batch = writer->data_header != SIZE_MAX && offset >= writer->data_offset;
    if (is_in_batch) {
        size_t place = data_start(writer) + (size_t)(offset - writer->data_offset);
        memcpy(writer->port->batch + place, bytes, size);
    } else {
        writer_record(writer, RECORD_PATCH, &offset, sizeof offset, bytes, size);
    }
}

void writer_end(record_writer *writer, bool keep) {
    writer_record(writer, keep ? RECORD_END : RECORD_ABANDON, NULL, 0, NULL, 0);
}

void writer_finish(record_writer *writer, const rd_fault *fault, bool halted) {
    writer_fault(writer, RECORD_OUTCOME, fault, halted);
    flush(writer, true);
}
