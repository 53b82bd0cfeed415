/* Numbers as users write them. */
#ifndef HOST_BASE_NUMBER_H
#define HOST_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Decimal or 0x hexadecimal, with nothing around it but a minus sign. */
bool number_parse(const char *text, int64_t *number);

/* A positive number that may end in K, M or G, which are powers of 1024. */
bool number_parse_size(const char *text, uint64_t *size);

#endif
