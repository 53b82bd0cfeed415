#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool path_join(char path[PATH_MAX], const char *folder, const char *name) {
    size_t length = strlen(folder);
    const char *slash = length == 0 || folder[length - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

void path_folder(char folder[PATH_MAX], const char *path) {
    int length = (int)(path_name(path) - path);
    bool is_root = length == 1;
    snprintf(folder, PATH_MAX, "%.*s", length > 0 && !is_root ? length - 1 : length, path);
}

void path_tidy(char *path) {
    char *start = path + (path[0] == '/');
    char *end = start;
    for (const char *part = start; *part != '\0'; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        bool is_kept = length > 1 || (length == 1 && part[0] != '.');
        if (is_kept && end > start) {
            *end++ = '/';
        }
        if (is_kept) {
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
}
