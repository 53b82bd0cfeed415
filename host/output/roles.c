#include "output/roles.h"

#include <retrodec/bytes.h>
#include <stdio.h>
#include <string.h>

#include "base/path.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has_suffix(const char *artifact, const char *suffix) {
    const char *dot = strrchr(artifact, '.');
    return dot != NULL && strcmp(dot, suffix) == 0;
}

/* Whether `names` has this one with another suffix in place of its own. */
static bool has_twin(const json_t *names, const char *artifact, const char *suffix) {
    char twin[PATH_MAX];
    int stem = (int)(strrchr(artifact, '.') - artifact);
    snprintf(twin, sizeof twin, "%.*s%s", stem, artifact, suffix);
    return json_object_get(names, twin) != NULL;
}

static bool is_sheet(const char *artifact) {
    static const char *const starts[] = {"tile", "font",   "sprite",   "mask", "sets/",
                                         "chr/", "banks/", "regions/", "lz77/"};
    for (size_t i = 0; i < RD_COUNT(starts); i++) {
        if (starts_with(artifact, starts[i]) || starts_with(path_name(artifact), starts[i])) {
            return true;
        }
    }
    return false;
}

static role role_of_png(const char *artifact, const json_t *line, const json_t *siblings) {
    const json_t *animations = json_object_get(line, "animations");
    char folder[PATH_MAX];
    path_folder(folder, artifact);
    if (json_object_get(animations, folder) != NULL) {
        return ROLE_FRAME;
    }
    if (has_twin(animations, artifact, "")) {
        return ROLE_DATA; /* the same frames in one file */
    }
    if (strcmp(artifact, "palette.png") == 0 || strcmp(folder, "palettes") == 0) {
        return ROLE_PALETTE;
    }
    bool is_among_levels = strcmp(folder, "levels") == 0 || strcmp(folder, "boards") == 0;
    bool is_map = has_twin(siblings, artifact, ".tmj") || strcmp(artifact, "overview.png") == 0 ||
                  (is_among_levels && !is_sheet(artifact));
    return is_map ? ROLE_MAP : ROLE_PICTURE;
}

json_t *role_siblings(const json_t *line) {
    const json_t *artifacts = json_object_get(line, "artifacts");
    json_t *siblings = json_object();
    for (size_t i = 0; i < json_array_size(artifacts) && siblings != NULL; i++) {
        const char *name = json_string_value(json_array_get(artifacts, i));
        if (name != NULL && json_object_set_new(siblings, name, json_true()) != 0) {
            json_decref(siblings);
            return NULL;
        }
    }
    return siblings;
}

role role_of(const char *artifact, const json_t *line, const json_t *siblings) {
    static const struct {
        const char *suffix;
        role role;
    } plain[] = {{".wav", ROLE_SOUND},   {".ogg", ROLE_SONG}, {".pal", ROLE_PALETTE},
                 {".gpl", ROLE_PALETTE}, {".txt", ROLE_TEXT}, {".json", ROLE_FACTS}};
    if (has_suffix(artifact, ".png")) {
        return role_of_png(artifact, line, siblings);
    }
    /* A map or a song counts once, in the form that a browser can present. */
    if (has_suffix(artifact, ".tmj")) {
        bool is_drawn = has_twin(siblings, artifact, ".png") ||
                        json_object_get(siblings, "overview.png") != NULL;
        return is_drawn ? ROLE_DATA : ROLE_MAP;
    }
    if (has_suffix(artifact, ".mid")) {
        return has_twin(siblings, artifact, ".ogg") ? ROLE_DATA : ROLE_UNRENDERED_SONG;
    }
    for (size_t i = 0; i < RD_COUNT(plain); i++) {
        if (has_suffix(artifact, plain[i].suffix)) {
            return plain[i].role;
        }
    }
    return ROLE_DATA;
}

bool role_is_screen(const char *artifact, uint32_t width, uint32_t height) {
    enum { LEAST_WIDTH = 240, LEAST_HEIGHT = 144 };
    return width >= LEAST_WIDTH && height >= LEAST_HEIGHT && height <= width &&
           width / 2 <= height && !is_sheet(artifact);
}
