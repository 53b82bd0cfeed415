#include "output/manifest.h"

#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "output/draft.h"
#include "output/lock.h"

rd_text manifest_name(uint32_t shard) {
    return shard == 0 ? rd_print(MANIFEST_NAME) : rd_print("manifest-%u.jsonl", shard);
}

bool manifest_create(manifest *self, int root, const char *name, uint32_t shard, rd_fault *fault) {
    draft lines;
    bool is_made = draft_begin(&lines, root, name, shard) && draft_publish(&lines);
    *self = (manifest){.file = lines.file};
    return is_made || fault_from_errno(fault, "cannot write %s in the output folder", name);
}

bool manifest_add_text(manifest *self, const buffer *line, rd_fault *fault) {
    if (!file_write_at(self->file, self->size, line->data, line->size)) {
        fault_from_errno(fault, "cannot write the manifest");
        TEMP_FAILURE_RETRY(ftruncate(self->file, (off_t)self->size));
        return false;
    }
    self->size += line->size;
    return true;
}

bool manifest_add(manifest *self, const json_t *line, rd_fault *fault) {
    buffer text = {0};
    bool is_added = json_line_append(&text, line) ? manifest_add_text(self, &text, fault)
                                                  : fault_out_of_memory(fault);
    buffer_free(&text);
    return is_added;
}

bool manifest_close(manifest *self, rd_fault *fault) {
    return close(self->file) == 0 || fault_from_errno(fault, "cannot write the manifest");
}

bool manifest_reserves(const char *name) {
    return fnmatch(MANIFESTS_PATTERN, name, FNM_CASEFOLD) == 0 ||
           fnmatch(GALLERY_NAME, name, FNM_CASEFOLD) == 0 ||
           fnmatch(LOCK_NAME, name, FNM_CASEFOLD) == 0 ||
           fnmatch(DRAFT_PATTERN, name, FNM_CASEFOLD) == 0;
}
