/* The table of a container, and the walk that turns its entries into members.
 *
 *     static const directory_layout layout = {
 *         .row_size = 21, .offset = {0, 4}, .stored_size = {4, 4}, .name = {8, 13}};
 *
 *     uint32_t count = rd_u32le(&in);
 *     directory_save(directory_take(&layout, &in, count, 0));
 *
 * A format that makes more than members of its entries calls directory_next itself. */
#ifndef DECODERS_SHARED_DIRECTORY_H
#define DECODERS_SHARED_DIRECTORY_H

#include <retrodec/plugin.h>

enum { DIRECTORY_NAME_MAX = 255 };

typedef struct directory directory;

typedef struct directory_entry {
    uint32_t index;               /* its place in the table */
    uint64_t offset, stored_size; /* in the directory's data */
    uint64_t size;                /* unpacked, if its row says */
    uint32_t method;              /* the format's own: a type, flags, a way of packing */
    bool is_absent;               /* its row is an unused slot, whose offset means nothing */
    bool runs_backwards;          /* it ends at the next entry, which starts before it */
    char name[DIRECTORY_NAME_MAX + 1];
} directory_entry;

typedef enum directory_placement {
    DIRECTORY_AT_OFFSET,  /* a row has an offset and a size */
    DIRECTORY_UP_TO_NEXT, /* only an offset: the entry ends at the next one, or with the data */
    DIRECTORY_END_TO_END, /* only a size: the entry follows the one before */
    DIRECTORY_AFTER_ROW   /* only a size: the entry follows its row, and the next row follows it */
} directory_placement;

/* A name, or a little-endian number of up to 4 bytes. One of width 0 is not in the row. */
typedef struct directory_field {
    uint8_t at, width;
} directory_field;

typedef struct directory_layout {
    directory_placement placement;
    uint8_t row_size;
    directory_field name, offset, stored_size, size, method;
    uint8_t empty_size;    /* an entry that stores no more than this is empty */
    uint32_t member_flags; /* RD_NO_FOLDERS */

    /* Optional, for rows that the fields cannot describe: fills a zeroed entry, which has its
     * index, from table->rows. False, or a fault there, ends the table. It may be called on a copy
     * of the directory to look ahead, so it changes nothing outside that. */
    bool (*read_row)(directory *table, directory_entry *entry);
    /* Optional, in place of a copy: writes the open member. A fault costs only this entry. */
    void (*unpack)(const directory *table, const directory_entry *entry, rd_reader *stored);
} directory_layout;

/* A place in a table. Copy it to walk the table twice. */
struct directory {
    const directory_layout *layout;
    rd_reader rows;    /* at the next row; a slice if a cut table is to give no entry at all */
    rd_reader data;    /* the file that holds the entries */
    uint64_t base;     /* where offsets count from, or where entries end to end begin */
    uint64_t end;      /* optional: where the last entry ends, if that is not with the data */
    uint32_t count;    /* of rows */
    bool is_uncounted; /* rows go on beyond the count, up to padding or until read_row says */
    void *context;     /* for the layout's functions */

    /* The rest starts at 0, and is kept by the walk. */
    uint32_t index;
    uint64_t passed; /* the stored bytes of the entries so far */
    uint64_t padding_start;
    uint32_t member_count;
    bool has_lost_entry;
};

/* ---- The whole table ------------------------------------------------------------------------ */

/* The table of fixed rows that comes next in the file that holds its entries. If it is cut short,
 * it has no entry. */
directory directory_take(const directory_layout *layout, rd_reader *in, uint32_t count,
                         uint64_t base);

/* Writes every entry as a member, and info.json. */
void directory_save(directory table);

enum {
    DIRECTORY_FITS = 1,      /* every entry lies inside the data */
    DIRECTORY_PRINTABLE = 2, /* every name is printable ASCII, and not empty */
    DIRECTORY_RISING = 4     /* no offset falls */
};

/* For `confirm`: whether the table is whole, has an entry, and keeps these rules. */
bool directory_confirm(directory table, unsigned rules);

/* Finds the first entry that is not empty and whose name fits a pattern of rd_name_matches. */
bool directory_find(directory table, const char *pattern, directory_entry *entry);

/* ---- Entry by entry ------------------------------------------------------------------------- */

/* Gives the next entry, be it empty, absent or beyond the file. False at the end, or at a fault in
 * the rows. */
bool directory_next(directory *table, directory_entry *entry);

/* Moves past the last row. */
void directory_pass_all(directory *table);

bool directory_is_empty(const directory *table, const directory_entry *entry);

/* Whether an entry has bytes, and all of them are there. If some are not, that is damage. It also
 * tells the host how far the input is accounted for. */
bool directory_accept(directory *table, const directory_entry *entry);

/* The stored bytes, as an attempt with this fault, which is set if they are not all there. */
rd_reader directory_bytes(const directory *table, const directory_entry *entry, rd_fault *fault);

/* For rd_choose_name and rd_open_member. It points into the entry. */
rd_member directory_member(const directory *table, const directory_entry *entry);

/* Accepts an entry and writes it as a member. False if it is empty or damaged. */
bool directory_save_member(directory *table, const directory_entry *entry);

/* After the walk: writes info.json with entry_count and member_count, unless damage has left no
 * member, so that the file has failed. */
void directory_save_info(const directory *table);

/* ---- For read_row --------------------------------------------------------------------------- */

/* Reads a row by the layout's fields, and lends its bytes. NULL at a fault. */
const uint8_t *directory_read_fields(directory *table, directory_entry *entry);

/* The same for a row that is in memory, such as a deciphered one. */
void directory_parse_fields(const directory_layout *layout, const uint8_t *row,
                            directory_entry *entry);

/* Sets the name from a field: up to its first zero, less trailing spaces. */
void directory_set_name(directory_entry *entry, const void *field, size_t width);

/* Reads such a field from the rows. */
bool directory_read_name(directory *table, directory_entry *entry, size_t width);

#endif
