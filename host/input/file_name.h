/* Turns the names that disks and archives hold into text that is safe to show and to create. */
#ifndef HOST_INPUT_FILE_NAME_H
#define HOST_INPUT_FILE_NAME_H

#include <jansson.h>
#include <stdbool.h>

/* A new JSON string of any bytes: as they are if they are UTF-8, else read as code page 437. */
json_t *text_from_bytes(const char *bytes);

/* A new relative path in UTF-8 that cannot lead upwards: `.`, `..` and empty parts are dropped,
 * and a part too long for a file system is cut. NULL if memory ran out. */
char *file_name_clean(const char *path);

/* The same for a name from an archive, in which a backslash also separates folders and a control
 * character becomes `_`. */
char *file_name_clean_packed(const char *path);

#endif
