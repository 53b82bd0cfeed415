/* The formats and carving rules of the loaded plugins. */
#ifndef HOST_RUNTIME_REGISTRY_H
#define HOST_RUNTIME_REGISTRY_H

#include <retrodec/abi.h>

enum { FORMATS_MAX = 512, CARVERS_MAX = 64, SIGNATURE_MIN = 3, SIGNATURE_MAX = 32 };

/* A zeroed registry is empty. Once filled it is only read, so threads can share it. */
typedef struct registry {
    bool has_players; /* set first, if its jobs can reach any: song formats are then added */
    size_t format_count, carver_count;
    rd_format formats[FORMATS_MAX];   /* sorted by id */
    char ids[FORMATS_MAX][RD_ID_MAX]; /* theirs, at one size, to be copied before every probe */
    rd_carver carvers[CARVERS_MAX];
} registry;

/* Adds all of a plugin, or nothing if any of its descriptors is invalid. It calls no plugin code.
 */
bool registry_add(registry *plugins, const rd_plugin *plugin, rd_fault *fault);

/* Those of a plugin that this registry takes, ended by NULL; or NULL. */
const rd_format *const *registry_song_formats(const registry *plugins, const rd_plugin *plugin);

const rd_format *registry_find(const registry *plugins, const char *id);

/* Copies a struct that starts with its own size, which may be that of an older or a newer ABI. */
void copy_sized_struct(void *target, size_t target_size, const void *source);

#endif
