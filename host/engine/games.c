#include "engine/games.h"

#include <retrodec/bytes.h>

#include "base/path.h"
#include "base/string_copy.h"
#include "engine/shelf.h"

/* Where the names of what lies in a folder start, given the length of its path. */
static size_t after(size_t folder_length) {
    return folder_length + (folder_length > 0);
}

static size_t name_start(const item *self) {
    return (size_t)(path_name(self->path) - self->path);
}

/* Counts the parts of the item's path, from a place in it, against the levels above the games. */
static game_place descend(const item *self, size_t start, game_place above) {
    if (above.levels == 0) {
        above.is_inside = true;
        return above;
    }
    const char *end = strchrnul(self->path + start, '/');
    for (above.levels--; *end != '\0' && above.levels > 0; above.levels--) {
        end = strchrnul(end + 1, '/');
    }
    above.is_inside = *end != '\0';
    size_t folder_length = name_start(self) - (name_start(self) > 0);
    above.length = above.is_inside ? (size_t)(end - self->path) : folder_length;
    return above;
}

static void place_root(item *self, const examiner *tools) {
    neighbourhood *home = self->roots_home;
    size_t start = name_start(self);
    game_place above = {.levels = tools->settings->games_at + 1, .length = start - (start > 0)};
    if (self->file->is_spread && home != NULL) {
        above.levels = neighbourhood_levels(home, tools);
        above.on_disk = above.levels == 0 ? &home->below : NULL;
    }
    self->game = descend(self, start, above);
    self->game.length = self->file->is_named ? strlen(self->path) : self->game.length;
    self->place =
        (standpoint){.name = path_name(self->file->name), .path = self->path, .start = start};
    if (home != NULL) {
        self->place.home = &home->beside;
        self->place.around = above.on_disk != NULL ? above.on_disk : &home->beside;
    }
}

static standpoint stand_in_scope(const item *self, size_t start) {
    scope *within = self->within;
    const game_place *game = &self->game;
    standpoint place = {.home = &within->own,
                        .name = self->file->name,
                        .around = &within->own,
                        .path = self->path,
                        .start = start,
                        .outer = within->reaches_origin ? &within->origin : NULL};
    if (within->kind == SCOPE_DISK && game->on_disk != NULL) {
        place.around = game->on_disk;
        place.start = after(game->length);
    } else if (within->kind == SCOPE_ARCHIVE && !game->is_inside) {
        place.around = NULL;
    } else if (within->kind == SCOPE_ARCHIVE && game->length >= start) {
        place.fence = after(game->length) - start;
    }
    return place;
}

void games_place(item *self, const examiner *tools) {
    const scope *within = self->within;
    if (within->kind == SCOPE_ROOTS) {
        place_root(self, tools);
        return;
    }
    size_t start = after(strlen(within->path));
    self->game = descend(self, start, within->game);
    self->place = self->file->is_unpacked ? within->origin : stand_in_scope(self, start);
}

void games_promote(item *self) {
    if (!self->game.is_inside && self->game.levels == 0) {
        self->game.length = strlen(self->path);
    }
}

bool games_enter_folder(scope *inner, const item *owner, const examiner *tools) {
    inner->game = owner->game;
    if (owner->within->kind == SCOPE_ROOTS && !owner->file->is_spread) {
        inner->game.levels = shelf_levels(tools, &inner->own);
    }
    if (owner->game.is_inside || inner->game.levels > 0) {
        return true;
    }
    inner->game.length = strlen(inner->path);
    inner->game.on_disk = &inner->whole;
    inner->whole.flattening = tools->own;
    rd_fault ignored = {0};
    return folder_on_disk(&inner->tree, inner->home.base, inner->home.path, &ignored);
}

/* Members are of their container's game, wherever that stands. */
void games_enter_file(scope *inner, const item *owner) {
    inner->game = owner->game;
    inner->game.levels = inner->kind == SCOPE_MEMBERS ? 0 : inner->game.levels;
    inner->origin = owner->place;
    inner->origin.path = owner->place.path == owner->path ? inner->path : owner->place.path;
    inner->reaches_origin = inner->kind == SCOPE_MEMBERS || owner->game.is_inside;
}

void games_path(const item *self, char path[PATH_MAX]) {
    size_t length = self->game.length;
    string_copy(path, rd_max(length, 1) + 1, length > 0 ? self->path : ".");
}
