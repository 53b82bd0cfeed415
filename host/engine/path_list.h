/* The list that --files-from names. */
#ifndef HOST_ENGINE_PATH_LIST_H
#define HOST_ENGINE_PATH_LIST_H

#include <stdatomic.h>

#include "engine/settings.h"

/* Gives its paths, tidied, as a list of strings. They are ended by NULs if it has any, and else by
 * line ends of any kind; then a byte order mark, padding and blank lines are dropped. */
bool path_list_read(buffer *paths, const run_settings *settings, const atomic_bool *cancelled,
                    rd_fault *fault);

#endif
