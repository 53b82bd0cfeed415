/* A bundle holds all that a job can depend on, in one fuzzable file:
 *
 *     retrodec bundle
 *     WORD WORD ...
 *     --retrodec file NAME
 *     the input's bytes
 *     --retrodec file NAME
 *     a companion's bytes
 *
 * A word is an option as KEY=VALUE, `roomy`, or a switch that changes the task. There are no
 * lengths for a mutation to break. Words and names are Latin-1, so that any bytes make valid UTF-8.
 */
#ifndef FUZZ_HARNESS_BUNDLE_H
#define FUZZ_HARNESS_BUNDLE_H

#include <retrodec/bytes.h>

#include "harness/harness.h"

enum { BUNDLE_FILES_MAX = 16, BUNDLE_NAME_MAX = 256 };

/* The parts, which point into the bundle's bytes. File 0 is the input. */
typedef struct bundle {
    rd_span words;
    rd_span names[BUNDLE_FILES_MAX];
    rd_span contents[BUNDLE_FILES_MAX];
    size_t file_count;
} bundle;

/* False if the magic or the input is missing. */
bool bundle_parse(rd_span bytes, bundle *parts);

/* The inverse of parsing: the words, and then each file in turn. */
buffer bundle_begin(const char *words);
void bundle_add(buffer *bytes, const harness_file *file);

/* Takes the next word off a line of them. Empty at the end. */
rd_span bundle_next_word(rd_span *words);

/* Any number gives one of the switches. */
const char *bundle_switch(size_t number);

/* It points into itself, so it cannot be copied. */
typedef struct bundle_job {
    harness_job job;
    harness_file companions[BUNDLE_FILES_MAX];
    char names[BUNDLE_FILES_MAX][BUNDLE_NAME_MAX];
} bundle_job;

/* The job that a bundle asks of a format (NULL: of whichever is detected). Its files have names
 * that one folder could hold. */
void bundle_make_job(const bundle *parts, const rd_format *format, bundle_job *made);

#endif
