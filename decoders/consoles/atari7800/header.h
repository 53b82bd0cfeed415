/* The A78 header, which tells an emulator what a cartridge holds besides its ROM. */
#ifndef DECODERS_ATARI7800_HEADER_H
#define DECODERS_ATARI7800_HEADER_H

#include <retrodec/plugin.h>

/* What follows it is spaces, zeros or junk. */
#define A78_MAGIC "ATARI7800"

enum { A78_HEADER_SIZE = 128, A78_MAGIC_OFFSET = 1 };

/* Numbered as in version 4. */
typedef enum a78_mapper {
    A78_LINEAR,
    A78_SUPERGAME,
    A78_ACTIVISION,
    A78_ABSOLUTE,
    A78_SOUPER,
    A78_UNKNOWN_MAPPER
} a78_mapper;

/* What it takes to cut up the ROM and draw it. */
typedef struct a78_board {
    a78_mapper mapper;
    uint32_t declared_size; /* 0 for all that there is */
    bool is_bankset;        /* two equal halves: the processor's, then MARIA's */
    bool is_pal;
} a78_board;

/* Looks at the start of the file. */
bool atari7800_has_header(const rd_reader *file);

/* Adds the header's fields to `info`, all but the mapper. */
a78_board atari7800_describe_header(const uint8_t header[A78_HEADER_SIZE], rd_node info);

#endif
