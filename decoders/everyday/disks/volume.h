/* What a walk through any file system needs: the path so far, and the blocks that are taken. */
#ifndef DECODERS_DISKS_VOLUME_H
#define DECODERS_DISKS_VOLUME_H

#include <retrodec/plugin.h>

enum { DISKS_DEPTH_MAX = 64, DISKS_PATH_MAX = 1024 };

typedef struct disks_path {
    size_t size; /* above DISKS_PATH_MAX if it did not fit */
    uint8_t bytes[DISKS_PATH_MAX];
} disks_path;

static inline void disks_path_put(disks_path *path, uint32_t byte) {
    if (path->size < DISKS_PATH_MAX) {
        path->bytes[path->size] = (uint8_t)byte;
    }
    path->size++;
}

/* Adds a byte of a name, which must not be taken for a separator. */
static inline void disks_path_spell(disks_path *path, uint32_t byte) {
    disks_path_put(path, byte == '/' || byte == '\\' ? '_' : byte);
}

/* Whether a walk may go into the folder that the path names. */
static inline bool disks_may_descend(const rd_reader *in, const disks_path *path, size_t depth) {
    return (depth < DISKS_DEPTH_MAX && path->size < DISKS_PATH_MAX) ||
           rd_fail(in, RD_LIMIT, "folders are nested deeper than %d levels or %d bytes",
                   DISKS_DEPTH_MAX, DISKS_PATH_MAX);
}

static inline bool disks_open_member(rd_job *job, const disks_path *path, rd_member member) {
    member.name = path->bytes;
    member.name_size = (size_t)rd_min(path->size, DISKS_PATH_MAX);
    return rd_open_member(job, member);
}

/* A block has one owner. So no chain can loop, and no disk gives more bytes than it holds. */
static inline bool disks_claim(uint8_t *taken, uint32_t block) {
    uint8_t bit = (uint8_t)(1U << block % 8);
    bool is_free = (taken[block / 8] & bit) == 0;
    taken[block / 8] |= bit;
    return is_free;
}

#endif
