/* DOS programs that start with MZ: the header, the body that DOS loads, and the overlay behind it.
 *
 * A packed program reaches whoever asks for it as a companion already unpacked, so mz_load_image
 * serves packed and plain ones alike. */
#ifndef DECODERS_SHARED_MZ_H
#define DECODERS_SHARED_MZ_H

#include <retrodec/plugin.h>

enum { MZ_HEADER_SIZE = 28, MZ_PARAGRAPH = 16, MZ_PAGE = 512, MZ_RELOCATION_SIZE = 4 };

/* Where a program starts and has its stack. Segments count from the body's start. */
typedef struct mz_registers {
    uint16_t cs, ip, ss, sp;
} mz_registers;

typedef struct mz_header {
    uint32_t body, overlay; /* offsets in the file, which may be shorter if it is cut */
    uint16_t relocation_count, relocation_table;
    uint16_t least_extra, most_extra; /* paragraphs that it wants behind the body */
    uint16_t checksum;
    mz_registers start;
} mz_header;

/* False unless the bytes start with MZ or ZM, and with sizes that leave room for the header. */
bool mz_parse(const uint8_t *bytes, size_t size, mz_header *header);

/* The same, for the start of a reader, which does not move. Another kind of file is no fault. */
bool mz_read(const rd_reader *file, mz_header *header);

/* A reader of a program's body, not relocated. Another kind of file fails, as a cut one does. */
rd_reader mz_load_image(const rd_reader *file);

static inline uint32_t mz_body_size(const mz_header *header) {
    return header->overlay - header->body;
}

/* The offset of segment:offset in the body. It wraps at 1 MiB, so FFF0:0100 is 0. */
static inline uint32_t mz_address(uint16_t segment, uint16_t offset) {
    return ((uint32_t)segment * MZ_PARAGRAPH + offset) & 0xFFFFF;
}

/* The offset of the first instruction in the file. */
static inline uint32_t mz_entry(const mz_header *header) {
    return header->body + mz_address(header->start.cs, header->start.ip);
}

#endif
