/* ISO 9660, in plain and in raw CD images. */
#include "base/fault.h"
#include "unpack/libarchive_walk.h"
#include "unpack/readers.h"

bool unpack_iso(stream *in, entry_writer *out) {
    static stream view; /* too large for a stack */
    static disc medium;
    if (in->is_compressed || !disc_open(&medium, in)) {
        return false;
    }
    stream_open(&view, &medium.view, medium.size);
    walk files = {.in = &view, .out = out, .medium = &medium, .reader = archive_read_new()};
    archive_read_support_format_iso9660(files.reader);
    bool is_wanted = entries_announce(out);
    if (is_wanted && walk_begin(&files)) {
        walk_entries(&files);
    } else if (is_wanted) {
        fault_set(&out->fault, RD_CORRUPT, "it is a CD image whose folders are damaged or cut off");
    }
    out->fault.offset = rd_min(disc_place(&medium, out->fault.offset / SECTOR_DATA), in->size);
    archive_read_free(files.reader);
    stream_close(&view);
    return true;
}
