/* The bytes behind the end of a known file, which `ok` must not hide. */
#include <retrodec/reader.h>

#include "runtime/context.h"

void host_extent(rd_job *job, uint64_t end) {
    job_context *context = context_of(job);
    if (context->mode != SINK_CLOSED) {
        context->extent = rd_max(context->extent, rd_min(end, job->input->size));
    }
}

/* What DOS, modem transfers, disk images and erased chips fill with. */
static bool is_padding(uint8_t byte) {
    return byte == 0x00 || byte == 0x1A || byte == 0xFF;
}

static bool is_all_padding(rd_reader in) {
    while (rd_more(&in)) {
        rd_span chunk = rd_window(&in, 1);
        for (size_t i = 0; i < chunk.size; i++) {
            if (!is_padding(chunk.data[i])) {
                return false;
            }
        }
        rd_skip(&in, chunk.size);
    }
    return true;
}

void unread_add(job_context *context, byte_range *unread, uint64_t start, uint64_t end) {
    rd_reader file = rd_input(&context->job);
    if (start < end && !is_all_padding(rd_slice(&file, start, end - start))) {
        unread->offset = unread->size == 0 ? start : unread->offset;
        unread->size += end - start;
    }
}

void unread_report(job_context *context, byte_range unread) {
    if (unread.size > 0) {
        writer_record(&context->out, RECORD_UNREAD, &unread, sizeof unread, NULL, 0);
    }
}
