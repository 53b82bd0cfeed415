#include "fat_files.h"

#include "fat_names.h"

enum {
    AT_ATTRIBUTES = 11,
    AT_CLUSTER = 26,
    AT_SIZE = 28,
    IS_LABEL = 0x08,
    IS_FOLDER = 0x10,
    ATTRIBUTE_BITS = 0x3f,
    NAME_PIECE = 0x0f,
    END_MARKS = 8 /* the greatest values of a link */
};

typedef struct open_folder {
    uint64_t next, end; /* the entries that are left in this cluster, or in the root */
    uint32_t cluster;   /* 0 for the root */
    size_t path_size;
} open_folder;

typedef struct volume {
    rd_reader in; /* an attempt, whose fault is that of one file or folder */
    rd_fault fault;
    fat_layout layout;
    uint32_t file_count;
    size_t depth;
    open_folder folders[DISKS_DEPTH_MAX];
    disks_path path;
    fat_long_name long_name;
    uint8_t taken[FAT_CLUSTER_END_MAX / 8 + 1];
    uint8_t table[FAT_CLUSTER_END_MAX * 2];
} volume;

_Static_assert(sizeof(volume) < FAT_FILES_MEMORY, "the declared memory holds a volume");

static uint32_t link_of(const volume *self, uint32_t cluster) {
    uint32_t bits = self->layout.link_bits;
    uint32_t place = cluster * bits;
    return (uint32_t)rd_le16(self->table + place / 8) >> place % 8 & ((1U << bits) - 1);
}

static bool is_end_mark(const volume *self, uint32_t link) {
    return link >= (1U << self->layout.link_bits) - END_MARKS;
}

static uint64_t place_of(const volume *self, uint32_t cluster) {
    return self->layout.data + (uint64_t)(cluster - FAT_FIRST_CLUSTER) * self->layout.cluster_size;
}

static bool claim(volume *self, uint32_t cluster) {
    if (cluster < FAT_FIRST_CLUSTER || is_end_mark(self, cluster)) {
        return rd_fail(&self->in, RD_CORRUPT, "a chain of clusters ends too early");
    }
    if (cluster >= self->layout.cluster_end) {
        return rd_fail(&self->in, RD_CORRUPT, "a chain leads to cluster %u, outside the disk",
                       cluster);
    }
    return disks_claim(self->taken, cluster) ||
           rd_fail(&self->in, RD_CORRUPT,
                   "cluster %u is used twice: a chain loops or is cross-linked", cluster);
}

static void claim_chain(volume *self, uint32_t cluster, uint32_t size) {
    uint64_t count = rd_groups(size, self->layout.cluster_size);
    for (; count > 0 && claim(self, cluster); count--) {
        cluster = link_of(self, cluster);
    }
}

/* Clusters that follow each other are read as one run. */
static void copy_chain(const volume *self, uint32_t cluster, uint64_t left) {
    while (left > 0 && rd_ok(&self->in)) {
        rd_reader run = rd_at(&self->in, place_of(self, cluster));
        uint64_t size = self->layout.cluster_size;
        for (; size < left && link_of(self, cluster) == cluster + 1; cluster++) {
            size += self->layout.cluster_size;
        }
        size = rd_min(size, left);
        rd_copy(&run, size);
        left -= size;
        cluster = link_of(self, cluster);
    }
}

/* A file takes its clusters even if nobody wants it, so that the others fare the same. */
static void read_file(volume *self, uint32_t cluster, uint32_t size) {
    claim_chain(self, cluster, size);
    rd_member member = {.index = self->file_count++, .encoding = RD_UTF8, .size = size};
    if (disks_open_member(self->in.job, &self->path, member)) {
        copy_chain(self, cluster, size);
        rd_close_member(&self->in);
    }
    self->fault.kind = RD_OK;
}

static bool move_to_cluster(volume *self, open_folder *folder, uint32_t cluster) {
    if (!claim(self, cluster)) {
        return false;
    }
    folder->cluster = cluster;
    folder->next = place_of(self, cluster);
    folder->end = folder->next + self->layout.cluster_size;
    return true;
}

static void enter_folder(volume *self, uint32_t cluster) {
    disks_path_put(&self->path, '/');
    open_folder folder = {.path_size = self->path.size};
    if (disks_may_descend(&self->in, &self->path, self->depth) &&
        move_to_cluster(self, &folder, cluster)) {
        self->folders[self->depth++] = folder;
    }
}

/* False at the folder's end. */
static bool next_entry(volume *self, open_folder *folder, uint8_t entry[FAT_ENTRY_SIZE]) {
    if (folder->next == folder->end) {
        uint32_t link = link_of(self, folder->cluster);
        if (folder->cluster == 0 || is_end_mark(self, link) ||
            !move_to_cluster(self, folder, link)) {
            return false;
        }
    }
    rd_seek(&self->in, folder->next);
    folder->next += FAT_ENTRY_SIZE;
    return rd_bytes(&self->in, entry, FAT_ENTRY_SIZE) && entry[0] != '\0';
}

static void read_entry(volume *self, const uint8_t *entry) {
    uint8_t attributes = entry[AT_ATTRIBUTES];
    if ((attributes & ATTRIBUTE_BITS) == NAME_PIECE) {
        disks_fat_add_piece(&self->long_name, entry);
        return;
    }
    if (entry[0] != FAT_DELETED && entry[0] != '.' && (attributes & IS_LABEL) == 0) {
        disks_fat_spell(&self->path, &self->long_name, entry);
        if ((attributes & IS_FOLDER) != 0) {
            enter_folder(self, rd_le16(entry + AT_CLUSTER));
        } else {
            read_file(self, rd_le16(entry + AT_CLUSTER), rd_le32(entry + AT_SIZE));
        }
    }
    self->long_name.latest = 0;
}

static void walk(volume *self) {
    while (self->depth > 0 && rd_ok(&self->in)) {
        open_folder *folder = &self->folders[self->depth - 1];
        uint8_t entry[FAT_ENTRY_SIZE];
        self->path.size = folder->path_size;
        if (next_entry(self, folder, entry)) {
            read_entry(self, entry);
        } else {
            self->long_name.latest = 0;
            self->depth--;
        }
        rd_report(&self->in);
        self->fault.kind = RD_OK;
    }
}

void disks_fat_read_files(const rd_reader *in, const fat_layout *layout, const char *prefix) {
    volume *self = rd_allocate(in->job, sizeof *self);
    if (self == NULL) {
        return;
    }
    self->in = rd_attempt(in, &self->fault);
    self->layout = *layout;
    while (*prefix != '\0') {
        disks_path_put(&self->path, (uint8_t)*prefix++);
    }
    self->folders[self->depth++] = (open_folder){.next = layout->root,
                                                 .end = layout->root + layout->root_size,
                                                 .path_size = self->path.size};
    rd_seek(&self->in, layout->table);
    rd_bytes(&self->in, self->table,
             (size_t)rd_groups((uint64_t)layout->cluster_end * layout->link_bits, 8));
    if (rd_report(&self->in)) {
        walk(self);
    }
    rd_release(in->job, self);
}
