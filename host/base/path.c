#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <string.h>

#include "base/string_copy.h"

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

void path_number(char numbered[PATH_MAX], const char *path, uint32_t number) {
    enum { STEM_MAX = PATH_MAX - sizeof "~4294967295" };
    if (number == 0) {
        string_copy(numbered, PATH_MAX, path);
    } else {
        snprintf(numbered, PATH_MAX, "%.*s~%" PRIu32, STEM_MAX, path, number);
    }
}

bool path_stays_beneath(const char *path) {
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") == length) {
            return false;
        }
        part += length;
        if (*part == '\0') {
            return part - path < PATH_MAX;
        }
    }
}

bool path_names_program(const char *path) {
    return rd_name_matches(path, "*.exe") || rd_name_matches(path, "*.com");
}
