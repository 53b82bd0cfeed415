#include "support/disk.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void require(bool has_worked, const char *path) {
    if (!has_worked) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

buffer disk_load(const char *folder, const char *path) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", folder, path);
    FILE *file = fopen(whole, "rb");
    require(file != NULL, whole);
    buffer bytes = {0};
    uint8_t chunk[BUFSIZ];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        put_bytes(&bytes, chunk, size);
    }
    require(!ferror(file) && fclose(file) == 0, whole);
    return bytes;
}

static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

void disk_save(const char *folder, const char *path, buffer bytes) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", folder, path);
    make_parents(whole);
    FILE *file = fopen(whole, "wb");
    require(file != NULL, whole);
    require(bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, file) == 1, whole);
    require(fclose(file) == 0, whole);
}
