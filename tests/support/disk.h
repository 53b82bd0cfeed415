/* Whole files on disk. These end the program when they fail. */
#ifndef TESTS_SUPPORT_DISK_H
#define TESTS_SUPPORT_DISK_H

#include "support/put.h"

buffer disk_load(const char *folder, const char *path);
/* Makes the folders on the way. */
void disk_save(const char *folder, const char *path, buffer bytes);

#endif
