/* What the page makes of an artifact. It goes by the names that all decoders keep to, so that it
 * knows no format. */
#ifndef HOST_GALLERY_ROLES_H
#define HOST_GALLERY_ROLES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* page/catalog.js reads these letters. */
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

/* The keys of `siblings` are the line's artifacts. Never ROLE_SCREEN, which takes a size. */
role role_of(const char *artifact, const json_t *line, const json_t *siblings);

bool role_is_screen(const char *artifact, uint32_t width, uint32_t height);
bool role_has_suffix(const char *artifact, const char *suffix);

#endif
