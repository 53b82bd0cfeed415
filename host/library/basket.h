/* Keeps a file's artifacts in memory, until they are handed to the caller with its line. */
#ifndef HOST_LIBRARY_BASKET_H
#define HOST_LIBRARY_BASKET_H

#include <jansson.h>

#include "library/handover.h"

/* A zeroed basket is empty. It must not move once it has given a sink. */
typedef struct basket {
    retrodec_request request;
    handover checker;
    buffer kept; /* pointers */
} basket;

artifact_sink basket_sink(basket *self);

/* Moves what it holds into a new file, for retrodec_file_free. NULL if memory ran out. */
retrodec_file *basket_empty(basket *self, const json_t *line, const char *on_disk);

void basket_free(basket *self);

#endif
