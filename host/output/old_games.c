#include "output/old_games.h"

#include <string.h>

#include "base/path.h"
#include "output/json.h"

/* The first two parts of a path, by their ends. Both are the same if it has only one. */
typedef struct path_top {
    const char *path;
    size_t input_end, child_end;
} path_top;

static path_top top_of(const json_t *line) {
    path_top top = {.path = json_text(line, "path")};
    top.input_end = top.child_end = strcspn(top.path, "/");
    if (top.path[top.input_end] != '\0') {
        top.child_end += 1 + strcspn(top.path + top.input_end + 1, "/");
    }
    return top;
}

static bool names_game(const json_t *line) {
    return json_is_string(json_object_get(line, "game"));
}

static json_t *find_input(json_t *inputs, path_top top) {
    if (json_object_getn(inputs, top.path, top.input_end) == NULL) {
        json_object_setn_new(inputs, top.path, top.input_end,
                             json_pack("{s{} s{}}", "children", "loose"));
    }
    return json_object_getn(inputs, top.path, top.input_end);
}

/* What has files beneath it may be a game, unless its own line shows it to be a loose file. */
bool old_games_note(json_t *inputs, const json_t *line) {
    path_top top = top_of(line);
    if (names_game(line) || top.child_end == top.input_end) {
        return true;
    }
    json_t *input = find_input(inputs, top);
    bool is_loose =
        top.path[top.child_end] == '\0' && strcmp(json_text(line, "format"), "archive") != 0;
    if (is_loose && path_names_program(top.path)) {
        json_object_set_new(input, "has_program", json_true());
    }
    json_t *loose = json_object_get(input, "loose");
    if (is_loose) {
        json_object_setn_new(loose, top.path, top.child_end, json_null());
    }
    json_t *children = json_object_get(input, "children");
    return json_object_setn_new(children, top.path, top.child_end, json_null()) == 0;
}

static bool is_shelf(const json_t *input) {
    return input != NULL && json_object_get(input, "has_program") == NULL &&
           2 * json_object_size(json_object_get(input, "loose")) <=
               json_object_size(json_object_get(input, "children"));
}

bool old_games_add(const json_t *inputs, json_t *line) {
    if (names_game(line)) {
        return true;
    }
    path_top top = top_of(line);
    const json_t *input = json_object_getn(inputs, top.path, top.input_end);
    const json_t *loose = json_object_get(input, "loose");
    bool is_own_game = is_shelf(input) && json_object_getn(loose, top.path, top.child_end) == NULL;
    size_t length = is_own_game ? top.child_end : top.input_end;
    return json_object_set_new(line, "game", json_stringn(top.path, length)) == 0;
}
