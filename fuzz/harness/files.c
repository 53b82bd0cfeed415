#include "harness/files.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

buffer file_load(const char *path) {
    FILE *file = fopen(path, "rb");
    /* MemorySanitizer does not know glibc's fstat, and would take its answer for unset. */
    long end = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (end < 0 || fseek(file, 0, SEEK_SET) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    size_t size = (size_t)end;
    buffer bytes = {malloc((size_t)rd_max(size, 1)), size, size};
    if (bytes.data == NULL || fread(bytes.data, 1, size, file) != size) {
        err(EXIT_FAILURE, "%s", path);
    }
    fclose(file);
    return bytes;
}

void file_save(const char *path, rd_span bytes) {
    FILE *file = fopen(path, "wb");
    if (file == NULL || (bytes.size > 0 && fwrite(bytes.data, bytes.size, 1, file) != 1) ||
        fclose(file) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
}
