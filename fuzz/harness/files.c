#include "harness/files.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

buffer file_load(const char *path) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    size_t size = (size_t)status.st_size;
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
