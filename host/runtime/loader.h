/* Loads a plugin into this process. */
#ifndef HOST_RUNTIME_LOADER_H
#define HOST_RUNTIME_LOADER_H

#include "runtime/registry.h"

/* Gives the handle for dlclose, or NULL. The loader knows the plugin by its descriptor's number, so
 * that must stay open until then. */
void *plugin_load(registry *plugins, int file, rd_fault *fault);

#endif
