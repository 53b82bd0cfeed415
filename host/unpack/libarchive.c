/* The formats that libarchive reads. */
#include "base/fault.h"
#include "unpack/causes.h"
#include "unpack/libarchive_walk.h"
#include "unpack/readers.h"

/* Formats are listed one by one: the others take text files and runs of zeros for archives. Only a
 * tar is read through compression; any other archive is unpacked first, so that it can be sought.
 */
static struct archive *new_reader(const stream *in) {
    struct archive *reader = archive_read_new();
    archive_read_support_format_tar(reader);
    if (!in->is_compressed) {
        archive_read_support_format_7zip(reader);
        archive_read_support_format_lha(reader);
        archive_read_support_format_rar5(reader);
        /* Names of the other formats come as they are stored, to be judged like names on disk. */
        archive_read_set_options(reader, "lha:hdrcharset=CP437");
    }
    return reader;
}

/* A compressed tar's checksum comes after its last entry. */
static void read_to_checksum(stream *in, const entry_writer *out) {
    const void *bytes = NULL;
    uint64_t skipped = 0;
    for (la_ssize_t size = 1; size > 0 && in->is_compressed && !out->records.broken;) {
        size = stream_read(in, &bytes);
        skipped += size > 0 ? (uint64_t)size : 0;
        if (skipped > entries_output_limit(out)) {
            limit_fault(&in->fault, LIMIT_OUTPUT, entries_output_limit(out));
        }
    }
}

typedef struct opened {
    struct archive *reader;
    struct archive_entry *first; /* NULL if it yields no entry */
    bool is_locked;              /* a password hides its entries */
} opened;

static opened open_archive(stream *in) {
    opened found = {.reader = new_reader(in)};
    walk start = {.in = in, .reader = found.reader};
    if (walk_begin(&start)) {
        found.first = start.header;
    } else if (archive_format(found.reader) != 0) { /* or else the question crashes it */
        found.is_locked = archive_read_has_encrypted_entries(found.reader) > 0;
    }
    return found;
}

/* A file is an archive only if it yields an entry, or hides its entries behind a password. */
bool unpack_with_libarchive(stream *in, entry_writer *out) {
    opened found = open_archive(in);
    if (found.is_locked) {
        entries_announce(out);
        fault_set(&out->fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    } else if (found.first != NULL && entries_announce(out)) {
        walk entries = {.in = in, .out = out, .reader = found.reader, .header = found.first};
        walk_entries(&entries);
        found.reader = entries.reader;
        read_to_checksum(in, out);
    }
    archive_read_free(found.reader);
    return found.first != NULL || found.is_locked;
}
