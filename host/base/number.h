/* Numbers as users write them. */
#ifndef HOST_BASE_NUMBER_H
#define HOST_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Decimal or 0x hexadecimal, with nothing around it but a minus sign. */
bool number_parse(const char *text, int64_t *number);

/* A positive number that may end in K, M, G or T, which are powers of 1024 with or without a B or
 * an iB behind them. With one of these it may have a fraction. */
bool number_parse_size(const char *text, uint64_t *size);

enum { MILLISECONDS_PER_SECOND = 1000 };

/* A positive number that may have a fraction, and may end in s. */
bool number_parse_seconds(const char *text, uint64_t *milliseconds);

#endif
