/* Checks a user's KEY=VALUE options against those that a format declares. */
#ifndef HOST_RUNTIME_OPTIONS_H
#define HOST_RUNTIME_OPTIONS_H

#include <retrodec/abi.h>

/* Whether the declarations are complete and their defaults valid. */
bool options_are_valid(const rd_format *format);

/* The item of a request's list that gives a format's option, or NULL. ID.KEY wins over KEY, and
 * else the last. */
const char *options_find(const char *list, const char *id, const char *key);

/* Fills a value for each declared option from a request's list, whose other keys are ignored. */
bool options_resolve(const rd_format *format, const char *list, rd_value values[RD_OPTIONS_MAX],
                     rd_fault *fault);

#endif
