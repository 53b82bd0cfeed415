#include "pool/helpers.h"

#include <dlfcn.h>
#include <libgen.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"

/* The path of the shared library that this code is in, or else of the program. */
static bool find_own_file(char path[PATH_MAX]) {
    static const char anchor;
    Dl_info symbol;
    struct link_map *object = NULL;
    bool is_in_library = dladdr1(&anchor, &symbol, (void **)&object, RTLD_DL_LINKMAP) != 0 &&
                         object->l_name[0] != '\0';
    return realpath(is_in_library ? object->l_name : "/proc/self/exe", path) != NULL;
}

static bool try_folder(char folder[PATH_MAX], const char *base, const char *relative) {
    char program[PATH_MAX];
    snprintf(folder, PATH_MAX, "%s%s", base, relative);
    snprintf(program, sizeof program, "%s/" DECODER_PROGRAM, folder);
    return access(program, X_OK) == 0;
}

bool helpers_find(char folder[PATH_MAX], rd_fault *fault) {
    /* From PREFIX/bin or PREFIX/lib, and from PREFIX/lib/x86_64-linux-gnu. */
    static const char *const places[] = {"/../" RETRODEC_HELPER_DIR, "/../../" RETRODEC_HELPER_DIR};
    char own_file[PATH_MAX];
    const char *own_folder = find_own_file(own_file) ? dirname(own_file) : NULL;
    for (size_t i = 0; own_folder != NULL && i < RD_COUNT(places); i++) {
        if (try_folder(folder, own_folder, places[i])) {
            return true;
        }
    }
    return try_folder(folder, RETRODEC_INSTALL_PREFIX, "/" RETRODEC_HELPER_DIR) ||
           fault_set(fault, RD_IO,
                     "cannot find " RETRODEC_HELPER_DIR "/" DECODER_PROGRAM
                     " beside this program or in %s (is /proc mounted?)",
                     RETRODEC_INSTALL_PREFIX);
}
