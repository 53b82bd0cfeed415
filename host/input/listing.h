/* The files of a folder, an archive or a command line, each with a name of its own. */
#ifndef HOST_INPUT_LISTING_H
#define HOST_INPUT_LISTING_H

#include <retrodec/abi.h>

#include "base/buffer.h"

typedef struct entry {
    char *name;      /* a clean relative path */
    char *source;    /* the name as it is stored, in no certain encoding */
    uint32_t twin;   /* 2 or more: its name was taken, so it goes by NAME~twin */
    uint32_t order;  /* of its arrival */
    bool is_named;   /* the user named it on the command line */
    bool is_renamed; /* its own name was reserved */
    bool is_spread;  /* it lies in a named folder, such as `.`, whose files go at the top */
    bool is_link, is_folder;

    /* The rest is for a packed file. */
    bool is_unpacked; /* it is the file that it came out of, unpacked */
    bool is_in_place; /* its offset is in the archive itself, and not in the store */
    uint16_t stride;  /* as in an extent */
    uint64_t offset;
    uint64_t size;
    char *hint;      /* the format that its container expects, or NULL */
    rd_fault *fault; /* why it could not be unpacked, or NULL */
} entry;

/* Gives it a fault unless it has one. False if memory ran out. */
bool entry_fail(entry *file, const rd_fault *cause);

/* A zeroed listing is empty. */
typedef struct listing {
    buffer entries;
} listing;

/* Takes the name, which is NULL if memory ran out, and copies the source. The entry stays where it
 * is until the listing next changes. */
entry *listing_add(listing *files, char *name, const char *source);
void listing_drop_last(listing *files);

/* Sorts by name, whatever the letter case, and numbers the twins: entries with the name of an
 * earlier one, or of a folder that others are in. The same entries always get the same numbers. */
void listing_settle(listing *files);

/* In a settled listing: drops the empty entries that bear the name of a folder with files in it.
 * Some archivers write these for their folders. */
void listing_drop_folders(listing *files);

size_t listing_count(const listing *files);
entry *listing_at(const listing *files, size_t index);

/* In a settled listing: the entry of this very name, or else of this name in another case. */
const entry *listing_find(const listing *files, const char *name);

/* In a settled listing: the place from which on names start with these bytes, in any letter case,
 * if any does. */
size_t listing_place(const listing *files, const char *start);

/* In a settled listing: the entry of this very name that arrived last before that one, or NULL. */
const entry *listing_find_before(const listing *files, const char *name, const entry *later);

void listing_free(listing *files);

#endif
