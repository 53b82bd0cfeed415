/* The names in a FAT folder: short ones in code page 437, and long ones in UTF-16. */
#ifndef DECODERS_DISKS_FAT_NAMES_H
#define DECODERS_DISKS_FAT_NAMES_H

#include "volume.h"

enum { FAT_PIECES_MAX = 20, FAT_PIECE_UNITS = 13, FAT_DELETED = 0xe5 };

/* It comes in pieces before its file's entry, the last piece first. */
typedef struct fat_long_name {
    uint16_t units[FAT_PIECES_MAX * FAT_PIECE_UNITS];
    uint32_t pieces;
    uint32_t latest; /* the number of the piece that came last; 0 if there is no name */
    uint8_t checksum;
} fat_long_name;

void disks_fat_add_piece(fat_long_name *name, const uint8_t *entry);

/* Adds the entry's name in UTF-8: the long one, if that is whole and its own. */
void disks_fat_spell(disks_path *path, const fat_long_name *name, const uint8_t *entry);

#endif
