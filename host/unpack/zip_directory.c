/* A zip's central directory, and the end record that leads to it. */
#include <stdlib.h>

#include "unpack/zip.h"

#define ZIP64_END "PK\6\6"
#define ZIP64_LOCATOR "PK\6\7"

enum { END_SIZE = 22, END_VOLUME = 4, END_COUNT = 10, END_DIRECTORY = 12, END_OFFSET = 16 };
enum {
    END64_SIZE = 56,
    END64_VOLUME = 16,
    END64_COUNT = 32,
    END64_DIRECTORY = 40,
    END64_OFFSET = 48
};
enum { LOCATOR_SIZE = 20, LOCATOR_OFFSET = 8 };

enum {
    PADDING_MAX = 16 * 1024,
    TAIL_SIZE = END_SIZE + UINT16_MAX + PADDING_MAX, /* a comment follows the record */
    FALSE_ENDS_MAX = 16
};

typedef struct end_record {
    uint64_t place; /* of the record, where the directory ends */
    uint32_t volume;
    uint64_t count, size, offset; /* of the directory */
} end_record;

static const uint8_t *borrow_at(const rd_reader *file, uint64_t offset, size_t size) {
    rd_reader at = rd_at(file, offset);
    return rd_borrow(&at, size);
}

/* The place of the last end record that starts before this one, or UINT64_MAX. */
static uint64_t find_end(const rd_reader *file, uint64_t before) {
    uint64_t first = rd_size(file) - rd_min(rd_size(file), TAIL_SIZE);
    size_t size = (size_t)(rd_min(before + END_SIZE - 1, rd_size(file)) - first);
    const uint8_t *tail = size >= END_SIZE ? borrow_at(file, first, size) : NULL;
    const uint8_t *at = tail != NULL ? memrchr(tail, ZIP_END[0], size - END_SIZE + 1) : NULL;
    while (at != NULL && memcmp(at, ZIP_END, ZIP_SIGNATURE_SIZE) != 0) {
        at = memrchr(tail, ZIP_END[0], (size_t)(at - tail));
    }
    return at != NULL ? first + (size_t)(at - tail) : UINT64_MAX;
}

/* Zip64's record is sought just before its locator first, since a stub may have moved it. */
static void widen_end(const rd_reader *file, end_record *end) {
    uint64_t locator = end->place - LOCATOR_SIZE;
    if (end->place < LOCATOR_SIZE + END64_SIZE || !zip_has(file, locator, ZIP64_LOCATOR)) {
        return;
    }
    const uint8_t *bytes = borrow_at(file, locator, LOCATOR_SIZE);
    uint64_t stated = bytes != NULL ? rd_le64(bytes + LOCATOR_OFFSET) : 0;
    uint64_t last = locator - END64_SIZE;
    uint64_t place = zip_has(file, last, ZIP64_END) ? last : rd_min(stated, last);
    bytes = zip_has(file, place, ZIP64_END) ? borrow_at(file, place, END64_SIZE) : NULL;
    if (bytes != NULL) {
        *end = (end_record){.place = place,
                            .volume = rd_le32(bytes + END64_VOLUME),
                            .count = rd_le64(bytes + END64_COUNT),
                            .size = rd_le64(bytes + END64_DIRECTORY),
                            .offset = rd_le64(bytes + END64_OFFSET)};
    }
}

static bool read_end(const rd_reader *file, uint64_t place, end_record *end) {
    const uint8_t *bytes = borrow_at(file, place, END_SIZE);
    if (bytes == NULL) {
        return false;
    }
    *end = (end_record){.place = place,
                        .volume = rd_le16(bytes + END_VOLUME),
                        .count = rd_le16(bytes + END_COUNT),
                        .size = rd_le32(bytes + END_DIRECTORY),
                        .offset = rd_le32(bytes + END_OFFSET)};
    widen_end(file, end);
    return end->size > 0 && end->size <= end->place;
}

static int by_offset(const void *left, const void *right) {
    const zip_entry *a = left;
    const zip_entry *b = right;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return (a->name > b->name) - (a->name < b->name);
}

/* Some programs let the count wrap round, so it is only a least number. */
static void read_entries(rd_reader in, const end_record *end, zip_directory *directory) {
    uint64_t shift = rd_tell(&in) - end->offset; /* a stub that the offsets do not count */
    uint64_t stop = rd_tell(&in) + end->size;
    buffer entries = {0};
    zip_entry entry = {0};
    while (rd_tell(&in) < stop && zip_read_central(&in, &entry, &directory->names)) {
        bool is_here = end->volume == 0 || entry.volume == end->volume;
        entry.offset = is_here ? entry.offset + shift : ZIP_ELSEWHERE;
        if (!buffer_append(&entries, &entry, sizeof entry)) {
            break;
        }
    }
    directory->entries = (zip_entry *)(void *)entries.data;
    directory->count = entries.size / sizeof entry;
    directory->is_whole = rd_tell(&in) == stop && directory->count >= rd_max(end->count, 1);
    directory->start = shift;
    if (directory->count > 0) {
        qsort(directory->entries, directory->count, sizeof entry, by_offset);
        directory->start = directory->entries[0].offset;
    }
}

/* The directory lies just before the end record, or else where that says. */
static bool read_directory(const rd_reader *file, const end_record *end, zip_directory *directory) {
    uint64_t place = end->place - end->size;
    if (!zip_has(file, place, ZIP_CENTRAL)) {
        place = end->offset;
    }
    if (!zip_has(file, place, ZIP_CENTRAL)) {
        return false;
    }
    rd_fault damage;
    rd_reader in = rd_attempt(file, &damage);
    read_entries(rd_at(&in, place), end, directory);
    return true;
}

/* A comment may hold what looks like an end record. */
bool zip_directory_read(const rd_reader *file, zip_directory *directory) {
    *directory = (zip_directory){0};
    uint64_t place = find_end(file, rd_size(file));
    for (int tries = 0; place != UINT64_MAX && tries < FALSE_ENDS_MAX; tries++) {
        end_record end;
        if (read_end(file, place, &end) && read_directory(file, &end, directory)) {
            return true;
        }
        place = find_end(file, place);
    }
    return false;
}

void zip_directory_free(zip_directory *directory) {
    free(directory->entries);
    buffer_free(&directory->names);
}
