#include "unpack/unpack.h"

#include <locale.h>
#include <stdlib.h>
#include <time.h>

#include "base/charset.h"
#include "base/fault.h"
#include "unpack/readers.h"

bool unpack_prepare(rd_fault *fault) {
    static const char *const name_charsets[] = {"CP437", "UTF-16LE", "UTF-16BE"};
    setenv("TZ", "UTC0", 1);
    tzset();
    /* Under the C locale libarchive drops every name that is not ASCII. */
    bool is_ready =
        (setlocale(LC_CTYPE, "C.UTF-8") != NULL && mblen("", 1) == 0) ||
        fault_set(fault, RD_IO, "the archive reader needs glibc's locale C.UTF-8: install it");
    for (size_t i = 0; i < RD_COUNT(name_charsets); i++) {
        /* It is never closed, so that its module stays loaded. */
        is_ready = is_ready && charset_open(name_charsets[i], fault) != NULL;
    }
    return is_ready;
}

static bool try_other_readers(stream *in, entry_writer *out) {
    static archive_reader *const readers[] = {
        unpack_rar,        unpack_cab,       unpack_iso,        unpack_with_libarchive,
        unpack_7z_program, unpack_lone_file, unpack_unreadable,
    };
    for (size_t i = 0; i < RD_COUNT(readers); i++) {
        if (readers[i](in, out)) {
            return true;
        }
        stream_rewind(in);
    }
    return false;
}

bool starts_as_other_archive(const stream *in, uint64_t offset) {
    static stream start; /* these are too large for a stack */
    static uint8_t batch[RECORD_BATCH_MAX];
    job_request request = {.task = TASK_SNIFF_ARCHIVE, .size = rd_min(offset, in->size)};
    job_port nowhere = {.batch = batch}; /* which the one record cannot fill */
    entry_writer out = entries_start(&request, &nowhere);
    stream_open(&start, in->files, request.size);
    bool is_taken = request.size > 0 && try_other_readers(&start, &out);
    stream_close(&start);
    return is_taken;
}

void unpack_run(const job_request *request, const job_port *port) {
    static stream in; /* too large for a stack, and a worker does one job at a time */
    entry_writer out = entries_start(request, port);
    stream_open(&in, &port->files, request->size);
    if (!unpack_zip(&in, &out)) {
        try_other_readers(&in, &out);
    }
    /* After a wrong checksum there is no telling which entries are whole, so none is kept. */
    bool is_spoilt = in.fault.kind != RD_OK && in.fault.kind != RD_TRUNCATED;
    if (in.fault.kind != RD_OK) {
        out.fault = in.fault;
        out.fault.offset = in.position;
    }
    stream_close(&in);
    writer_finish(&out.records, &out.fault, is_spoilt);
}
