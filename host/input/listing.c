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

void listing_drop_last(listing *files) {
    entry *last = listing_at(files, listing_count(files) - 1);
    free(last->name);
    free(last->source);
    free(last->fault);
    files->entries.size -= sizeof *last;
}

static int compare_entries(const void *left_entry, const void *right_entry) {
    const entry *left = left_entry;
    const entry *right = right_entry;
    int order = strcasecmp(left->name, right->name);
    order = order != 0 ? order : strcmp(left->name, right->name);
    return order != 0 ? order : (left->order > right->order) - (left->order < right->order);
}

/* The place of the first name that is not below this one, whatever the letter case. */
static size_t lower_bound(const listing *files, const char *name) {
    size_t low = 0;
    size_t high = listing_count(files);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcasecmp(listing_at(files, middle)->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_name_at(const listing *files, size_t index, const char *name, size_t length) {
    return index < listing_count(files) &&
           strncasecmp(listing_at(files, index)->name, name, length) == 0;
}

const entry *listing_find(const listing *files, const char *name) {
    size_t size = strlen(name) + 1;
    size_t first = lower_bound(files, name);
    for (size_t i = first; has_name_at(files, i, name, size); i++) {
        if (strcmp(listing_at(files, i)->name, name) == 0) {
            return listing_at(files, i);
        }
    }
    return has_name_at(files, first, name, size) ? listing_at(files, first) : NULL;
}

static bool is_folder(const listing *files, const char *name) {
    char prefix[PATH_MAX];
    snprintf(prefix, sizeof prefix, "%s/", name);
    return has_name_at(files, lower_bound(files, prefix), prefix, strlen(name) + 1);
}

static bool is_twin_taken(const listing *files, const char *name, uint32_t twin) {
    char numbered[PATH_MAX];
    size_t size = (size_t)snprintf(numbered, sizeof numbered, "%s~%" PRIu32, name, twin) + 1;
    return size <= sizeof numbered &&
           (has_name_at(files, lower_bound(files, numbered), numbered, size) ||
            is_folder(files, numbered));
}

void listing_settle(listing *files) {
    size_t count = listing_count(files);
    if (count < 2) {
        return;
    }
    qsort(files->entries.data, count, sizeof(entry), compare_entries);
    for (size_t i = 0; i < count; i++) {
        entry *next = listing_at(files, i);
        bool is_repeat = i > 0 && strcmp(next[-1].name, next->name) == 0;
        if (is_repeat || is_folder(files, next->name)) {
            next->twin = is_repeat && next[-1].twin != 0 ? next[-1].twin + 1 : 2;
            while (is_twin_taken(files, next->name, next->twin)) {
                next->twin++;
            }
        }
    }
}

void listing_free(listing *files) {
    while (listing_count(files) > 0) {
        listing_drop_last(files);
    }
    buffer_free(&files->entries);
}
