/* The files of one FAT volume. */
#ifndef DECODERS_DISKS_FAT_FILES_H
#define DECODERS_DISKS_FAT_FILES_H

#include "fat_layout.h"

#define FAT_FILES_MEMORY (160 * RD_KIB)

/* Writes them as members whose names start with the prefix. Damage leaves the reader as it is. */
void disks_fat_read_files(const rd_reader *in, const fat_layout *layout, const char *prefix);

#endif
