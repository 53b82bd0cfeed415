/* What the parts of the RNC packer share. */
#ifndef TESTS_ENCODERS_DOS_RNC_STEPS_H
#define TESTS_ENCODERS_DOS_RNC_STEPS_H

#include "encoders/dos/rnc.h"

typedef struct rnc_script {
    const uint8_t *plain; /* at the next step's literals */
    const rnc_step *step, *end;
    rnc_style style; /* its key turns as literals are written */
} rnc_script;

/* Writes literals, encrypted if there is a key, and moves over them. */
void rnc_put_literals(buffer *out, rnc_script *script, size_t count);

/* How much of a match each coding can express: all, less, or 0. */
size_t rnc_fit_method1(size_t distance, size_t length);
size_t rnc_fit_method2(size_t distance, size_t length);
size_t rnc_fit_old(size_t distance, size_t length);

/* These give the number of chunks. */
size_t rnc_put_method1(buffer *out, rnc_script script);
size_t rnc_put_method2(buffer *out, rnc_script script);

/* In the order of reading, which is the reverse of the file's. */
void rnc_put_old(buffer *out, rnc_script script);

#endif
