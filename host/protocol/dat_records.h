/* What a DAT says, as its parser hands it to the trusted side: one artifact, in which each
 * dat_record is followed by its name and a NUL. Nothing in it is aligned. */
#ifndef HOST_PROTOCOL_DAT_RECORDS_H
#define HOST_PROTOCOL_DAT_RECORDS_H

#include <retrodec/abi.h>

enum {
    DAT_SHA1_SIZE = 20,
    DAT_NAME_MAX = 2048,    /* with its NUL */
    DAT_FILE_MIB_MAX = 512, /* of one DAT */
    DAT_TABLE_MIB_MAX = 128 /* the records of all the DATs of a run */
};

#define DAT_ANY_SIZE UINT64_MAX

typedef enum dat_kind {
    DAT_TITLE,   /* the name of the DAT */
    DAT_BY_SHA1, /* an entry that is known by its SHA-1 alone */
    DAT_BY_CRC,  /* one that is known by its CRC-32 and its size */
    DAT_GAME,    /* the game that has all entries since the last game */
    DAT_KIND_COUNT
} dat_kind;

typedef struct dat_record {
    uint64_t size;
    uint32_t crc;
    uint8_t sha1[DAT_SHA1_SIZE];
    uint32_t kind;      /* dat_kind */
    uint32_t name_size; /* with its NUL */
} dat_record;

#endif
