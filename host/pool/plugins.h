/* Plugin files, vetted and copied to sealed memory, so that what is loaded is what was vetted. */
#ifndef HOST_POOL_PLUGINS_H
#define HOST_POOL_PLUGINS_H

#include <retrodec/abi.h>

enum { PLUGINS_MAX = 128 };

typedef struct plugin_file {
    char *path;
    int copy;        /* -1 once it is refused */
    bool is_trusted; /* `copy` is then the file itself */
    size_t size;
    rd_fault refusal;
} plugin_file;

/* A zeroed list is empty. */
typedef struct plugin_list {
    size_t count;
    plugin_file files[PLUGINS_MAX];
} plugin_list;

/* Adds every *.so of a folder in the order of their names, or one file. The names that are left
 * out end with NULL, or are NULL. A plugin that is refused is listed with its reason; only a path
 * that cannot be read is a fault. */
bool plugins_add(plugin_list *plugins, const char *path, const char *const *left_out,
                 rd_fault *fault);

/* Adds a file as it is, if it can be opened. Only the first of a list may be such a one. */
bool plugins_add_trusted(plugin_list *plugins, const char *path);

void plugin_refuse(plugin_file *plugin, const char *reason);

void plugins_free(plugin_list *plugins);

#endif
