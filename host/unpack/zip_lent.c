/* bzip2, LZMA, xz, zstd and PPMd. libarchive is shown each entry as a zip of its own, so that no
 * failure of one can reach the next. */
#include "unpack/libarchive_fault.h"
#include "unpack/zip.h"

enum { FLAGS_AT = 6, METHOD_AT = 8, CRC_AT = 14, SIZES_AT = 18, EXTRA_SIZE_AT = 28 };
enum { ZIP64_ID = 1, ZIP64_BODY = 16, ZIP64_SIZE = 4 + ZIP64_BODY };

typedef struct lone_zip {
    uint8_t header[ZIP_LOCAL_SIZE + ZIP64_SIZE];
    bool is_header_read;
    rd_reader *packed;
} lone_zip;

static void store(uint8_t *field, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        field[i] = (uint8_t)(value >> 8 * i);
    }
}

static void make_header(uint8_t *header, const zip_entry *entry) {
    uint8_t *extra = header + ZIP_LOCAL_SIZE;
    store(header, rd_le32((const uint8_t *)ZIP_LOCAL), ZIP_SIGNATURE_SIZE);
    store(header + FLAGS_AT, entry->flags & ~(unsigned)ZIP_SIZES_FOLLOW, 2);
    store(header + METHOD_AT, entry->method, 2);
    store(header + CRC_AT, entry->crc, 4);
    store(header + SIZES_AT, UINT64_MAX, 8); /* both are in the extra field */
    store(header + EXTRA_SIZE_AT, ZIP64_SIZE, 2);
    store(extra, ZIP64_ID, 2);
    store(extra + 2, ZIP64_BODY, 2);
    store(extra + 4, entry->size, 8);
    store(extra + 12, entry->packed_size, 8);
}

static la_ssize_t feed(struct archive *reader, void *context, const void **bytes) {
    (void)reader;
    lone_zip *self = context;
    rd_span piece = self->is_header_read ? rd_chunk(self->packed, RD_BORROW_MAX)
                                         : (rd_span){self->header, sizeof self->header};
    self->is_header_read = true;
    *bytes = piece.data;
    return (la_ssize_t)piece.size;
}

static bool copy_data(struct archive *reader, const zip_entry *entry, const rd_reader *packed) {
    static uint8_t piece[STREAM_PIECE];
    la_ssize_t size = 1;
    for (uint64_t written = 0; size > 0 && written <= entry->size && rd_ok(packed);) {
        size = archive_read_data(reader, piece, sizeof piece);
        if (size > 0) {
            rd_write(packed->job, piece, (size_t)size);
            written += (uint64_t)size;
        }
    }
    return size >= 0;
}

/* The packed bytes are all there, so what libarchive takes for a cut is damage. */
static void explain(struct archive *reader, const rd_reader *packed) {
    rd_fault fault = {0};
    libarchive_fault(&fault, reader, "it cannot be unpacked");
    if (fault.kind == RD_TRUNCATED) {
        rd_fail(packed, RD_CORRUPT, "its packed data ends early");
    } else {
        rd_fail(packed, (rd_error)fault.kind, "%s", fault.message);
    }
}

void zip_lend_entry(const zip_entry *entry, rd_reader *packed) {
    lone_zip zip = {.packed = packed};
    make_header(zip.header, entry);
    struct archive *reader = archive_read_new();
    struct archive_entry *header = NULL;
    archive_read_support_format_zip_streamable(reader);
    if (archive_read_open(reader, &zip, NULL, feed, NULL) != ARCHIVE_OK ||
        archive_read_next_header(reader, &header) < ARCHIVE_WARN ||
        !copy_data(reader, entry, packed)) {
        explain(reader, packed);
    }
    archive_read_free(reader);
}
