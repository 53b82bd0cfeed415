/* One compressed file, which is named as the input is, without the suffix. */

#include "base/string_copy.h"
#include "unpack/readers.h"

static void drop_suffix(char *name) {
    static const char *const suffixes[] = {".gz", ".bz2", ".xz", ".zst"};
    char *suffix = strrchr(name, '.');
    for (size_t i = 0; i < RD_COUNT(suffixes) && suffix != NULL; i++) {
        *suffix = strcasecmp(suffix, suffixes[i]) == 0 ? '\0' : *suffix;
    }
}

static void copy_stream(stream *in, entry_writer *out, const char *name) {
    entry_begin(out, name, ENTRY_SIZE_UNKNOWN);
    const void *bytes = NULL;
    la_ssize_t size = stream_read(in, &bytes);
    while (size > 0 && entry_write(out, bytes, (size_t)size)) {
        size = stream_read(in, &bytes);
    }
    out->entry_fault = in->fault;
    entry_end(out);
}

bool unpack_lone_file(stream *in, entry_writer *out) {
    if (!in->is_compressed) {
        return false;
    }
    char name[FILE_NAME_MAX];
    string_copy(name, sizeof name, out->request->name);
    drop_suffix(name);
    if (entries_announce(out) && entry_is_wanted(out, name)) {
        copy_stream(in, out, name);
    }
    return true;
}
