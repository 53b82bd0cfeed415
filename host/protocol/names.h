/* The names that a plugin may choose. */
#ifndef HOST_PROTOCOL_NAMES_H
#define HOST_PROTOCOL_NAMES_H

#include <stdbool.h>

/* A relative path of letters, digits and `._-` with no empty part, and none that starts with a dot
 * or ends in `.d`, as the folders do that the host makes for members. */
bool is_artifact_name(const char *name);

/* Lower-case letters, digits and dashes. */
bool is_format_id(const char *id);

#endif
