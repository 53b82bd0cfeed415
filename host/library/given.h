/* Takes in what a caller has filled, who may have been built against another version. */
#ifndef HOST_LIBRARY_GIVEN_H
#define HOST_LIBRARY_GIVEN_H

#include <retrodec/abi.h>

/* Copies a struct that starts with its size, or zeroes the copy if it is NULL. A later version's
 * struct is taken as long as it leaves the fields that are unknown here at zero. */
bool given_struct(void *copy, size_t size, const void *given, rd_fault *fault);

bool given_flags(uint32_t flags, uint32_t known, rd_fault *fault);

typedef struct given_option {
    char name[RD_ID_MAX];
    const char *value; /* NULL if there is no `=` */
} given_option;

/* Splits "NAME=VALUE". */
given_option given_option_split(const char *text);

#endif
