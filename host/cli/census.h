/* Adds up the results in an output folder, into the document that `report --json` prints. */
#ifndef HOST_CLI_CENSUS_H
#define HOST_CLI_CENSUS_H

#include <jansson.h>
#include <retrodec/abi.h>

/* The counts that each game and the total have, in the order in which they are shown. */
typedef enum census_count {
    COUNT_FILES,
    COUNT_BYTES,
    COUNT_OK,
    COUNT_DAMAGED,
    COUNT_PICTURES,
    COUNT_ANIMATIONS,
    COUNT_MAPS,
    COUNT_SOUNDS,
    COUNT_SONGS,
    COUNT_UNKNOWN_PROGRAMS,
    COUNT_UNKNOWN_EMPTY,
    COUNT_UNKNOWN_DATA,
    COUNT_UNKNOWN_DATA_BYTES,
    COUNT_DUPLICATES,
    CENSUS_COUNTS
} census_count;

extern const char *const census_keys[CENSUS_COUNTS];

/* NULL on failure. Its lists are sorted, so that the same results give the same document. */
json_t *census_take(const char *folder, rd_fault *fault);

#endif
