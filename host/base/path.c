#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool path_join(char path[PATH_MAX], const char *folder, const char *name) {
    size_t length = strlen(folder);
    const char *slash = length == 0 || folder[length - 1] == '/' ? "" : "/";
    if (length + strlen(slash) + strlen(name) >= PATH_MAX) {
        snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name);
        errno = ENAMETOOLONG;
        return false;
    }
    stpcpy(stpcpy(stpcpy(path, folder), slash), name);
    return true;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

void path_folder(char folder[PATH_MAX], const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    length -= length > 1; /* only the root keeps its slash */
    length = length < PATH_MAX ? length : PATH_MAX - 1;
    memcpy(folder, path, length);
    folder[length] = '\0';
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
