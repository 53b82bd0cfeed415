#include "base/libraries.h"

#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

/* FNV-1a. */
static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
}

/* The program itself and the vDSO name no file, and plugins are loaded through /proc. */
static bool is_library(const struct dl_phdr_info *object) {
    return strchr(object->dlpi_name, '/') != NULL &&
           strncmp(object->dlpi_name, "/proc/", strlen("/proc/")) != 0;
}

/* Its notes hold its build id; its size and date serve where the linker left that out. */
static int add_library(struct dl_phdr_info *library, size_t size, void *hash) {
    (void)size;
    struct stat facts;
    if (!is_library(library) || stat(library->dlpi_name, &facts) != 0) {
        return 0;
    }
    mix(hash, &facts.st_size, sizeof facts.st_size);
    mix(hash, &facts.st_mtime, sizeof facts.st_mtime);
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
            mix(hash, (const void *)(library->dlpi_addr + segment->p_vaddr), segment->p_memsz);
        }
    }
    return 0;
}

uint64_t libraries_fingerprint(void) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    dl_iterate_phdr(add_library, &hash);
    return hash | 1;
}

typedef struct search {
    uint32_t left;
    const char *path;
} search;

static int count_down(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    search *self = context;
    if (is_library(library) && self->left-- == 0) {
        self->path = library->dlpi_name;
    }
    return self->path != NULL;
}

const char *libraries_path(uint32_t number) {
    search wanted = {.left = number};
    dl_iterate_phdr(count_down, &wanted);
    return wanted.path;
}
