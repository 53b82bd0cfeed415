/* Packers, and small programs of our own to pack. A stub is only what a reader looks at. */
#ifndef TESTS_DECODERS_PROGRAMS_PACKERS_H
#define TESTS_DECODERS_PROGRAMS_PACKERS_H

#include "shared/mz.h"
#include "support/codecs/matches.h"
#include "support/kit.h"

/* It owns nothing. */
typedef struct plan {
    rd_span image;
    mz_registers start;
    size_t relocation_count;
    const uint32_t *relocations; /* addresses, in rising order */
} plan;

/* Prints our story, and also holds a sound and a picture. Both images are whole paragraphs. */
plan small_program(void);
/* 200 KB of seeded runs, repeats and noise, with relocations near to and far from each other. */
plan large_program(void);

enum { PACKED_BODY_AT = 32 };

/* A header without relocations, and the body, which it takes over. */
buffer plain_exe(buffer body, uint16_t cs, uint16_t ip);
/* Where CS:0 is in a file. */
size_t stub_offset(buffer exe);
void put_banked_relocations(buffer *out, plan program);

/* The three artifacts are those of this program, with this overlay. */
void expect_program(const harness_result *result, const char *format, plan program,
                    const char *overlay);
/* The file has failed with these words, and left nothing. */
void expect_refused(const harness_result *result, rd_error kind, const char *words);

/* The inverse of programs/flag_stream.h. */
typedef struct flag_writer {
    buffer out;
    size_t word_at;
    unsigned used;
} flag_writer;

flag_writer start_flags(void);
/* The highest bit goes first. */
void put_flags(flag_writer *flags, unsigned value, unsigned count);
/* The same for a text of 0 and 1. */
void put_code(flag_writer *flags, const char *code);

typedef enum lzexe_version { LZEXE_090, LZEXE_091, LZEXE_091E } lzexe_version;

buffer lzexe_pack(plan program, lzexe_version version);
buffer exepack_pack(plan program, unsigned skip);

#endif
