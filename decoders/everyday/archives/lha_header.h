/* The header in front of each entry of an LHA archive, in any of its four levels. */
#ifndef DECODERS_ARCHIVES_LHA_HEADER_H
#define DECODERS_ARCHIVES_LHA_HEADER_H

#include "checked_stream.h"

enum { LHA_COMMON_SIZE = 22 /* what every level has */, LHA_NAME_MAX = 1024 };

/* Its bytes hold no NUL. What does not fit is left out. */
typedef struct lha_name {
    size_t size;
    bool is_unicode; /* then it is in UTF-8, whatever the code page */
    uint8_t bytes[LHA_NAME_MAX];
} lha_name;

typedef struct lha_header {
    char method[4]; /* without its dashes */
    uint8_t level;
    uint8_t system;     /* a letter, from level 1 on */
    uint16_t unix_mode; /* or 0 */
    uint32_t code_page; /* or 0 */
    checked_stream stream;
    lha_name folder, file; /* the folder ends with a slash */
} lha_header;

/* Whether LHA_COMMON_SIZE bytes have a method and a level in their places. */
bool archives_lha_is_likely(const uint8_t *bytes);

/* Moves to the next such bytes. Finding none is no fault. */
bool archives_lha_search(rd_reader *in);

/* Leaves the reader at the entry's packed bytes, or fails it. */
bool archives_lha_read_header(rd_reader *in, lha_header *header);

#endif
