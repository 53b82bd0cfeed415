/* What the parts of the zip reader share. Source: PKWARE's APPNOTE, section 4. */
#ifndef HOST_UNPACK_ZIP_H
#define HOST_UNPACK_ZIP_H

#include "base/buffer.h"
#include "unpack/input_job.h"

#define ZIP_LOCAL "PK\3\4"
#define ZIP_CENTRAL "PK\1\2"
#define ZIP_DESCRIPTOR "PK\7\10"
#define ZIP_END "PK\5\6"

enum { ZIP_SIGNATURE_SIZE = 4, ZIP_LOCAL_SIZE = 30 };
enum { ZIP_ENCRYPTED = 1, ZIP_SIZES_FOLLOW = 8, ZIP_UTF8_NAME = 0x800 }; /* flags */
enum { ZIP_STORED = 0 };

typedef enum zip_type { ZIP_FILE, ZIP_FOLDER, ZIP_SYMBOLIC_LINK, ZIP_DEVICE } zip_type;

typedef struct zip_entry {
    uint64_t offset; /* of its local header */
    uint64_t size, packed_size;
    size_t name; /* where that starts in a list of names */
    uint32_t crc;
    uint16_t flags, method;
    uint16_t volume; /* in which it starts */
    zip_type type;
} zip_entry;

/* Whether these four bytes lie at an offset. Any offset may be asked about. */
static inline bool zip_has(const rd_reader *file, uint64_t offset, const char *signature) {
    rd_reader at = rd_at(file, rd_min(offset, rd_size(file)));
    return rd_accept(&at, signature, ZIP_SIGNATURE_SIZE);
}

/* ---- zip_headers.c: each reads the header at the reader's place, and adds its name to a list --
 */

bool zip_read_local(rd_reader *in, zip_entry *entry, buffer *names);
bool zip_read_central(rd_reader *in, zip_entry *entry, buffer *names);
/* Only moves on to the entry's data. */
bool zip_skip_local(rd_reader *in);

/* ---- zip_directory.c ------------------------------------------------------------------------- */

#define ZIP_ELSEWHERE UINT64_MAX /* the offset of an entry that starts in an earlier volume */

typedef struct zip_directory {
    uint64_t start; /* of the zip in the file, as far as can be told */
    bool is_whole;
    zip_entry *entries; /* by offset, which counts from the start of the file */
    size_t count;
    buffer names;
} zip_directory;

/* False if there is no end record that leads to a directory. It must be freed either way. */
bool zip_directory_read(const rd_reader *file, zip_directory *directory);
void zip_directory_free(zip_directory *directory);

/* ---- zip_data.c ------------------------------------------------------------------------------ */

/* Writes an entry from its packed bytes, or as failed if their reader has a fault or gets one. */
void zip_write_entry(input_job *job, const zip_entry *entry, const char *name, rd_reader *packed);

/* Takes an entry's packed bytes, or fails the reader if the file ends in them. */
rd_reader zip_take_packed(rd_reader *in, const zip_entry *entry);

/* ---- zip_lent.c ------------------------------------------------------------------------------ */

/* Has libarchive unpack an entry in one of the methods that came after deflate. */
void zip_lend_entry(const zip_entry *entry, rd_reader *packed);

/* ---- zip_front.c ----------------------------------------------------------------------------- */

/* Writes the entries by their local headers, from this offset on. False if none is there. */
bool zip_unpack_from_front(input_job *job, uint64_t start);

#endif
