/* Where the parts of a FAT12 or FAT16 volume lie. */
#ifndef DECODERS_DISKS_FAT_LAYOUT_H
#define DECODERS_DISKS_FAT_LAYOUT_H

#include <retrodec/plugin.h>

enum { FAT_SECTOR = 512, FAT_ENTRY_SIZE = 32, FAT_FIRST_CLUSTER = 2, FAT_CLUSTER_END_MAX = 0xfff7 };

/* Places and sizes are in bytes, from the volume's start. */
typedef struct fat_layout {
    uint64_t table, root, data, size;
    uint32_t root_size, cluster_size;
    uint32_t cluster_end; /* the first number that is no cluster's */
    uint32_t link_bits;   /* 12 or 16 */
} fat_layout;

/* Goes by the first sector or, as DOS 1 did, by the disk's size. False if neither fits. */
bool disks_fat_plan(const uint8_t *boot, uint64_t size, fat_layout *layout);

/* The same, and the table must start as one does. It leaves no fault. */
bool disks_fat_find(const rd_reader *volume, fat_layout *layout);

#endif
