/* Whole files. Both functions exit with a message if they cannot do their job. */
#ifndef FUZZ_HARNESS_FILES_H
#define FUZZ_HARNESS_FILES_H

#include <retrodec/bytes.h>

#include "base/buffer.h"

/* The allocation is just as large as the file, so that a sanitizer sees a read beyond it. */
buffer file_load(const char *path);
void file_save(const char *path, rd_span bytes);

#endif
