#include "engine/selection.h"

#include <fnmatch.h>
#include <retrodec/text.h>
#include <string.h>

#include "base/fault.h"
#include "base/path.h"

typedef enum user_kind { PICTURE, SOUND, MUSIC, MAP, TEXT, FACTS, DATA, KIND_COUNT } user_kind;

static const char *const kind_names[KIND_COUNT] = {"picture", "sound", "music", "map",
                                                   "text",    "facts", "data"};

bool selection_exclude(selection *self, const char *pattern, rd_fault *fault) {
    char tidy[PATH_MAX];
    bool fits = path_join(tidy, "", pattern);
    path_tidy(tidy);
    if (!fits || tidy[0] == '\0') {
        return fault_set(fault, RD_BAD_OPTION, "--exclude needs a pattern such as '*.txt'");
    }
    return buffer_append_string(&self->excluded, tidy) || fault_out_of_memory(fault);
}

static bool add_kind(selection *self, const char *word, size_t length) {
    for (user_kind kind = 0; kind < KIND_COUNT; kind++) {
        if (strlen(kind_names[kind]) == length && memcmp(kind_names[kind], word, length) == 0) {
            self->kinds |= 1U << kind;
            return true;
        }
    }
    return false;
}

bool selection_add_kinds(selection *self, const char *list, rd_fault *fault) {
    for (const char *word = list;; word++) {
        word += strspn(word, " ");
        size_t length = strcspn(word, ", ");
        if (!add_kind(self, word, length)) {
            return fault_set(fault, RD_BAD_OPTION,
                             "--kind takes picture, sound, music, map, text, facts and data, not "
                             "\"%.*s\"",
                             (int)length, word);
        }
        word += length;
        if (*word == '\0') {
            return true;
        }
    }
}

static bool matches(const selection *self, const char *path, int flags) {
    for (const char *pattern = NULL;
         (pattern = buffer_next_string(&self->excluded, pattern)) != NULL;) {
        if (fnmatch(pattern, path, FNM_PATHNAME | FNM_CASEFOLD | flags) == 0) {
            return true;
        }
    }
    return false;
}

bool selection_excludes(const selection *self, const char *folder, const char *name) {
    char path[PATH_MAX];
    if (self->excluded.size == 0 || !path_join(path, folder, name)) {
        return false;
    }
    const char *part = path;
    while (!matches(self, part, FNM_LEADING_DIR)) {
        part = strchr(part, '/');
        if (part == NULL) {
            return false;
        }
        part++;
    }
    return true;
}

bool selection_excludes_source(const selection *self, const char *folder, const char *name) {
    char path[PATH_MAX];
    return self->excluded.size > 0 && path_join(path, folder, name) && matches(self, path, 0);
}

/* To a plugin, songs and texts are data like any other. Their names tell them apart. */
static user_kind kind_of_data(const char *artifact) {
    if (rd_name_matches(artifact, "*.mid") || rd_name_matches(artifact, "*.ogg")) {
        return MUSIC;
    }
    return rd_name_matches(artifact, "*.txt") ? TEXT : DATA;
}

static user_kind kind_of(rd_kind kind, const char *artifact) {
    switch (kind) {
    case RD_PICTURE:
        return PICTURE;
    case RD_SOUND:
        return SOUND;
    case RD_MAP:
        return MAP;
    case RD_FACTS:
        return FACTS;
    case RD_DATA:
        return kind_of_data(artifact);
    default:
        return DATA;
    }
}

bool selection_wants(const selection *self, rd_kind kind, const char *artifact) {
    return self->kinds == 0 || (self->kinds & 1U << kind_of(kind, artifact)) != 0;
}

void selection_free(selection *self) {
    buffer_free(&self->excluded);
}
