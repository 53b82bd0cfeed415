/* The block headers of RAR 1.5 to 4. */
#ifndef HOST_UNPACK_RAR_HEADER_H
#define HOST_UNPACK_RAR_HEADER_H

#include "protocol/records.h"
#include "unpack/cursor.h"

#define RAR_SIGNATURE "Rar!\x1A\x07" /* with its NUL */

enum { RAR_MAIN = 0x73, RAR_FILE = 0x74, RAR_END = 0x7B };

enum {
    RAR_MAIN_LOCKED = 0x80, /* a password hides the later headers */
    RAR_END_GOES_ON = 0x01,
    RAR_FILE_BEGAN_EARLIER = 0x01,
    RAR_FILE_GOES_ON = 0x02,
    RAR_FILE_LOCKED = 0x04,
    RAR_FILE_SOLID = 0x10
};

typedef struct rar_header {
    uint64_t start, data_start, data_size;
    uint8_t type;
    uint16_t flags;
    bool is_damaged; /* its checksum is wrong */

    /* Of a file. */
    uint64_t size;
    uint32_t crc;
    uint8_t version; /* of the packing, in tenths */
    bool is_stored, is_folder, is_symbolic_link;
    char name[ENTRY_NAME_MAX];
} rar_header;

/* False, with the cause, if there is no telling where the next block starts. */
bool rar_header_read(cursor *from, uint64_t start, rar_header *header, rd_fault *fault);

#endif
