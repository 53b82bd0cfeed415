#include "runtime/registry.h"

#include <stdlib.h>

#include "base/fault.h"
#include "protocol/names.h"
#include "protocol/request.h"
#include "runtime/options.h"

void copy_sized_struct(void *target, size_t target_size, const void *source) {
    uint32_t source_size = 0;
    memcpy(&source_size, source, sizeof source_size);
    memset(target, 0, target_size);
    memcpy(target, source, (size_t)rd_min(source_size, target_size));
}

const rd_format *registry_find(const registry *plugins, const char *id) {
    for (size_t i = 0; i < plugins->format_count; i++) {
        if (strcmp(plugins->formats[i].id, id) == 0) {
            return &plugins->formats[i];
        }
    }
    return NULL;
}

static bool add_format(registry *plugins, const rd_format *declared, rd_fault *fault) {
    rd_format format;
    copy_sized_struct(&format, sizeof format, declared);
    if (format.id == NULL || !is_format_id(format.id)) {
        return fault_set(fault, RD_UNSUPPORTED,
                         "a format's id is not made of lower-case letters, digits and dashes");
    }
    if (registry_find(plugins, format.id) != NULL || strcmp(format.id, ARCHIVE_FORMAT) == 0) {
        return fault_set(fault, RD_UNSUPPORTED, "the format id %s is taken", format.id);
    }
    if (format.decode == NULL || !options_are_valid(&format)) {
        return fault_set(fault, RD_UNSUPPORTED, "the format %s has %s", format.id,
                         format.decode == NULL ? "no decoder" : "an invalid option");
    }
    if (plugins->format_count == FORMATS_MAX) {
        return fault_set(fault, RD_LIMIT, "there are more than %d formats", FORMATS_MAX);
    }
    plugins->formats[plugins->format_count++] = format;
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

static bool add_formats(registry *plugins, const rd_format *const *formats, rd_fault *fault) {
    for (size_t i = 0; formats != NULL && formats[i] != NULL; i++) {
        if (!add_format(plugins, formats[i], fault)) {
            return false;
        }
    }
    return true;
}

const rd_format *const *registry_song_formats(const registry *plugins, const rd_plugin *plugin) {
    bool has_any = RD_HAS_FIELD(rd_plugin, plugin, song_formats);
    return plugins->has_players && has_any ? plugin->song_formats : NULL;
}

static bool add_all(registry *plugins, const rd_plugin *plugin, rd_fault *fault) {
    if (!add_formats(plugins, plugin->formats, fault) ||
        !add_formats(plugins, registry_song_formats(plugins, plugin), fault)) {
        return false;
    }
    for (size_t i = 0; plugin->carvers != NULL && plugin->carvers[i] != NULL; i++) {
        if (!add_carver(plugins, plugin->carvers[i], fault)) {
            return false;
        }
    }
    return true;
}

static int compare_ids(const void *left, const void *right) {
    return strcmp(((const rd_format *)left)->id, ((const rd_format *)right)->id);
}

bool registry_add(registry *plugins, const rd_plugin *plugin, rd_fault *fault) {
    const size_t version_1_size = offsetof(rd_plugin, carvers) + sizeof plugin->carvers;
    if (plugin->abi_version != RD_ABI_VERSION || plugin->struct_size < version_1_size) {
        return fault_set(fault, RD_UNSUPPORTED, "it is built for plugin ABI %u, not %d",
                         plugin->abi_version, RD_ABI_VERSION);
    }
    size_t format_count = plugins->format_count;
    size_t carver_count = plugins->carver_count;
    if (!add_all(plugins, plugin, fault)) {
        plugins->format_count = format_count;
        plugins->carver_count = carver_count;
        return false;
    }
    qsort(plugins->formats, plugins->format_count, sizeof(rd_format), compare_ids);
    for (size_t i = 0; i < plugins->format_count; i++) {
        strncpy(plugins->ids[i], plugins->formats[i].id, RD_ID_MAX - 1);
    }
    return true;
}
