#include "unpack/seven_zip.h"

#include <isa-l/crc.h>

#include "unpack/cursor.h"
#include "unpack/readers.h"

enum { AT_CRC = 8, AT_LIST_OFFSET = 12, AT_LIST_SIZE = 20, AT_LIST_CRC = 28 };

static bool is_head(const uint8_t *bytes) {
    return memcmp(bytes, SEVEN_ZIP_SIGNATURE, strlen(SEVEN_ZIP_SIGNATURE)) == 0 &&
           crc32_gzip_refl(0, bytes + AT_LIST_OFFSET, SEVEN_ZIP_HEAD_SIZE - AT_LIST_OFFSET) ==
               rd_le32(bytes + AT_CRC);
}

seven_zip_state seven_zip_examine(const stream *in, const uint8_t head[SEVEN_ZIP_HEAD_SIZE]) {
    enum { PLAIN_LIST = 1 };
    static cursor from;
    uint64_t offset = rd_le64(head + AT_LIST_OFFSET);
    uint64_t size = rd_le64(head + AT_LIST_SIZE);
    uint64_t room = in->size - SEVEN_ZIP_HEAD_SIZE;
    if (!is_head(head)) {
        return SEVEN_ZIP_BAD_HEAD;
    }
    if (offset > room || size > room - offset) {
        return SEVEN_ZIP_NO_LIST;
    }
    uint8_t kind = 0;
    cursor_start(&from, in);
    cursor_read_at(&from, SEVEN_ZIP_HEAD_SIZE + offset, &kind, 1);
    return kind == PLAIN_LIST && cursor_has_crc(&from, SEVEN_ZIP_HEAD_SIZE + offset, size,
                                                rd_le32(head + AT_LIST_CRC))
               ? SEVEN_ZIP_WHOLE_LIST
               : SEVEN_ZIP_DOUBTFUL_LIST;
}

/* What follows a program. */
typedef struct payload {
    const stream *file;
    uint64_t start;
} payload;

static bool read_payload(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)file;
    const payload *self = context;
    return stream_read_at(self->file, self->start + offset, target, size);
}

/* libarchive looks for a self-extractor's archive only behind programs of certain sizes. */
bool unpack_7z_program(stream *in, entry_writer *out) {
    static cursor from; /* these are too large for a stack */
    static stream archive;
    cursor_start(&from, in);
    if (!cursor_find_archive(&from, '7', is_head) || from.position == 0) {
        return false;
    }
    payload rest = {in, from.position};
    const job_files files = {&rest, read_payload, open_no_companion};
    stream_open(&archive, &files, in->size - rest.start);
    out->origin = rest.start;
    bool is_taken = unpack_with_libarchive(&archive, out);
    if (!is_taken) {
        stream_rewind(&archive);
        is_taken = unpack_unreadable(&archive, out);
    }
    out->origin = 0;
    out->fault.offset += is_taken ? rest.start : 0;
    stream_close(&archive);
    return is_taken;
}
