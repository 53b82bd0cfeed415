#include "pool/plugins.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "sandbox/elf.h"

enum { PLUGIN_SIZE_MAX = 64 << 20 };

void plugin_refuse(plugin_file *plugin, const char *reason) {
    fault_set(&plugin->refusal, RD_UNSUPPORTED, "%s", reason);
    file_close(&plugin->copy);
}

static bool read_plugin(plugin_file *plugin, buffer *bytes) {
    int file = open(plugin->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    bytes->size = 0;
    bool is_read = file >= 0 && file_read_rest(file, bytes, PLUGIN_SIZE_MAX);
    file_close(&file);
    return is_read || fault_from_errno(&plugin->refusal, "it cannot be read");
}

static bool seal_copy(plugin_file *plugin, const buffer *bytes, rd_fault *fault) {
    const int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    plugin->size = bytes->size;
    plugin->copy = memfd_create(basename(plugin->path), MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return (plugin->copy >= 0 && file_write_at(plugin->copy, 0, bytes->data, bytes->size) &&
            fcntl(plugin->copy, F_ADD_SEALS, seals) == 0) ||
           fault_from_errno(fault, "cannot copy %s to memory", plugin->path);
}

/* Takes the path, which is NULL if memory ran out. */
static bool add_file(plugin_list *plugins, char *path, buffer *scratch, rd_fault *fault) {
    if (path == NULL) {
        return fault_out_of_memory(fault);
    }
    if (plugins->count == PLUGINS_MAX) {
        free(path);
        return fault_set(fault, RD_LIMIT, "there are more than %d plugins", PLUGINS_MAX);
    }
    plugin_file *plugin = &plugins->files[plugins->count++];
    *plugin = (plugin_file){.path = path, .copy = -1};
    /* A sanitizer gives every plugin constructors and imports of its own. */
    bool is_sound = read_plugin(plugin, scratch) &&
                    (RETRODEC_SANITIZED || elf_vet(scratch->data, scratch->size, &plugin->refusal));
    return !is_sound || seal_copy(plugin, scratch, fault);
}

static int is_plugin_name(const struct dirent *entry) {
    return rd_name_matches(entry->d_name, "*.so");
}

static char *join(const char *folder, const char *name) {
    char *path = NULL;
    return asprintf(&path, "%s/%s", folder, name) >= 0 ? path : NULL;
}

bool plugins_add(plugin_list *plugins, const char *path, rd_fault *fault) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_plugin_name, versionsort);
    if (count < 0 && errno != ENOTDIR) {
        return fault_from_errno(fault, "cannot read plugins from %s", path);
    }
    buffer scratch = {0};
    bool is_added = count >= 0 || add_file(plugins, strdup(path), &scratch, fault);
    for (int i = 0; i < count; i++) {
        is_added = is_added && add_file(plugins, join(path, entries[i]->d_name), &scratch, fault);
        free(entries[i]);
    }
    free(entries);
    buffer_free(&scratch);
    return is_added;
}

void plugins_free(plugin_list *plugins) {
    for (size_t i = 0; i < plugins->count; i++) {
        free(plugins->files[i].path);
        file_close(&plugins->files[i].copy);
    }
    plugins->count = 0;
}
