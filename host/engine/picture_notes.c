#include "engine/picture_notes.h"

#include "base/path.h"

static void put(json_t **table, const char *key, json_t *value) {
    *table = *table != NULL ? *table : json_object();
    json_object_set_new(*table, key, value);
}

static void add_frame(picture_notes *self, const char *folder, uint32_t milliseconds) {
    put(&self->animations, folder, json_integer(milliseconds));
    if (json_object_get(self->delays, folder) == NULL) {
        put(&self->delays, folder, json_array());
    }
    json_array_append_new(json_object_get(self->delays, folder), json_integer(milliseconds));
}

/* The frames of an animation are described once, under the name of their folder. */
void picture_notes_add(picture_notes *self, const char *name, const artifact_shape *shape) {
    char frames[PATH_MAX];
    const char *subject = name;
    if (shape->frame_ms != 0) {
        path_folder(frames, name);
        subject = frames;
        add_frame(self, frames, shape->frame_ms);
    }
    rd_aspect aspect = shape->aspect;
    if (aspect.width != aspect.height && aspect.width != 0 && aspect.height != 0) {
        put(&self->aspects, subject,
            json_pack("[II]", (json_int_t)aspect.width, (json_int_t)aspect.height));
    }
}

static bool is_steady(const json_t *delays) {
    for (size_t i = 1; i < json_array_size(delays); i++) {
        if (!json_equal(json_array_get(delays, i), json_array_get(delays, 0))) {
            return false;
        }
    }
    return true;
}

void picture_notes_hand_over(picture_notes *self, picture_notes *target) {
    *target = (picture_notes){json_incref(self->animations), NULL, json_incref(self->aspects)};
    const char *folder = NULL;
    json_t *delays = NULL;
    json_object_foreach(self->delays, folder, delays) {
        if (!is_steady(delays)) {
            put(&target->delays, folder, json_incref(delays));
        }
    }
    picture_notes_free(self);
}

void picture_notes_free(picture_notes *self) {
    json_decref(self->animations);
    json_decref(self->delays);
    json_decref(self->aspects);
    *self = (picture_notes){0};
}
