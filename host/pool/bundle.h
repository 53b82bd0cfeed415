/* Our own plugins. Each file takes a tenth of a millisecond or more to load, so they are also
 * linked into one, which stands in for them as long as none has been removed or replaced. It is a
 * part of the worker programs beside it, and like them is neither copied nor vetted. */
#ifndef HOST_POOL_BUNDLE_H
#define HOST_POOL_BUNDLE_H

#include "pool/plugins.h"

/* Adds all that is installed in the helpers' folder. */
bool bundle_add_installed(plugin_list *plugins, const char *helper_folder, rd_fault *fault);

#endif
