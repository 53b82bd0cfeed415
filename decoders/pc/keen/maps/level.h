/* A level of the editor TED5: a header, and up to three planes of words. */
#ifndef DECODERS_KEEN_MAPS_LEVEL_H
#define DECODERS_KEEN_MAPS_LEVEL_H

#include "keen/tables/dictionary.h"

enum {
    TED5_SLOTS = 100,
    TED5_PLANES = 3,
    TED5_NAME_SIZE = 16,
    TED5_CELLS_MAX = UINT16_MAX / 2, /* a plane states its size in 16 bits */
    TED5_HEAD_SIZE = 2 + 4 * TED5_SLOTS,
    TED5_LONG_HEAD_SIZE = TED5_HEAD_SIZE + TED5_SLOTS
};

/* What MAPHEAD holds: the tag of runs, each level's offset, and in Keen Dreams the packed size of
 * each level's header. */
typedef struct keen_map_head {
    uint8_t bytes[TED5_LONG_HEAD_SIZE];
    bool has_dictionary;
    keen_dictionary dictionary;
} keen_map_head;

typedef struct keen_level {
    uint32_t width, height;
    uint8_t name[TED5_NAME_SIZE];
    const char *compression;
    uint64_t end; /* of its last part in the file */
    bool has_plane[TED5_PLANES];
    uint16_t planes[TED5_PLANES][TED5_CELLS_MAX];
    uint8_t runs[UINT16_MAX]; /* of the plane that is being read */
} keen_level;

bool keen_has_level(const keen_map_head *head, uint32_t slot);

/* False fails the reader. */
bool keen_read_level(const rd_reader *file, const keen_map_head *head, uint32_t slot,
                     keen_level *level);

/* Finds the input's head, beside it or in the program, by reading levels. False fails the input. */
bool keen_find_map_head(rd_job *job, const rd_value *exe, keen_map_head *head, keen_level *level);

#endif
