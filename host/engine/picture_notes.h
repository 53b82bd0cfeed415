/* What a manifest line says of a file's pictures, beyond their names. */
#ifndef HOST_ENGINE_PICTURE_NOTES_H
#define HOST_ENGINE_PICTURE_NOTES_H

#include <jansson.h>

#include "protocol/records.h"

/* Each is NULL while it is empty. */
typedef struct picture_notes {
    json_t *animations; /* milliseconds of the last frame, by folder */
    json_t *delays;     /* and of each frame, by folder, where they differ */
    json_t *aspects;    /* of pixels that are not square, by picture or folder of frames */
} picture_notes;

void picture_notes_add(picture_notes *self, const char *name, const artifact_shape *shape);

/* Finishes the notes and moves them. */
void picture_notes_hand_over(picture_notes *self, picture_notes *target);

void picture_notes_free(picture_notes *self);

#endif
