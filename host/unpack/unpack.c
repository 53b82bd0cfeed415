#include "unpack/unpack.h"

#include <archive_entry.h>
#include <iconv.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/fault.h"
#include "protocol/writer.h"
#include "unpack/stream.h"

typedef struct unpacking {
    const job_request *request;
    record_writer out;
    stream in;
    rd_fault fault;
    uint32_t entry_count;
    uint8_t piece[STREAM_PIECE];
} unpacking;

bool unpack_prepare(rd_fault *fault) {
    static const char *const name_charsets[] = {"CP437", "UTF-16LE", "UTF-16BE"};
    setenv("TZ", "UTC0", 1);
    tzset();
    /* Under the C locale libarchive drops every name that is not ASCII. */
    bool is_ready = setlocale(LC_CTYPE, "C.UTF-8") != NULL && mblen("", 1) == 0;
    for (size_t i = 0; i < RD_COUNT(name_charsets); i++) {
        /* It is never closed, so that its module stays loaded. */
        is_ready = is_ready && (intptr_t)iconv_open("UTF-8", name_charsets[i]) != -1;
    }
    return is_ready || fault_from_errno(fault, "the archive reader cannot load its character sets");
}

static bool mentions(const char *message, const char *const *words) {
    while (*words != NULL && strcasestr(message, *words) == NULL) {
        words++;
    }
    return *words != NULL;
}

/* libarchive gives most failures one error number, so only its words tell them apart. */
static bool archive_fault(rd_fault *fault, struct archive *reader, const char *what) {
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

static void begin_entry(unpacking *self, uint32_t kind, const char *name) {
    char fitting[ENTRY_NAME_MAX];
    snprintf(fitting, sizeof fitting, "%s", name != NULL ? name : "");
    writer_begin(&self->out, &(artifact_shape){.kind = kind}, fitting);
}

/* Counts an entry. One whose bytes are not wanted is at most named. */
static bool wants_bytes(unpacking *self, const char *name) {
    if ((self->request->flags & REQUEST_NAMES_ONLY) != 0) {
        begin_entry(self, KIND_ENTRY, name);
        writer_end(&self->out, true);
    }
    return request_wants_bytes(self->request, ++self->entry_count);
}

static bool wants_more(const unpacking *self) {
    return !self->out.broken &&
           (self->request->wanted == 0 || self->entry_count < self->request->wanted);
}

static void end_entry(unpacking *self, rd_fault *fault) {
    if (fault->kind == RD_OK) {
        writer_end(&self->out, true);
    } else {
        fault->offset = self->out.artifact_size;
        writer_fault(&self->out, RECORD_ABANDON, fault, false);
    }
}

static uint64_t output_limit(const unpacking *self) {
    return limit_value(&self->request->limits, LIMIT_OUTPUT, self->request->size);
}

static bool can_unpack(const unpacking *self, struct archive_entry *header, rd_fault *fault) {
    const char *target = archive_entry_symlink(header);
    if (target != NULL) {
        return fault_set(fault, RD_UNSUPPORTED, "it is only a symbolic link to %.120s", target);
    }
    if (archive_entry_filetype(header) != AE_IFREG) {
        return fault_set(fault, RD_UNSUPPORTED, "it is not a regular file");
    }
    if (archive_entry_is_data_encrypted(header)) {
        return fault_set(fault, RD_UNSUPPORTED, "it is encrypted with a password");
    }
    return (uint64_t)archive_entry_size(header) <= output_limit(self) ||
           limit_fault(fault, LIMIT_OUTPUT, output_limit(self));
}

/* Even a warning fails the entry: that is how libarchive reports a wrong CRC. False if the archive
 * cannot be read any further. */
static bool copy_data(unpacking *self, struct archive *reader, rd_fault *fault) {
    la_ssize_t size = 0;
    while (!self->out.broken && (size = archive_read_data(reader, self->piece, STREAM_PIECE)) > 0) {
        writer_data(&self->out, self->piece, (size_t)size);
    }
    if (size < 0) {
        *fault = self->in.fault;
        archive_fault(fault, reader, "it cannot be unpacked");
    }
    return size != ARCHIVE_FATAL;
}

static void copy_entry(unpacking *self, struct archive *reader, struct archive_entry *header) {
    rd_fault fault = {0};
    uint64_t promised = (uint64_t)archive_entry_size(header);
    writer_member_note(&self->out, promised, NULL);
    begin_entry(self, KIND_ENTRY, archive_entry_pathname(header));
    if (can_unpack(self, header, &fault) && !copy_data(self, reader, &fault)) {
        self->fault = fault;
    }
    if (self->out.artifact_size < promised) {
        fault_set(&fault, RD_TRUNCATED, "it unpacks to %" PRIu64 " of its %" PRIu64 " bytes",
                  self->out.artifact_size, promised);
    }
    end_entry(self, &fault);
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

static void copy_link(unpacking *self, struct archive_entry *header) {
    const char *target = archive_entry_hardlink(header);
    begin_entry(self, KIND_LINK, archive_entry_pathname(header));
    writer_data(&self->out, target, strnlen(target, ENTRY_NAME_MAX - 1));
    writer_end(&self->out, true);
}

static void copy_entries(unpacking *self, struct archive *reader, struct archive_entry *header) {
    int result = ARCHIVE_OK;
    while (is_header(result) && self->fault.kind == RD_OK && wants_more(self)) {
        bool is_wanted = !is_folder(header) && wants_bytes(self, archive_entry_pathname(header));
        if (is_wanted && is_hard_link(header)) {
            copy_link(self, header);
        } else if (is_wanted) {
            copy_entry(self, reader, header);
        }
        result = self->fault.kind == RD_OK ? archive_read_next_header(reader, &header) : result;
    }
    if (!is_header(result) && result != ARCHIVE_EOF) {
        archive_fault(&self->fault, reader, "the rest of the archive cannot be read");
    }
    self->fault.offset = (uint64_t)archive_filter_bytes(reader, -1);
}

/* A compressed tar's checksum comes after its last entry. */
static void read_to_checksum(unpacking *self) {
    const void *bytes = NULL;
    uint64_t skipped = 0;
    for (la_ssize_t size = 1; size > 0 && self->in.is_compressed && !self->out.broken;) {
        size = stream_read(&self->in, &bytes);
        skipped += size > 0 ? (uint64_t)size : 0;
        if (skipped > output_limit(self)) {
            limit_fault(&self->in.fault, LIMIT_OUTPUT, output_limit(self));
        }
    }
}

/* Says that the file is an archive, and whether its entries are wanted too. */
static bool announce(unpacking *self) {
    writer_string(&self->out, RECORD_FORMAT, ARCHIVE_FORMAT);
    return self->request->task == TASK_UNPACK;
}

static void rewind_input(unpacking *self) {
    stream_close(&self->in);
    stream_open(&self->in, self->in.files, self->in.size);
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
static bool starts_earlier(const unpacking *self, const opened *zip) {
    static stream front; /* too large for a stack */
    stream_open(&front, self->in.files, self->in.size);
    opened other = open_archive(&front, archive_read_support_format_zip_streamable);
    archive_read_free(other.reader);
    stream_close(&front);
    return other.first_place < zip->first_place;
}

static opened open_outermost(unpacking *self) {
    opened found = open_archive(&self->in, archive_read_support_format_zip);
    if (archive_format(found.reader) != ARCHIVE_FORMAT_ZIP || !starts_earlier(self, &found)) {
        return found;
    }
    archive_read_free(found.reader);
    rewind_input(self);
    return open_archive(&self->in, archive_read_support_format_zip_streamable);
}

/* A file is an archive only if it yields an entry, or hides its entries behind a password. */
static bool unpack_archive(unpacking *self) {
    opened found = open_outermost(self);
    if (found.is_locked) {
        announce(self);
        fault_set(&self->fault, RD_UNSUPPORTED, "it is encrypted with a password");
    } else if (found.first != NULL && announce(self)) {
        copy_entries(self, found.reader, found.first);
        read_to_checksum(self);
    }
    archive_read_free(found.reader);
    return found.first != NULL || found.is_locked;
}

/* One compressed file, which is named as the input is, without the suffix. */
static void unpack_lone_file(unpacking *self) {
    static const char *const suffixes[] = {".gz", ".bz2", ".xz", ".zst"};
    char name[FILE_NAME_MAX];
    snprintf(name, sizeof name, "%s", self->request->name);
    char *suffix = strrchr(name, '.');
    for (size_t i = 0; i < RD_COUNT(suffixes) && suffix != NULL; i++) {
        *suffix = strcasecmp(suffix, suffixes[i]) == 0 ? '\0' : *suffix;
    }
    if (!wants_bytes(self, name)) {
        return;
    }
    begin_entry(self, KIND_ENTRY, name);
    const void *bytes = NULL;
    for (la_ssize_t size = 0; !self->out.broken && (size = stream_read(&self->in, &bytes)) > 0;) {
        writer_data(&self->out, bytes, (size_t)size);
    }
    rd_fault fault = self->in.fault;
    end_entry(self, &fault);
}

void unpack_run(const job_request *request, const job_port *port) {
    static unpacking job; /* too large for a stack, and a worker does one job at a time */
    unpacking *self = &job;
    self->request = request;
    self->out = writer_start(port);
    self->fault = (rd_fault){0};
    self->entry_count = 0;
    stream_open(&self->in, &port->files, request->size);
    if (!unpack_archive(self) && self->in.is_compressed && announce(self)) {
        rewind_input(self);
        unpack_lone_file(self);
    }
    /* After a wrong checksum there is no telling which entries are sound, so none is kept. */
    bool is_spoilt = self->in.fault.kind != RD_OK && self->in.fault.kind != RD_TRUNCATED;
    if (self->in.fault.kind != RD_OK) {
        self->fault = self->in.fault;
        self->fault.offset = self->in.position;
    }
    stream_close(&self->in);
    writer_finish(&self->out, &self->fault, is_spoilt);
}
