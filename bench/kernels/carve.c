/* The scan behind --carve, with every family's signatures, on a file that hides a few of each. */
#include "builtin.h"
#include "kernel.h"
#include "runtime/scan.h"
#include "support/rng.h"

enum { FILE_SIZE = 1024 * 1024, HIT_SPACING = 16 * 1024, PLACES = FILE_SIZE - SIGNATURE_MAX };

typedef struct haystack {
    registry plugins;
    scanner scan;
    uint8_t bytes[FILE_SIZE];
} haystack;

static bool has_signature(const rd_carver *carver, const uint8_t *bytes) {
    for (size_t i = 0; i < carver->signature_size; i++) {
        uint8_t mask = carver->mask != NULL ? (uint8_t)carver->mask[i] : UINT8_MAX;
        if (((bytes[i] ^ (uint8_t)carver->signature[i]) & mask) != 0) {
            return false;
        }
    }
    return true;
}

/* The output is as long as the file, so that speeds count the bytes scanned. */
static void mark_if_hit(const haystack *file, size_t at, uint8_t *output) {
    for (size_t i = 0; i < file->plugins.carver_count; i++) {
        if (has_signature(&file->plugins.carvers[i], file->bytes + at)) {
            output[at] = 1;
        }
    }
}

static void mark_hits_leading_to(const haystack *file, size_t candidate, uint8_t *output) {
    for (size_t i = 0; i < file->plugins.carver_count; i++) {
        const rd_carver *carver = &file->plugins.carvers[i];
        size_t lead = scanner_lead(carver);
        if (lead <= candidate && has_signature(carver, file->bytes + candidate - lead)) {
            output[candidate - lead] = 1;
        }
    }
}

static void try_candidates(const void *input, uint8_t *output) {
    const haystack *file = input;
    uint32_t cpu = kernel_cpu();
    for (size_t at = 0; at < PLACES; at++) {
        at += scanner_find(&file->scan, file->bytes + at, PLACES - at, cpu);
        if (at < PLACES) {
            mark_hits_leading_to(file, at, output);
        }
    }
}

static void try_every_place(const void *input, uint8_t *output) {
    for (size_t at = 0; at < PLACES; at++) {
        mark_if_hit(input, at, output);
    }
}

void measure_kernels(char *const *files) {
    (void)files;
    static haystack file;
    for (const rd_plugin *const *plugin = builtin_plugins; *plugin != NULL; plugin++) {
        registry_add(&file.plugins, *plugin, &(rd_fault){0});
    }
    rng_fill_compressible(&(rng){1}, file.bytes, FILE_SIZE, 256);
    size_t count = file.plugins.carver_count;
    for (size_t i = 0; i < count; i++) {
        const rd_carver *carver = &file.plugins.carvers[i];
        scanner_add(&file.scan, carver);
        for (size_t at = i * HIT_SPACING; at < PLACES; at += count * HIT_SPACING) {
            memcpy(file.bytes + at + i, carver->signature, carver->signature_size);
        }
    }
    kernel_measure((kernel){"carve-scan", &file, FILE_SIZE, try_candidates, try_every_place});
}
