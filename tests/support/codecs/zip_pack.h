/* Zips in the methods for which there is an encoder here. */
#ifndef TESTS_SUPPORT_CODECS_ZIP_PACK_H
#define TESTS_SUPPORT_CODECS_ZIP_PACK_H

#include "support/put.h"

typedef enum zip_method {
    ZIP_STORE,
    ZIP_SHRINK,
    ZIP_REDUCE_1,
    ZIP_REDUCE_4 = 5,
    ZIP_IMPLODE,
    ZIP_DEFLATE = 8,
    ZIP_DEFLATE64
} zip_method;

typedef struct zip_item {
    const char *name;
    rd_span bytes;
    zip_method method;
    unsigned flags; /* bit 3 adds a data descriptor */
} zip_item;

buffer zip_pack(const zip_item *items, size_t count);

#endif
