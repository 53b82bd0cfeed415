#include "pool/bundle.h"

#include <sys/stat.h>

#include "base/path.h"

static const char *const bundled[] = {RETRODEC_OWN_PLUGINS, NULL};

static bool is_newer(const struct timespec *left, const struct timespec *right) {
    return left->tv_sec != right->tv_sec ? left->tv_sec > right->tv_sec
                                         : left->tv_nsec > right->tv_nsec;
}

static bool stands_in(const char *bundle, const char *folder) {
    struct stat whole;
    bool is_current = stat(bundle, &whole) == 0;
    for (const char *const *name = bundled; is_current && *name != NULL; name++) {
        char path[PATH_MAX];
        struct stat part;
        is_current = path_join(path, folder, *name) && stat(path, &part) == 0 &&
                     !is_newer(&part.st_mtim, &whole.st_mtim);
    }
    return is_current;
}

bool bundle_add_installed(plugin_list *plugins, const char *helper_folder, rd_fault *fault) {
    char bundle[PATH_MAX];
    char folder[PATH_MAX];
    path_join(bundle, helper_folder, "decoders.so");
    path_join(folder, helper_folder, "plugins");
    bool is_bundled = stands_in(bundle, folder) && plugins_add_trusted(plugins, bundle);
    return plugins_add(plugins, folder, is_bundled ? bundled : NULL, fault);
}
