#include "pool/plugins.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "sandbox/elf.h"

enum { PLUGIN_MIB_MAX = 64 };

void plugin_refuse(plugin_file *plugin, const char *reason) {
    fault_set(&plugin->refusal, RD_UNSUPPORTED, "%s", reason);
    file_close(&plugin->copy);
}

/* -1 if the plugin is refused. */
static int open_plugin(plugin_file *plugin) {
    int file = file_open_to_read(AT_FDCWD, plugin->path);
    struct stat facts;
    if (file < 0 || fstat(file, &facts) != 0) {
        fault_from_errno(&plugin->refusal, "it cannot be read");
    } else if (!S_ISREG(facts.st_mode) || facts.st_size == 0 ||
               facts.st_size > PLUGIN_MIB_MAX << 20) {
        fault_set(&plugin->refusal, RD_UNSUPPORTED, "it is not a shared object of up to %d MiB",
                  PLUGIN_MIB_MAX);
    } else {
        plugin->size = (size_t)facts.st_size;
        return file;
    }
    file_close(&file);
    return -1;
}

static bool seal_copy(plugin_file *plugin, int file, rd_fault *fault) {
    const int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    plugin->copy = memfd_create(basename(plugin->path), MFD_CLOEXEC | MFD_ALLOW_SEALING);
    off_t done = 0;
    ssize_t count = plugin->copy >= 0 ? 1 : -1;
    while (count > 0 && (size_t)done < plugin->size) {
        count =
            TEMP_FAILURE_RETRY(sendfile(plugin->copy, file, &done, plugin->size - (size_t)done));
    }
    plugin->size = (size_t)done;
    return (count >= 0 && fcntl(plugin->copy, F_ADD_SEALS, seals) == 0) ||
           fault_from_errno(fault, "cannot copy %s to memory", plugin->path);
}

/* The sealed copy cannot shrink, so it is safe to map. */
static bool vet_copy(plugin_file *plugin) {
    void *bytes = mmap(NULL, plugin->size, PROT_READ, MAP_PRIVATE, plugin->copy, 0);
    if (bytes == MAP_FAILED) {
        return fault_from_errno(&plugin->refusal, "it cannot be read");
    }
    bool is_valid = elf_vet(bytes, plugin->size, &plugin->refusal);
    munmap(bytes, plugin->size);
    return is_valid;
}

/* Takes the path, which is NULL if memory ran out. */
static bool add_file(plugin_list *plugins, char *path, rd_fault *fault) {
    if (path == NULL) {
        return fault_out_of_memory(fault);
    }
    if (plugins->count == PLUGINS_MAX) {
        free(path);
        return fault_set(fault, RD_LIMIT, "there are more than %d plugins", PLUGINS_MAX);
    }
    plugin_file *plugin = &plugins->files[plugins->count++];
    *plugin = (plugin_file){.path = path, .copy = -1};
    int file = open_plugin(plugin);
    if (file < 0) {
        return true;
    }
    bool is_sealed = seal_copy(plugin, file, fault);
    file_close(&file);
    /* A sanitizer gives every plugin constructors and imports of its own. */
    if (is_sealed && !RETRODEC_SANITIZED && !vet_copy(plugin)) {
        file_close(&plugin->copy);
    }
    return is_sealed;
}

bool plugins_add_trusted(plugin_list *plugins, const char *path) {
    plugin_file plugin = {.path = strdup(path), .copy = -1, .is_trusted = true};
    if (plugin.path == NULL || (plugin.copy = open_plugin(&plugin)) < 0) {
        free(plugin.path);
        return false;
    }
    plugins->files[plugins->count++] = plugin;
    return true;
}

static int is_plugin_name(const struct dirent *entry) {
    return rd_name_matches(entry->d_name, "*.so");
}

static char *join(const char *folder, const char *name) {
    char *path = NULL;
    return asprintf(&path, "%s/%s", folder, name) >= 0 ? path : NULL;
}

static bool is_among(const char *name, const char *const *names) {
    while (names != NULL && *names != NULL && strcmp(*names, name) != 0) {
        names++;
    }
    return names != NULL && *names != NULL;
}

bool plugins_add(plugin_list *plugins, const char *path, const char *const *left_out,
                 rd_fault *fault) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_plugin_name, versionsort);
    if (count < 0 && errno != ENOTDIR) {
        return fault_from_errno(fault, "cannot read plugins from %s", path);
    }
    bool is_added = count >= 0 || add_file(plugins, strdup(path), fault);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        is_added =
            is_added && (is_among(name, left_out) || add_file(plugins, join(path, name), fault));
        free(entries[i]);
    }
    free(entries);
    return is_added;
}

void plugins_free(plugin_list *plugins) {
    for (size_t i = 0; i < plugins->count; i++) {
        free(plugins->files[i].path);
        file_close(&plugins->files[i].copy);
    }
    plugins->count = 0;
}
