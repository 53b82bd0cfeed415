/* What the packers share: the packed file, the program that comes out, and its artifacts. */
#ifndef DECODERS_PROGRAMS_PROGRAM_H
#define DECODERS_PROGRAMS_PROGRAM_H

#include "shared/mz.h"

enum {
    PROGRAM_SIZE_MAX = 1024 * 1024, /* all that real mode can address */
    PROGRAM_RELOCATIONS_MAX = UINT16_MAX,
    PROGRAM_MEMORY = 3 * PROGRAM_SIZE_MAX,
    PROGRAM_FLAGS = RD_HAS_MEMBERS | RD_PACKED | RD_DEFERS
};

#define PROGRAM_ARTIFACTS "image.bin, unpacked.exe (a member), info.json"

typedef struct program {
    bool is_com;
    mz_header header; /* of the packed file */
    rd_reader body;   /* likewise, as far as the file has it */

    uint8_t *image; /* has room for PROGRAM_SIZE_MAX bytes */
    size_t image_size;
    rd_span packed_overlay; /* what was packed along with the image, but is not loaded */
    mz_registers start;
    uint8_t *relocations; /* as a header holds them */
    uint32_t relocation_count;
} program;

/* Finds the input's body. False, without a fault, if it is no EXE that DOS could load. */
bool programs_open(rd_job *job, program *self);

/* Takes all of the input as the body of a COM program. */
void programs_open_com(rd_job *job, program *self);

/* Whether the body has these bytes at this offset. Its end is no fault. */
bool programs_body_has(const program *self, uint32_t offset, const void *bytes, size_t size);

/* Makes room for the image and the relocations. */
bool programs_allocate(program *self);

/* Fails the table that it came from if a header could not hold it. */
void programs_add_relocation(program *self, const rd_reader *table, uint16_t segment,
                             uint16_t offset);

/* Reads so many offsets, which are relocations in this segment. */
void programs_read_offsets(program *self, rd_reader *table, uint16_t segment, unsigned count);

/* The table of EXEPACK and LZEXE 0.90: a count and offsets for each 64 KiB. */
void programs_read_banked_relocations(program *self, rd_reader *table);

/* Writes the artifacts, unless the input has a fault. */
void programs_save(const program *self);

#endif
