/* Zip. libarchive lends no packed bytes, so it could not be taught PKZIP 1.x's methods, and one
 * damaged entry makes it give up on the rest. */
#include "unpack/zip.h"

#include "unpack/causes.h"
#include "unpack/readers.h"

/* The start of a zip that is, or was going to be, the first of several volumes. */
#define SPLIT_MARK ZIP_DESCRIPTOR
#define UNSPLIT_MARK "PK00"

/* A bomb lets many entries share their bytes. An offset at which no header lies is only damage,
 * and is not held against the entry into which it points. */
static bool overlaps(const rd_reader *file, const zip_directory *directory, size_t index,
                     uint64_t end) {
    const zip_entry *entries = directory->entries;
    if (index > 0 && entries[index - 1].offset == entries[index].offset) {
        return true;
    }
    for (size_t i = index + 1; i < directory->count && entries[i].offset < end; i++) {
        if (entries[i].offset > entries[index].offset &&
            zip_has(file, entries[i].offset, ZIP_LOCAL)) {
            return true;
        }
    }
    return false;
}

static void unpack_entry(input_job *job, const zip_directory *directory, size_t index) {
    const zip_entry *entry = &directory->entries[index];
    const char *name = (const char *)directory->names.data + entry->name;
    if (entry->type == ZIP_FOLDER || !entry_is_wanted(job->out, name)) {
        return;
    }
    rd_fault fault = {0};
    rd_reader in = rd_input(&job->job);
    in.fault = &fault;
    if (entry->offset == ZIP_ELSEWHERE) {
        rd_fail(&in, RD_UNSUPPORTED, CAUSE_SPLIT);
    }
    rd_seek(&in, rd_min(entry->offset, rd_size(&in)));
    zip_skip_local(&in);
    rd_reader packed = zip_take_packed(&in, entry);
    if (rd_ok(&in) && overlaps(&in, directory, index, rd_tell(&in))) {
        rd_fail(&in, RD_CORRUPT, "it overlaps another entry");
    }
    zip_write_entry(job, entry, name, &packed);
}

static bool unpack_by_directory(input_job *job, const zip_directory *directory) {
    if (entries_announce(job->out)) {
        for (size_t i = 0; i < directory->count && entries_want_more(job->out) && !job->job.halted;
             i++) {
            unpack_entry(job, directory, i);
        }
    }
    return true;
}

/* Where the header lies with which the file starts, or UINT64_MAX. */
static uint64_t find_front(const rd_reader *file) {
    uint8_t head[2 * ZIP_SIGNATURE_SIZE] = {0};
    rd_reader in = *file;
    rd_bytes(&in, head, (size_t)rd_min(sizeof head, rd_size(file)));
    bool is_marked = memcmp(head, SPLIT_MARK, ZIP_SIGNATURE_SIZE) == 0 ||
                     memcmp(head, UNSPLIT_MARK, ZIP_SIGNATURE_SIZE) == 0;
    size_t start = is_marked ? ZIP_SIGNATURE_SIZE : 0;
    return memcmp(head + start, ZIP_LOCAL, ZIP_SIGNATURE_SIZE) == 0 ? start : UINT64_MAX;
}

/* A directory near the end of the file may belong to a zip that is merely stored there, in a RAR,
 * a tar or a cut zip. So whatever starts first is the archive. */
static bool unpack_outermost(input_job *job, const rd_reader *file, zip_directory *directory) {
    uint64_t front = find_front(file);
    bool has_directory = zip_directory_read(file, directory);
    if (front != UINT64_MAX) {
        return directory->is_whole && directory->start <= front
                   ? unpack_by_directory(job, directory)
                   : zip_unpack_from_front(job, front);
    }
    if (!has_directory || starts_as_other_archive(job->in, directory->start)) {
        return false;
    }
    return directory->is_whole ? unpack_by_directory(job, directory)
                               : zip_unpack_from_front(job, directory->start);
}

bool unpack_zip(stream *in, entry_writer *out) {
    static input_job job; /* too large for a stack */
    if (in->is_compressed) {
        return false;
    }
    rd_reader file = input_job_open(&job, in, out);
    zip_directory directory;
    bool is_zip = unpack_outermost(&job, &file, &directory);
    zip_directory_free(&directory);
    if (job.halt.kind != RD_OK) {
        out->fault = job.halt;
    }
    return is_zip;
}
