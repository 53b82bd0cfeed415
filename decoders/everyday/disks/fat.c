/* A DOS disk: one FAT volume, or a hard disk's table of partitions. */
#include "fat_files.h"
#include "shared/archive.h"

#define BOOT_SIGNATURE "\x55\xaa"

enum {
    AT_SLOTS = 446,
    AT_SIGNATURE = 510,
    SLOTS = 4,
    SLOT_SIZE = 16,
    AT_TYPE = 4,
    AT_START = 8,
    AT_SECTORS = 12,
    PARTITIONS_MAX = 32 /* more than DOS has letters */
};

typedef struct partition {
    uint8_t type; /* 0 in an empty slot */
    uint64_t start, end;
} partition;

typedef struct partition_list {
    size_t count;
    partition at[PARTITIONS_MAX];
} partition_list;

static bool is_fat_type(uint8_t type) {
    enum { FAT12 = 1, SMALL_FAT16 = 4, FAT16 = 6, FAT16_BY_LBA = 14, HIDDEN = 0x10 };
    int plain = type & ~HIDDEN;
    return plain == FAT12 || plain == SMALL_FAT16 || plain == FAT16 || plain == FAT16_BY_LBA;
}

static bool is_extended_type(uint8_t type) {
    enum { EXTENDED = 5, EXTENDED_BY_LBA = 15 };
    return type == EXTENDED || type == EXTENDED_BY_LBA;
}

static bool lists_fat_partition(const rd_glimpse *file) {
    bool is_table = rd_head_has(file, AT_SIGNATURE, RD_LITERAL(BOOT_SIGNATURE));
    for (size_t i = 0; is_table && i < SLOTS; i++) {
        uint8_t type = file->head[AT_SLOTS + i * SLOT_SIZE + AT_TYPE];
        if (is_fat_type(type) || is_extended_type(type)) {
            return true;
        }
    }
    return false;
}

static rd_grade probe(const rd_glimpse *file) {
    fat_layout layout;
    bool fits = file->head_size >= FAT_SECTOR &&
                (disks_fat_plan(file->head, file->size, &layout) || lists_fat_partition(file));
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

/* A slot of the table in the sector at `table`, whose start counts from `base`. */
static partition read_slot(const rd_reader *disk, uint64_t table, size_t number, uint64_t base) {
    uint8_t slot[SLOT_SIZE];
    rd_reader in = rd_at(disk, table + AT_SLOTS + number * SLOT_SIZE);
    rd_bytes(&in, slot, sizeof slot);
    uint64_t start = base + (uint64_t)rd_le32(slot + AT_START) * FAT_SECTOR;
    return (partition){slot[AT_TYPE], start,
                       start + (uint64_t)rd_le32(slot + AT_SECTORS) * FAT_SECTOR};
}

static void add_partition(const rd_reader *disk, partition_list *list, partition added) {
    if (added.type == 0) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (added.start < list->at[i].end && list->at[i].start < added.end) {
            rd_fail(disk, RD_CORRUPT, "two partitions overlap");
            return;
        }
    }
    list->at[list->count++] = added;
}

/* Each has a table of its own, whose second slot leads to the next. */
static void add_logical_drives(const rd_reader *disk, partition_list *list, partition extended) {
    partition link = extended;
    for (size_t tables = list->count; is_extended_type(link.type) && rd_ok(disk); tables++) {
        if (tables == PARTITIONS_MAX) {
            rd_fail(disk, RD_CORRUPT, "the chain of partitions does not end");
            return;
        }
        add_partition(disk, list, read_slot(disk, link.start, 0, link.start));
        link = read_slot(disk, link.start, 1, extended.start);
    }
}

static void list_partitions(const rd_reader *disk, partition_list *list) {
    partition extended = {0};
    list->count = 0;
    for (size_t i = 0; i < SLOTS; i++) {
        partition slot = read_slot(disk, 0, i, 0);
        if (is_extended_type(slot.type) && extended.type == 0) {
            extended = slot;
        } else {
            add_partition(disk, list, slot);
        }
    }
    add_logical_drives(disk, list, extended);
}

/* The image may lack the partition's end. */
static bool open_partition(const rd_reader *disk, const partition *place, rd_reader *volume,
                           fat_layout *layout) {
    uint64_t start = rd_min(place->start, rd_size(disk));
    *volume = rd_slice(disk, start, rd_min(place->end, rd_size(disk)) - start);
    return is_fat_type(place->type) && disks_fat_find(volume, layout);
}

static bool confirm(rd_job *job) {
    rd_reader disk = rd_input(job);
    fat_layout layout;
    if (disks_fat_find(&disk, &layout)) {
        return true;
    }
    rd_fault fault;
    rd_reader tables = rd_attempt(&disk, &fault);
    partition_list list;
    list_partitions(&tables, &list);
    for (size_t i = 0; i < list.count; i++) {
        rd_reader volume;
        if (open_partition(&disk, &list.at[i], &volume, &layout)) {
            return true;
        }
    }
    return false;
}

static void read_hard_disk(const rd_reader *disk) {
    rd_fault fault;
    rd_reader tables = rd_attempt(disk, &fault);
    partition_list list;
    list_partitions(&tables, &list);
    rd_report(&tables);
    bool has_volume = false;
    for (unsigned i = 0; i < list.count; i++) {
        rd_reader volume;
        fat_layout layout;
        if (open_partition(disk, &list.at[i], &volume, &layout)) {
            rd_text folder = rd_print("partition%u/", i + 1);
            disks_fat_read_files(&volume, &layout, has_volume ? folder.chars : "");
            has_volume = true;
        } else {
            rd_damage(&volume, is_fat_type(list.at[i].type) ? RD_CORRUPT : RD_UNSUPPORTED,
                      "partition %u, of type 0x%02X, has no FAT12 or FAT16 file system", i + 1,
                      list.at[i].type);
        }
        rd_extent(disk->job, volume.end);
    }
    if (!has_volume) {
        rd_fail(disk, RD_CORRUPT, "the disk has no FAT12 or FAT16 file system");
    }
}

static void decode(rd_job *job) {
    rd_reader disk = rd_input(job);
    fat_layout layout;
    if (disks_fat_find(&disk, &layout)) {
        disks_fat_read_files(&disk, &layout, "");
        rd_extent(job, rd_min(layout.size, rd_size(&disk)));
    } else {
        read_hard_disk(&disk);
    }
}

RD_FORMAT(disks_fat_format, .id = "fat", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "DOS floppy or hard disk image, FAT12 or FAT16",
          .recognition = "a boot sector's parameters, a DOS 1 disk's size or a table of "
                         "partitions, and the start of a FAT where they put it",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = FAT_FILES_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
