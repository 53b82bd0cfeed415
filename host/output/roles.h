/* What an artifact is to a user, in the gallery and in a report. It goes by the names that all
 * decoders keep to, so that it knows no format. */
#ifndef HOST_OUTPUT_ROLES_H
#define HOST_OUTPUT_ROLES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* gallery/page/catalog.js reads these letters. */
typedef enum role {
    ROLE_MAP = 'm',
    ROLE_SCREEN = 's',
    ROLE_PICTURE = 'p',
    ROLE_FRAME = 'f',
    ROLE_SOUND = 'w',
    ROLE_SONG = 'o',
    ROLE_UNRENDERED_SONG = 'u',
    ROLE_PALETTE = 'l',
    ROLE_TEXT = 't',
    ROLE_FACTS = 'j',
    ROLE_DATA = 'd'
} role;

/* A new object whose keys are the line's artifacts, or NULL if memory ran out. */
json_t *role_siblings(const json_t *line);

/* Never ROLE_SCREEN, which takes a size. */
role role_of(const char *artifact, const json_t *line, const json_t *siblings);

bool role_is_screen(const char *artifact, uint32_t width, uint32_t height);

#endif
