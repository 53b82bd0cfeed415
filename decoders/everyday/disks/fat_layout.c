#include "fat_layout.h"

enum {
    AT_SECTOR_SIZE = 11,
    AT_CLUSTER_SECTORS = 13,
    AT_RESERVED_SECTORS = 14,
    AT_TABLES = 16,
    AT_ROOT_ENTRIES = 17,
    AT_SECTORS = 19,
    AT_MEDIA = 21,
    AT_TABLE_SECTORS = 22,
    AT_MANY_SECTORS = 32,
    MEDIA_MIN = 0xf0,
    FAT16_CLUSTERS_MIN = 4085
};

typedef struct parameters {
    uint32_t sector_size, sectors, cluster_sectors, reserved_sectors;
    uint32_t tables, table_sectors, root_entries;
    uint8_t media;
} parameters;

static const parameters dos1_disks[] = {
    {FAT_SECTOR, 320, 1, 1, 2, 1, 64, 0xfe},
    {FAT_SECTOR, 360, 1, 1, 2, 2, 64, 0xfc},
    {FAT_SECTOR, 640, 2, 1, 2, 1, 112, 0xff},
    {FAT_SECTOR, 720, 2, 1, 2, 2, 112, 0xfd},
};

static const parameters *dos1_disk(uint64_t size) {
    for (size_t i = 0; i < RD_COUNT(dos1_disks); i++) {
        if (size == (uint64_t)dos1_disks[i].sectors * FAT_SECTOR) {
            return &dos1_disks[i];
        }
    }
    return NULL;
}

static bool is_power_of_two(uint32_t number) {
    return number != 0 && (number & (number - 1)) == 0;
}

static bool read_parameters(const uint8_t *boot, parameters *disk) {
    uint32_t sectors = rd_le16(boot + AT_SECTORS);
    *disk = (parameters){.sector_size = rd_le16(boot + AT_SECTOR_SIZE),
                         .sectors = sectors != 0 ? sectors : rd_le32(boot + AT_MANY_SECTORS),
                         .cluster_sectors = boot[AT_CLUSTER_SECTORS],
                         .reserved_sectors = rd_le16(boot + AT_RESERVED_SECTORS),
                         .tables = boot[AT_TABLES],
                         .table_sectors = rd_le16(boot + AT_TABLE_SECTORS),
                         .root_entries = rd_le16(boot + AT_ROOT_ENTRIES),
                         .media = boot[AT_MEDIA]};
    return (disk->sector_size == 512 || disk->sector_size == 1024 || disk->sector_size == 2048) &&
           is_power_of_two(disk->cluster_sectors) && disk->reserved_sectors != 0 &&
           (disk->tables == 1 || disk->tables == 2) && disk->table_sectors != 0 &&
           disk->root_entries != 0 && disk->media >= MEDIA_MIN;
}

static bool lay_out(const parameters *disk, fat_layout *layout) {
    uint64_t sector = disk->sector_size;
    uint64_t table_size = disk->table_sectors * sector;
    layout->table = disk->reserved_sectors * sector;
    layout->root = layout->table + disk->tables * table_size;
    layout->root_size = disk->root_entries * FAT_ENTRY_SIZE;
    layout->data = layout->root + rd_groups(layout->root_size, sector) * sector;
    layout->size = disk->sectors * sector;
    layout->cluster_size = disk->cluster_sectors * disk->sector_size;
    if (layout->size <= layout->data) {
        return false;
    }
    uint64_t clusters = (layout->size - layout->data) / layout->cluster_size;
    layout->link_bits = clusters < FAT16_CLUSTERS_MIN ? 12 : 16;
    uint64_t links = rd_min(table_size * 8 / layout->link_bits, FAT_CLUSTER_END_MAX);
    layout->cluster_end = (uint32_t)rd_min(FAT_FIRST_CLUSTER + clusters, links);
    return true;
}

/* Gives the least and the greatest media byte that the table may start with. */
static bool plan(const uint8_t *boot, uint64_t size, fat_layout *layout, uint8_t media[2]) {
    parameters stated;
    if (read_parameters(boot, &stated) && lay_out(&stated, layout)) {
        media[0] = MEDIA_MIN;
        media[1] = UINT8_MAX;
        return true;
    }
    const parameters *implied = dos1_disk(size);
    if (implied == NULL) {
        return false;
    }
    media[0] = media[1] = implied->media;
    return lay_out(implied, layout);
}

bool disks_fat_plan(const uint8_t *boot, uint64_t size, fat_layout *layout) {
    uint8_t media[2];
    return plan(boot, size, layout, media);
}

bool disks_fat_find(const rd_reader *volume, fat_layout *layout) {
    rd_fault fault;
    rd_reader in = rd_attempt(volume, &fault);
    const uint8_t *boot = rd_borrow(&in, FAT_SECTOR);
    uint8_t media[2];
    if (boot == NULL || !plan(boot, rd_size(&in), layout, media)) {
        return false;
    }
    rd_seek(&in, layout->table);
    uint8_t first = rd_u8(&in);
    return first >= media[0] && first <= media[1] && rd_u16le(&in) == UINT16_MAX;
}
