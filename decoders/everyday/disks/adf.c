/* An AmigaDOS volume, in the old or the fast file system. Numbers are big-endian. */
#include "shared/archive.h"
#include "volume.h"

enum {
    BLOCK = 512,
    BOOT_BLOCKS = 2,
    BLOCKS_MAX = 1 << 23, /* 4 GiB, the most that AmigaDOS addresses */
    FLOPPY_ROOT = 880,
    AT_FLAVOUR = 3,
    FLAVOURS = 6,
    IS_FAST = 1,

    SLOTS = 72,
    AT_SLOTS = 24,
    AT_FILE_SIZE = 324,
    AT_NAME = 432,
    NAME_LENGTH_MAX = 30,
    AT_HASH_CHAIN = 496,
    AT_EXTENSION = 504,
    AT_KIND = 508,
    OLD_DATA_HEADER = 24
};

enum { TYPE_HEADER = 2, TYPE_DATA = 8, TYPE_EXTENSION = 16 };
enum { KIND_ROOT = 1, KIND_FOLDER = 2, KIND_FILE = -3 };

typedef struct open_folder {
    uint32_t block;
    uint32_t slot;    /* the next of its hash table */
    uint32_t chained; /* the next header of the slot before that, or 0 */
    size_t path_size;
} open_folder;

typedef struct volume {
    rd_reader in; /* an attempt, whose fault is that of one file or folder */
    rd_fault fault;
    bool is_fast;
    uint32_t block_count, file_count;
    size_t depth;
    open_folder folders[DISKS_DEPTH_MAX];
    disks_path path;
    uint8_t taken[];
} volume;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->size > (uint64_t)BOOT_BLOCKS * BLOCK &&
                rd_head_has(file, 0, RD_LITERAL("DOS")) && file->head[AT_FLAVOUR] < FLAVOURS;
    return fits ? RD_BY_MAGIC : RD_NO;
}

static uint32_t word_at(const rd_reader *disk, uint32_t block, uint32_t offset) {
    rd_reader in = rd_at(disk, (uint64_t)block * BLOCK + offset);
    return rd_u32be(&in);
}

/* It lies in the middle, unless a floppy's image was cut, padded or given more tracks. 0 if there
 * is none. */
static uint32_t find_root(const rd_reader *disk) {
    uint32_t blocks = (uint32_t)rd_min(rd_size(disk) / BLOCK, BLOCKS_MAX);
    const uint32_t places[] = {(blocks + 1) / 2, FLOPPY_ROOT, 2 * FLOPPY_ROOT};
    for (size_t i = 0; i < RD_COUNT(places); i++) {
        if (places[i] >= BOOT_BLOCKS && places[i] < blocks &&
            word_at(disk, places[i], 0) == TYPE_HEADER &&
            word_at(disk, places[i], AT_KIND) == KIND_ROOT) {
            return places[i];
        }
    }
    return 0;
}

static bool confirm(rd_job *job) {
    rd_reader disk = rd_input(job);
    return find_root(&disk) != 0;
}

static bool claim(volume *self, uint32_t number) {
    if (number < BOOT_BLOCKS) {
        return rd_fail(&self->in, RD_CORRUPT, "a list of blocks ends too early");
    }
    if (number >= self->block_count) {
        return rd_fail(&self->in, RD_CORRUPT, "block %u lies outside the image", number);
    }
    return disks_claim(self->taken, number)
               ? rd_seek(&self->in, (uint64_t)number * BLOCK)
               : rd_fail(&self->in, RD_CORRUPT,
                         "block %u is used twice: a chain loops or is cross-linked", number);
}

static bool load(volume *self, uint32_t number, uint32_t type, uint8_t block[BLOCK]) {
    return claim(self, number) && rd_bytes(&self->in, block, BLOCK) &&
           (rd_be32(block) == type ||
            rd_fail(&self->in, RD_CORRUPT, "block %u is not of the type that is due", number));
}

static bool verify(const volume *self, const uint8_t block[BLOCK]) {
    uint32_t sum = 0;
    for (size_t at = 0; at < BLOCK; at += 4) {
        sum += rd_be32(block + at);
    }
    return sum == 0 || rd_fail(&self->in, RD_CORRUPT, "a block's checksum is wrong");
}

/* Gives the number of the file's bytes that the block holds. */
static uint32_t read_data(volume *self, uint32_t number, uint32_t left, bool is_wanted) {
    uint32_t start = self->is_fast ? 0 : OLD_DATA_HEADER;
    uint32_t size = (uint32_t)rd_min(left, BLOCK - start);
    uint8_t block[BLOCK];
    bool is_whole = self->is_fast ? claim(self, number) && rd_bytes(&self->in, block, size)
                                  : load(self, number, TYPE_DATA, block) && verify(self, block);
    if (is_whole && is_wanted) {
        rd_write(self->in.job, block + start, size);
    }
    return size;
}

/* A list of blocks runs backwards, and goes on in extension blocks. A file takes its blocks even
 * if nobody wants it, so that the others fare the same. */
static void read_file(volume *self, uint8_t list[BLOCK]) {
    uint32_t left = rd_be32(list + AT_FILE_SIZE);
    rd_member member = {.index = self->file_count++, .encoding = RD_LATIN1, .size = left};
    bool is_wanted = disks_open_member(self->in.job, &self->path, member);
    verify(self, list);
    for (size_t slot = SLOTS; left > 0 && rd_ok(&self->in);) {
        if (slot > 0) {
            slot--;
            left -= read_data(self, rd_be32(list + AT_SLOTS + 4 * slot), left, is_wanted);
        } else if (load(self, rd_be32(list + AT_EXTENSION), TYPE_EXTENSION, list)) {
            verify(self, list);
            slot = SLOTS;
        }
    }
    if (is_wanted) {
        rd_close_member(&self->in);
    }
    self->fault.kind = RD_OK;
}

/* A wrong checksum is damage, but the files that can still be reached have their own. */
static void enter_folder(volume *self, uint32_t number, const uint8_t header[BLOCK]) {
    if (disks_may_descend(&self->in, &self->path, self->depth)) {
        self->folders[self->depth++] = (open_folder){.block = number, .path_size = self->path.size};
        verify(self, header);
    }
}

/* Gives the next header of its hash chain. Links are passed over. */
static uint32_t read_header(volume *self, uint32_t number) {
    uint8_t header[BLOCK];
    if (!load(self, number, TYPE_HEADER, header)) {
        return 0;
    }
    for (size_t i = 0; i < rd_min(header[AT_NAME], NAME_LENGTH_MAX); i++) {
        disks_path_spell(&self->path, header[AT_NAME + 1 + i]);
    }
    uint32_t chained = rd_be32(header + AT_HASH_CHAIN);
    int32_t kind = (int32_t)rd_be32(header + AT_KIND);
    if (kind == KIND_FILE) {
        read_file(self, header);
    } else if (kind == KIND_FOLDER) {
        disks_path_put(&self->path, '/');
        enter_folder(self, number, header);
    } else {
        verify(self, header);
    }
    return chained;
}

static void walk(volume *self) {
    while (self->depth > 0 && !self->in.job->halted) {
        rd_report(&self->in);
        self->fault.kind = RD_OK;
        open_folder *folder = &self->folders[self->depth - 1];
        self->path.size = folder->path_size;
        if (folder->chained != 0) {
            folder->chained = read_header(self, folder->chained);
        } else if (folder->slot < SLOTS) {
            folder->chained = word_at(&self->in, folder->block, AT_SLOTS + 4 * folder->slot++);
        } else {
            self->depth--;
        }
    }
}

static void decode(rd_job *job) {
    rd_reader disk = rd_input(job);
    uint32_t root = find_root(&disk);
    if (root == 0) {
        rd_fail(&disk, RD_CORRUPT, "the disk has no root block");
        return;
    }
    uint32_t blocks = (uint32_t)rd_min(rd_size(&disk) / BLOCK, BLOCKS_MAX);
    volume *self = rd_allocate(job, sizeof *self + rd_groups(blocks, 8));
    if (self == NULL) {
        return;
    }
    self->in = rd_attempt(&disk, &self->fault);
    self->is_fast = (word_at(&disk, 0, 0) & IS_FAST) != 0;
    self->block_count = blocks;
    uint8_t header[BLOCK];
    if (load(self, root, TYPE_HEADER, header)) {
        enter_folder(self, root, header);
        walk(self);
    }
    rd_extent(job, (uint64_t)blocks * BLOCK);
}

RD_FORMAT(disks_adf_format, .id = "amiga-adf", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "Amiga floppy image or hardfile, OFS or FFS",
          .recognition = "DOS and a byte below 6, and a root block in the middle",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = 8 * RD_KIB + BLOCKS_MAX / 8, .probe = probe,
          .confirm = confirm, .decode = decode);
