/* Keeps paths apart in a folder that folds case: one that is taken goes by PATH~NUMBER. */
#ifndef HOST_OUTPUT_CASELESS_H
#define HOST_OUTPUT_CASELESS_H

#include <jansson.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdint.h>

/* A zeroed one is empty. */
typedef struct caseless_names {
    json_t *taken;    /* for each path in capitals, the last number that it was given */
    locale_t unicode; /* without it, only ASCII has cases */
} caseless_names;

/* 0 if the path is free, or else the number that makes it so. */
uint32_t caseless_number(const caseless_names *self, const char *path);

/* Both are false if memory ran out. The second takes the folders that a path lies in. */
bool caseless_take(caseless_names *self, const char *path, uint32_t number);
bool caseless_take_folders(caseless_names *self, const char *path);

/* It is empty again. */
void caseless_free(caseless_names *self);

#endif
