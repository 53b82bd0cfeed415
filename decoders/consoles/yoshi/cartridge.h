/* Where things are in a Yoshi's Island cartridge image. */
#ifndef DECODERS_YOSHI_CARTRIDGE_H
#define DECODERS_YOSHI_CARTRIDGE_H

#include "yoshi/room.h"

enum { YOSHI_TITLE_SIZE = 21, YOSHI_POINTER_SIZE = 3, YOSHI_SLOT_SIZE = 2 * YOSHI_POINTER_SIZE };

typedef struct yoshi_cartridge {
    rd_reader image; /* without a copier's header */
    bool has_copier_header;
    uint8_t title[YOSHI_TITLE_SIZE];
    uint8_t region, revision;
    uint64_t pointer_table;
    char shapes[YOSHI_OBJECT_IDS];
} yoshi_cartridge;

bool yoshi_has_title(const rd_glimpse *file);

/* `table`, if it was given, is the pointer table's offset. False after a fault of the input. */
bool yoshi_open_cartridge(rd_job *job, const rd_value *table, yoshi_cartridge *cartridge);

/* Turns a Super FX address into an offset. False if it names no byte of this image. */
bool yoshi_locate(const yoshi_cartridge *cartridge, uint32_t address, uint64_t *offset);

#endif
