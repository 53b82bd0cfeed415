/* Finds paged graphics in a ROM without running it. */
#ifndef DECODERS_ATARI7800_REGIONS_H
#define DECODERS_ATARI7800_REGIONS_H

#include <retrodec/plugin.h>

typedef struct maria_region {
    uint32_t first_page, page_count;
    uint32_t zone_height; /* a guess: 8 or 16 */
} maria_region;

/* Moves on to the next region of a ROM of whole pages; start with a zeroed one. False at the end.
 */
bool atari7800_next_region(const rd_reader *rom, maria_region *region);

#endif
