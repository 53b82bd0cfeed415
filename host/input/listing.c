#include "input/listing.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t listing_count(const listing *files) {
    return files->entries.size / sizeof(entry);
}

entry *listing_at(const listing *files, size_t index) {
    return (entry *)(void *)files->entries.data + index;
}

entry *listing_add(listing *files, char *name, const char *source) {
    size_t count = listing_count(files);
    const entry added = {.name = name, .source = strdup(source), .order = (uint32_t)count};
    if (name == NULL || added.source == NULL ||
        !buffer_append(&files->entries, &added, sizeof added)) {
        free(name);
        free(added.source);
        return NULL;
    }
    return listing_at(files, count);
}

static void free_entry(entry *file) {
    free(file->name);
    free(file->source);
    free(file->hint);
    free(file->fault);
}

void listing_drop_last(listing *files) {
    free_entry(listing_at(files, listing_count(files) - 1));
    files->entries.size -= sizeof(entry);
}

typedef int comparison(const void *left, const void *right);

static int compare_caseless(const void *left, const void *right) {
    return strcasecmp(((const entry *)left)->name, ((const entry *)right)->name);
}

static int compare_entries(const void *left_entry, const void *right_entry) {
    const entry *left = left_entry;
    const entry *right = right_entry;
    int order = compare_caseless(left, right);
    order = order != 0 ? order : strcmp(left->name, right->name);
    return order != 0 ? order : (left->order > right->order) - (left->order < right->order);
}

/* The place of the first entry that is not below one of this name and order. */
static size_t place_of(const listing *files, const char *name, uint32_t order,
                       comparison *compare) {
    const entry key = {.name = (char *)name, .order = order};
    size_t low = 0;
    size_t high = listing_count(files);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(listing_at(files, middle), &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t listing_place(const listing *files, const char *start) {
    return place_of(files, start, 0, compare_caseless);
}

/* The first entry whose name starts with these bytes of this one, in any letter case, or NULL. */
static const entry *find_caseless(const listing *files, const char *name, size_t size) {
    size_t index = listing_place(files, name);
    const entry *file = index < listing_count(files) ? listing_at(files, index) : NULL;
    return file != NULL && strncasecmp(file->name, name, size) == 0 ? file : NULL;
}

static const entry *named_at(const listing *files, size_t index, const char *name) {
    const entry *file = index < listing_count(files) ? listing_at(files, index) : NULL;
    return file != NULL && strcmp(file->name, name) == 0 ? file : NULL;
}

const entry *listing_find(const listing *files, const char *name) {
    const entry *exact = named_at(files, place_of(files, name, 0, compare_entries), name);
    return exact != NULL ? exact : find_caseless(files, name, strlen(name) + 1);
}

const entry *listing_find_before(const listing *files, const char *name, const entry *later) {
    size_t index = place_of(files, name, later->order, compare_entries);
    return index > 0 ? named_at(files, index - 1, name) : NULL;
}

/* The first entry in the folder of this name, or NULL. */
static const entry *find_in_folder(const listing *files, const char *name) {
    char prefix[PATH_MAX];
    snprintf(prefix, sizeof prefix, "%s/", name);
    return find_caseless(files, prefix, strlen(name) + 1);
}

static bool is_twin_taken(const listing *files, const char *name, uint32_t twin) {
    char numbered[PATH_MAX];
    size_t size = (size_t)snprintf(numbered, sizeof numbered, "%s~%" PRIu32, name, twin) + 1;
    return size <= sizeof numbered && (find_caseless(files, numbered, size) != NULL ||
                                       find_in_folder(files, numbered) != NULL);
}

/* All spellings of one name share a count, so that no number is tried twice. */
void listing_settle(listing *files) {
    size_t count = listing_count(files);
    if (count < 2) {
        return;
    }
    qsort(files->entries.data, count, sizeof(entry), compare_entries);
    uint32_t twin = 1;
    for (size_t i = 0; i < count; i++) {
        entry *next = listing_at(files, i);
        bool is_repeat = i > 0 && strcmp(next[-1].name, next->name) == 0;
        twin = i > 0 && compare_caseless(next - 1, next) == 0 ? twin : 1;
        if (is_repeat || find_in_folder(files, next->name) != NULL) {
            do {
                next->twin = ++twin;
            } while (is_twin_taken(files, next->name, twin));
        }
    }
}

void listing_drop_folders(listing *files) {
    size_t count = listing_count(files);
    for (size_t i = 0; i < count; i++) {
        entry *file = listing_at(files, i);
        bool may_be_one = file->twin != 0 && file->size == 0 && file->fault == NULL;
        const entry *inner = may_be_one ? find_in_folder(files, file->name) : NULL;
        file->is_folder =
            inner != NULL && strncmp(inner->name, file->name, strlen(file->name)) == 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        entry *file = listing_at(files, i);
        if (file->is_folder) {
            free_entry(file);
        } else {
            *listing_at(files, kept++) = *file;
        }
    }
    files->entries.size = kept * sizeof(entry);
}

bool entry_fail(entry *file, const rd_fault *cause) {
    if (file->fault == NULL && (file->fault = malloc(sizeof *cause)) != NULL) {
        *file->fault = *cause;
    }
    return file->fault != NULL;
}

void listing_free(listing *files) {
    while (listing_count(files) > 0) {
        listing_drop_last(files);
    }
    buffer_free(&files->entries);
}
