/* Finds the places where any of many signatures may start, 32 bytes at a time.
 *
 * Each signature falls in one of eight buckets. For each of its first three bytes, two tables say
 * which buckets allow a given low and high nibble; a place is a candidate if some bucket passes all
 * six. Sixteen entries a table is what one vector shuffle can look up. */
#ifndef HOST_RUNTIME_SCAN_H
#define HOST_RUNTIME_SCAN_H

#include "runtime/registry.h"

enum { SCAN_BUCKETS = 8 };

/* A bit for each nibble that is allowed in each of three bytes. */
typedef struct nibble_sets {
    uint16_t low[SIGNATURE_MIN];
    uint16_t high[SIGNATURE_MIN];
} nibble_sets;

/* A zeroed scanner finds nothing. */
typedef struct scanner {
    uint8_t low[SIGNATURE_MIN][16];
    uint8_t high[SIGNATURE_MIN][16];
    nibble_sets buckets[SCAN_BUCKETS]; /* the same, by bucket */
} scanner;

/* How many bytes of a signature come before its "first three": those that its mask leaves open, and
 * that would make every place a candidate. The signature starts that far before the candidate. */
size_t scanner_lead(const rd_carver *carver);

void scanner_add(scanner *scan, const rd_carver *carver);

/* The first candidate below `places`, or `places`. Two more bytes than that must be readable. */
size_t scanner_find(const scanner *scan, const uint8_t *bytes, size_t places, uint32_t cpu);

#endif
