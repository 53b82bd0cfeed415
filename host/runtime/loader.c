#include "runtime/loader.h"

#include <dlfcn.h>

#include "base/fault.h"

void *plugin_load(registry *plugins, int file, rd_fault *fault) {
    void *handle = dlopen(rd_print("/proc/self/fd/%d", file).chars, RTLD_NOW | RTLD_LOCAL);
    if (handle == NULL) {
        fault_set(fault, RD_UNSUPPORTED, "it cannot be loaded: %s", dlerror());
        return NULL;
    }
    const rd_plugin *plugin = dlsym(handle, RD_ENTRY_NAME);
    if (plugin == NULL) {
        fault_set(fault, RD_UNSUPPORTED, "it does not export " RD_ENTRY_NAME);
    } else if (registry_add(plugins, plugin, fault)) {
        return handle;
    }
    dlclose(handle);
    return NULL;
}
