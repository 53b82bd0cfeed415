/* The formats that libarchive reads. */
#include <archive_entry.h>

#include "base/fault.h"
#include "unpack/libarchive_fault.h"
#include "unpack/readers.h"

static bool mentions(const char *message, const char *const *words) {
    while (*words != NULL && strcasestr(message, *words) == NULL) {
        words++;
    }
    return *words != NULL;
}

/* libarchive gives most failures one error number, so only its words tell them apart. */
bool libarchive_fault(rd_fault *fault, struct archive *reader, const char *what) {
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
        message = "the archive is cut short, or goes on in another volume";
    } else if (mentions(message, unsupported)) {
        kind = RD_UNSUPPORTED;
    } else if (mentions(message, too_large)) {
        kind = RD_LIMIT;
    }
    return fault_set(fault, kind, "%s: %.*s", what, (int)strcspn(message, "\n"), message);
}

typedef int zip_support(struct archive *reader);

/* Formats are listed one by one: the others take text files and runs of zeros for archives. Only a
 * tar is read through compression; any other archive is unpacked first, so that it can be sought.
 */
static struct archive *new_reader(const stream *in, zip_support *support_zip) {
    struct archive *reader = archive_read_new();
    archive_read_support_format_tar(reader);
    if (!in->is_compressed) {
        support_zip(reader);
        archive_read_support_format_7zip(reader);
        archive_read_support_format_lha(reader);
        archive_read_support_format_rar(reader);
        archive_read_support_format_rar5(reader);
        archive_read_support_format_cab(reader);
        archive_read_support_format_iso9660(reader);
        /* Names of the other formats come as they are stored, to be judged like names on disk. */
        archive_read_set_options(reader, "lha:hdrcharset=CP437,cab:hdrcharset=CP437");
    }
    return reader;
}

static bool can_unpack(struct archive_entry *header, rd_fault *fault) {
    const char *target = archive_entry_symlink(header);
    if (target != NULL) {
        return fault_set(fault, RD_UNSUPPORTED, "it is only a symbolic link to %.120s", target);
    }
    if (archive_entry_filetype(header) != AE_IFREG) {
        return fault_set(fault, RD_UNSUPPORTED, "it is not a regular file");
    }
    return !archive_entry_is_data_encrypted(header) ||
           fault_set(fault, RD_UNSUPPORTED, "it is encrypted with a password");
}

/* Even a warning fails the entry: that is how libarchive reports a wrong CRC. */
static void copy_data(const stream *in, struct archive *reader, entry_writer *out) {
    static uint8_t piece[STREAM_PIECE];
    la_ssize_t size = archive_read_data(reader, piece, sizeof piece);
    while (size > 0 && entry_write(out, piece, (size_t)size)) {
        size = archive_read_data(reader, piece, sizeof piece);
    }
    if (size < 0) {
        out->entry_fault = in->fault;
        libarchive_fault(&out->entry_fault, reader, "it cannot be unpacked");
    }
    if (size == ARCHIVE_FATAL) {
        out->fault = out->entry_fault;
    }
}

static bool is_header(int result) {
    return result == ARCHIVE_OK || result == ARCHIVE_WARN;
}

/* libarchive overlooks a closing backslash in a name that is not UTF-8. */
static bool is_folder(struct archive_entry *header) {
    const char *name = archive_entry_pathname(header);
    const char *backslash = name != NULL ? strrchr(name, '\\') : NULL;
    return archive_entry_filetype(header) == AE_IFDIR ||
           (backslash != NULL && backslash[1] == '\0' && archive_entry_size(header) == 0);
}

/* Its bytes have come already, under another name. */
static bool is_hard_link(struct archive_entry *header) {
    return archive_entry_hardlink(header) != NULL && archive_entry_size(header) == 0;
}

static void copy_entry(const stream *in, struct archive *reader, struct archive_entry *header,
                       entry_writer *out) {
    const char *name = archive_entry_pathname(header);
    if (is_folder(header) || !entry_is_wanted(out, name)) {
        return;
    }
    if (is_hard_link(header)) {
        entry_link(out, name, archive_entry_hardlink(header));
        return;
    }
    if (entry_begin(out, name, (uint64_t)archive_entry_size(header)) &&
        can_unpack(header, &out->entry_fault)) {
        copy_data(in, reader, out);
    }
    entry_end(out);
}

static void copy_entries(const stream *in, struct archive *reader, struct archive_entry *header,
                         entry_writer *out) {
    int result = ARCHIVE_OK;
    while (is_header(result) && entries_want_more(out)) {
        copy_entry(in, reader, header, out);
        result = out->fault.kind == RD_OK ? archive_read_next_header(reader, &header) : result;
    }
    if (!is_header(result) && result != ARCHIVE_EOF) {
        libarchive_fault(&out->fault, reader, "the rest of the archive cannot be read");
    }
    out->fault.offset = (uint64_t)archive_filter_bytes(reader, -1);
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
    int64_t first_place;         /* in the input */
    bool is_locked;              /* a password hides its entries */
} opened;

static opened open_archive(stream *in, zip_support *support_zip) {
    opened found = {.reader = new_reader(in, support_zip), .first_place = INT64_MAX};
    struct archive_entry *header = NULL;
    if (!stream_feed(in, found.reader)) {
        return found;
    }
    if (is_header(archive_read_next_header(found.reader, &header))) {
        found.first = header;
        found.first_place = archive_filter_bytes(found.reader, -1);
    } else {
        found.is_locked = archive_read_has_encrypted_entries(found.reader) > 0;
    }
    return found;
}

/* A zip is known by a directory near the end of the file. That may be damaged, or belong to a zip
 * that is merely stored there, in a RAR, an LHA or a cut zip. Then reading from the front finds an
 * earlier entry. */
static bool starts_earlier(const stream *in, const opened *zip) {
    static stream front; /* too large for a stack */
    stream_open(&front, in->files, in->size);
    opened other = open_archive(&front, archive_read_support_format_zip_streamable);
    archive_read_free(other.reader);
    stream_close(&front);
    return other.first_place < zip->first_place;
}

static opened open_outermost(stream *in) {
    opened found = open_archive(in, archive_read_support_format_zip);
    if (archive_format(found.reader) != ARCHIVE_FORMAT_ZIP || !starts_earlier(in, &found)) {
        return found;
    }
    archive_read_free(found.reader);
    stream_rewind(in);
    return open_archive(in, archive_read_support_format_zip_streamable);
}

/* A file is an archive only if it yields an entry, or hides its entries behind a password. */
bool unpack_with_libarchive(stream *in, entry_writer *out) {
    opened found = open_outermost(in);
    if (found.is_locked) {
        entries_announce(out);
        fault_set(&out->fault, RD_UNSUPPORTED, "it is encrypted with a password");
    } else if (found.first != NULL && entries_announce(out)) {
        copy_entries(in, found.reader, found.first, out);
        read_to_checksum(in, out);
    }
    archive_read_free(found.reader);
    return found.first != NULL || found.is_locked;
}
