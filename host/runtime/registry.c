#include "runtime/registry.h"

#include <stdlib.h>

#include "base/fault.h"
#include "base/string_copy.h"
#include "protocol/names.h"
#include "protocol/request.h"
#include "runtime/options.h"

void copy_sized_struct(void *target, size_t target_size, const void *source) {
    uint32_t source_size = 0;
    memcpy(&source_size, source, sizeof source_size);
    memset(target, 0, target_size);
    memcpy(target, source, (size_t)rd_min(source_size, target_size));
}

static int compare_ids(const void *left, const void *right) {
    return strcmp(((const rd_format *)left)->id, ((const rd_format *)right)->id);
}

const rd_format *registry_find(const registry *plugins, const char *id) {
    return bsearch(&(rd_format){.id = id}, plugins->formats, plugins->format_count,
                   sizeof(rd_format), compare_ids);
}

/* The formats of a plugin wait behind the registry's own, until all have proved valid. */
typedef struct admission {
    registry *plugins;
    size_t end; /* of those that wait */
} admission;

static bool check_ids(const admission *self, rd_fault *fault) {
    rd_format *waiting = self->plugins->formats + self->plugins->format_count;
    size_t count = self->end - self->plugins->format_count;
    qsort(waiting, count, sizeof *waiting, compare_ids);
    for (size_t i = 0; i < count; i++) {
        const char *id = waiting[i].id;
        if ((i > 0 && strcmp(waiting[i - 1].id, id) == 0) ||
            registry_find(self->plugins, id) != NULL || strcmp(id, ARCHIVE_FORMAT) == 0) {
            return fault_set(fault, RD_UNSUPPORTED, "the format id %s is taken", id);
        }
    }
    return true;
}

static void admit(const admission *self) {
    registry *plugins = self->plugins;
    if (plugins->format_count > 0) {
        qsort(plugins->formats, self->end, sizeof(rd_format), compare_ids);
    }
    plugins->format_count = self->end;
    for (size_t i = 0; i < self->end; i++) {
        string_copy(plugins->ids[i], RD_ID_MAX, plugins->formats[i].id);
    }
}

static bool add_format(admission *self, const rd_format *declared, rd_fault *fault) {
    rd_format format;
    copy_sized_struct(&format, sizeof format, declared);
    if (format.id == NULL || !is_format_id(format.id)) {
        return fault_set(fault, RD_UNSUPPORTED,
                         "a format's id is not made of lower-case letters, digits and dashes");
    }
    if (format.decode == NULL || !options_are_valid(&format)) {
        return fault_set(fault, RD_UNSUPPORTED, "the format %s has %s", format.id,
                         format.decode == NULL ? "no decoder" : "an invalid option");
    }
    if (self->end == FORMATS_MAX) {
        return fault_set(fault, RD_LIMIT, "there are more than %d formats", FORMATS_MAX);
    }
    self->plugins->formats[self->end++] = format;
    return true;
}

static bool add_carver(registry *plugins, const rd_carver *declared, rd_fault *fault) {
    rd_carver carver;
    copy_sized_struct(&carver, sizeof carver, declared);
    if (carver.signature == NULL || carver.signature_size < SIGNATURE_MIN ||
        carver.signature_size > SIGNATURE_MAX || carver.signature_at > UINT16_MAX ||
        carver.measure == NULL || carver.extension == NULL || !is_format_id(carver.extension)) {
        return fault_set(fault, RD_UNSUPPORTED, "a carving rule is invalid");
    }
    if (plugins->carver_count == CARVERS_MAX) {
        return fault_set(fault, RD_LIMIT, "there are more than %d carving rules", CARVERS_MAX);
    }
    plugins->carvers[plugins->carver_count++] = carver;
    return true;
}

static bool add_formats(admission *self, const rd_format *const *formats, rd_fault *fault) {
    for (size_t i = 0; formats != NULL && formats[i] != NULL; i++) {
        if (!add_format(self, formats[i], fault)) {
            return false;
        }
    }
    return true;
}

const rd_format *const *registry_song_formats(const registry *plugins, const rd_plugin *plugin) {
    bool has_any = RD_HAS_FIELD(rd_plugin, plugin, song_formats);
    return plugins->has_players && has_any ? plugin->song_formats : NULL;
}

static bool add_all(admission *self, const rd_plugin *plugin, rd_fault *fault) {
    registry *plugins = self->plugins;
    if (!add_formats(self, plugin->formats, fault) ||
        !add_formats(self, registry_song_formats(plugins, plugin), fault)) {
        return false;
    }
    for (size_t i = 0; plugin->carvers != NULL && plugin->carvers[i] != NULL; i++) {
        if (!add_carver(plugins, plugin->carvers[i], fault)) {
            return false;
        }
    }
    return true;
}

bool registry_add(registry *plugins, const rd_plugin *plugin, rd_fault *fault) {
    const size_t version_1_size = offsetof(rd_plugin, carvers) + sizeof plugin->carvers;
    if (plugin->abi_version != RD_ABI_VERSION || plugin->struct_size < version_1_size) {
        return fault_set(fault, RD_UNSUPPORTED, "it is built for plugin ABI %u, not %d",
                         plugin->abi_version, RD_ABI_VERSION);
    }
    admission waiting = {plugins, plugins->format_count};
    size_t carver_count = plugins->carver_count;
    if (!add_all(&waiting, plugin, fault) || !check_ids(&waiting, fault)) {
        plugins->carver_count = carver_count;
        return false;
    }
    admit(&waiting);
    return true;
}
