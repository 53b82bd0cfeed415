#include "cli/leftovers.h"

#include <ctype.h>

#include "base/path.h"
#include "output/json.h"

enum { EXTENSION_MAX = 8 };

#define NO_EXTENSION "(none)"

/* Programs' overlays, libraries and drivers. */
static const char *const code_extensions[] = {".ovl", ".ovr", ".dll", ".sys", ".386", ".vxd",
                                              ".drv", ".adv", ".add", ".bgi", ".dig", ".mdi"};

rd_text leftover_extension(const json_t *line) {
    const char *dot = strrchr(path_name(json_text(line, "path")), '.');
    bool has_one = dot != NULL && dot[1] != '\0' && strlen(dot) <= EXTENSION_MAX;
    rd_text extension = rd_print("%s", has_one ? dot : NO_EXTENSION);
    for (char *letter = extension.chars; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return extension;
}

leftover_kind leftover_kind_of(const json_t *line) {
    if (json_count(line, "size") == 0) {
        return LEFTOVER_EMPTY;
    }
    if (path_names_program(json_text(line, "path"))) {
        return LEFTOVER_PROGRAM;
    }
    rd_text extension = leftover_extension(line);
    for (size_t i = 0; i < RD_COUNT(code_extensions); i++) {
        if (strcmp(extension.chars, code_extensions[i]) == 0) {
            return LEFTOVER_PROGRAM;
        }
    }
    return LEFTOVER_DATA;
}
