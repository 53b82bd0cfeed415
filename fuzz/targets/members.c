/* The names of an archive's entries, one to a line. Each must come out as a safe path of its own.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "input/file_name.h"
#include "input/listing.h"
#include "protocol/records.h"
#include "support/put.h"
#include "targets/targets.h"

enum { ENTRIES_MAX = 64, DELETE = 0x7F };

static void check_clean(const char *path) {
    json_t *text = json_string(path);
    VERIFY(text != NULL);
    json_decref(text);
    for (const char *letter = path; *letter != '\0'; letter++) {
        VERIFY((uint8_t)*letter >= ' ' && *letter != DELETE && *letter != '\\');
    }
    const char *part = path;
    do {
        size_t length = strcspn(part, "/");
        VERIFY(length <= NAME_MAX && (length > 2 || strspn(part, ".") < length));
        part += length;
    } while (*part++ != '\0');
}

static listing list_entries(char *lines) {
    listing files = {0};
    while (lines != NULL && listing_count(&files) < ENTRIES_MAX) {
        const char *name = strsep(&lines, "\n");
        if (strlen(name) < ENTRY_NAME_MAX) {
            VERIFY(listing_add(&files, file_name_clean_packed(name), name) != NULL);
        }
    }
    listing_settle(&files);
    return files;
}

static char *path_of(const entry *file) {
    char *path = NULL;
    VERIFY(asprintf(&path, file->twin != 0 ? "%s~%u" : "%s", file->name, file->twin) > 0);
    return path;
}

/* No path is another's, or a folder on the way to another. */
static void check_apart(char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(paths[i]);
        for (size_t other = 0; other < count; other++) {
            bool is_prefix = other != i && strncmp(paths[other], paths[i], length) == 0;
            VERIFY(!is_prefix || (paths[other][length] != '\0' && paths[other][length] != '/'));
        }
    }
}

static void check_members(rd_span input) {
    char *lines = strndup((const char *)input.data, input.size);
    listing files = list_entries(lines);
    char *paths[ENTRIES_MAX];
    size_t count = listing_count(&files);
    for (size_t i = 0; i < count; i++) {
        const entry *file = listing_at(&files, i);
        check_clean(file->name);
        VERIFY(strcmp(listing_find(&files, file->name)->name, file->name) == 0);
        paths[i] = path_of(file);
    }
    check_apart(paths, count);
    for (size_t i = 0; i < count; i++) {
        free(paths[i]);
    }
    listing_free(&files);
    free(lines);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    buffer seed = {0};
    put_text(&seed, "GAME\\CAF\x90.VOC\n../up\n/root/./a\nA\na\na\na/b\na~2\n\x1b[2J\n");
    seed_add(folder, seed);
    seed = (buffer){0};
    put_fill(&seed, 0xB0, NAME_MAX);
    seed_add(folder, seed);
}

const fuzz_target members_target = {
    .name = "members", .family = "host", .check = check_members, .write_seeds = write_seeds};
