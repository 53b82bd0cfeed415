/* Paths as strings. Nothing here touches the file system. */
#ifndef HOST_BASE_PATH_H
#define HOST_BASE_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Puts a slash between the two unless the folder is empty or ends in one. False, with errno
 * ENAMETOOLONG, if the result had to be cut. */
bool path_join(char path[PATH_MAX], const char *folder, const char *name);

/* What follows the last slash. */
const char *path_name(const char *path);

/* Copies what precedes the last slash, which is empty if there is none. */
void path_folder(char folder[PATH_MAX], const char *path);

/* Drops `.` parts and spare slashes, so that two spellings of one path are equal. The working
 * folder becomes the empty string. */
void path_tidy(char *path);

/* PATH~NUMBER, by which one goes whose own name is taken; or the path itself, for 0. */
void path_number(char numbered[PATH_MAX], const char *path, uint32_t number);

/* False for a path that is absolute, too long, or has a part that is empty, `.` or `..`. */
bool path_stays_beneath(const char *path);

/* Whether it is named as a program that starts a game. */
bool path_names_program(const char *path);

#endif
