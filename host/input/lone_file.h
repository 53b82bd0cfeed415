/* One file on disk that is decoded by itself, with its folder to find companions in. */
#ifndef HOST_INPUT_LONE_FILE_H
#define HOST_INPUT_LONE_FILE_H

#include "input/companions.h"

/* It points into itself, so it must not be moved while it is open. */
typedef struct lone_file {
    input bytes;
    folder home;
    region neighbours;
    standpoint place;
    char *name; /* in UTF-8, without folders */
    companions files;
} lone_file;

/* Close it even if this fails. */
bool lone_file_open(lone_file *self, const char *path, rd_fault *fault);
void lone_file_close(lone_file *self);

#endif
