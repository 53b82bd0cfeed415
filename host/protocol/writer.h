/* Writes a job's records into a batch, and hands the batch over whenever it is full. */
#ifndef HOST_PROTOCOL_WRITER_H
#define HOST_PROTOCOL_WRITER_H

#include <string.h>

#include "protocol/port.h"
#include "protocol/records.h"

typedef struct record_writer {
    const job_port *port;
    size_t used;
    size_t data_header;     /* where the last record starts if it is RECORD_DATA, else SIZE_MAX */
    uint64_t data_offset;   /* the place of that record's bytes in the artifact */
    uint64_t artifact_size; /* of the open artifact */
    uint64_t total;         /* bytes of all artifacts */
    bool broken;            /* a batch was refused; everything since has been dropped */
} record_writer;

record_writer writer_start(const job_port *port);

/* A record whose body is these two parts. */
void writer_record(record_writer *writer, record_type type, const void *head, size_t head_size,
                   const void *rest, size_t rest_size);
void writer_string(record_writer *writer, record_type type, const char *string);
void writer_fault(record_writer *writer, record_type type, const rd_fault *fault, bool halted);

void writer_begin(record_writer *writer, const artifact_shape *shape, const char *name);
/* Goes before the beginning of an entry or a member. The format may be NULL. */
void writer_member_note(record_writer *writer, uint64_t size, const char *format);
void writer_patch(record_writer *writer, uint64_t offset, const void *bytes, size_t size);
void writer_end(record_writer *writer, bool keep);

/* For writer_data: it begins records and batches as needed. */
void writer_spread_data(record_writer *writer, const void *bytes, size_t size);

/* For writer_data: the last record is RECORD_DATA, and the batch has room. */
static inline void writer_extend_data(record_writer *writer, const void *bytes, size_t size) {
    uint8_t *batch = writer->port->batch;
    size_t start = writer->data_header;
    size_t end = writer->used;
    record_header header = {RECORD_DATA, (uint32_t)(end + size - start - sizeof header)};
    writer->used += size;
    writer->artifact_size += size;
    memcpy(batch + start, &header, sizeof header);
    memcpy(batch + end, bytes, size);
}

/* Inline, since maps and facts come a few bytes at a time. */
static inline void writer_data(record_writer *writer, const void *bytes, size_t size) {
    writer->total += size;
    if (writer->data_header != SIZE_MAX && size > 0 && size <= RECORD_BATCH_MAX - writer->used) {
        writer_extend_data(writer, bytes, size);
    } else {
        writer_spread_data(writer, bytes, size);
    }
}

/* Hands over the batch before it is full. */
void writer_flush(record_writer *writer);

/* Writes the outcome and hands over the last batch. */
void writer_finish(record_writer *writer, const rd_fault *fault, bool halted);

#endif
