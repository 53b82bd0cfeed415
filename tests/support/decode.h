/* Decoding in tests, with every built-in format competing, and assertions on what comes out. */
#ifndef TESTS_SUPPORT_DECODE_H
#define TESTS_SUPPORT_DECODE_H

#include <jansson.h>
#include <retrodec/text.h>

#include "harness/harness.h"
#include "support/art_files.h"
#include "support/cmocka_all.h"
#include "support/put.h"
#include "support/rng.h"

typedef struct decode_case {
    const char *name;
    buffer bytes;
    const char *format;  /* NULL: detect it */
    const char *hint;    /* the format that its container expects */
    const char *options; /* KEY=VALUE, separated by spaces */
    const char *limit;   /* NAME=VALUE */
    named_file companions[10];
    job_task task;
    bool as_archive; /* as in the CLI, an RD_ARCHIVE format gives entries and is called "archive" */
    bool no_render;
    bool guesses;
    bool no_players; /* otherwise songs go to harness/stand_in.h */
    bool encoded;    /* PNG and WAV instead of bare pixels and samples */
    bool once;       /* skip the comparisons, for an input that is too large to repeat */
} decode_case;

/* Decodes the file whole, then in windows of 1, 7 and 4096 bytes and with the portable kernels,
 * and fails the test unless all agree. The result lives until the next call. */
const harness_result *decode(decode_case input);

/* The same, and then frees the file and its companions. */
const harness_result *decode_and_free(decode_case input);
void free_case(decode_case *input);

static inline const harness_result *decode_named(const char *name, buffer file) {
    return decode_and_free((decode_case){.name = name, .bytes = file});
}

/* Takes over the last result, so that it outlives the next call. It needs harness_free. */
harness_result take_result(void);

/* Like decode, with other plugins than the built-in ones. */
const harness_result *decode_with(const rd_plugin *plugin, decode_case input);

void expect_ok(const harness_result *result, const char *format);
/* The error's message must contain these words. */
void expect_error(const harness_result *result, file_status status, rd_error kind,
                  const char *words);
void expect_unknown(const harness_result *result);
/* Both are 0 if the format accounts for the whole file. */
void expect_unread(const harness_result *result, uint64_t offset, uint64_t size);
/* The result must list this companion as missing. */
void expect_missing(const harness_result *result, const char *name);

const artifact *expect_artifact(const harness_result *result, const char *name);
void expect_no_artifact(const harness_result *result, const char *name);

/* These compare an artifact's bytes, pixels or samples, unless those are given as NULL. */
const artifact *expect_bytes(const harness_result *result, const char *name, const void *bytes,
                             size_t size);
const artifact *expect_picture(const harness_result *result, const char *name, uint32_t width,
                               uint32_t height, const uint8_t *pixels);

/* Fails unless a rectangle of an indexed picture holds these pixels. */
void expect_region(const artifact *picture, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                   const uint8_t *pixels);

/* A JSON artifact or map, parsed. It lives until the next call. */
const json_t *expect_json(const harness_result *result, const char *name);

/* The artifact must hold all that this JSON does, written with ' for ". A record may have more
 * keys; a list must have the same length. */
RD_PRINTF(3)
void expect_facts(const harness_result *result, const char *name, const char *format, ...);

/* A cell of a map from expect_json. */
uint32_t map_cell(const json_t *map, const char *layer, uint32_t x, uint32_t y);

#endif
