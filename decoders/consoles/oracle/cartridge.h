/* A cartridge image in memory, and the pointers that lead through it.
 *
 * No list in the games has a count, so a table's reader ends with its bank. Packed streams run on
 * across banks, and their readers end with the file. All readers share one fault, which
 * part_settle reports and clears, so that one bad room or tileset costs only itself. */
#ifndef DECODERS_ORACLE_CARTRIDGE_H
#define DECODERS_ORACLE_CARTRIDGE_H

#include "oracle/tables.h"

enum {
    ORACLE_GROUP_COUNT = 8,
    ORACLE_IMAGE_MAX = 256 * ORACLE_BANK_SIZE /* all that a bank number can reach */
};

typedef struct oracle_cartridge {
    oracle_game game;
    oracle_region region;
    oracle_place places[ORACLE_TABLE_COUNT];
    rd_source source;
    rd_reader image; /* without a copier's header */
} oracle_cartridge;

bool oracle_has_title(const rd_glimpse *file);

/* Loads the job's file into the arena and finds its tables. */
bool oracle_open(oracle_cartridge *rom, rd_job *job);

/* A table's offset in the image. It is a fault if that is not known. */
uint32_t oracle_locate(const oracle_cartridge *rom, oracle_table table);

/* A reader of a table's bank, at an offset from that table. */
rd_reader oracle_read_table(const oracle_cartridge *rom, oracle_table table, uint32_t offset);

/* Reads a pointer into the reader's own bank, and gives a reader at its target. */
rd_reader oracle_follow(rd_reader *bank);

/* The target of one pointer in a table of pointers. */
rd_reader oracle_read_list(const oracle_cartridge *rom, oracle_table table, uint32_t index);

/* A reader of everything from an address on. `pointer` is the reader that gave that address. */
rd_reader oracle_read_far(const oracle_cartridge *rom, const rd_reader *pointer, uint32_t bank,
                          uint32_t address);

/* Reads an address in a table's bank, and gives a reader of everything from there on. */
rd_reader oracle_follow_into(const oracle_cartridge *rom, rd_reader *in, oracle_table table);

#endif
