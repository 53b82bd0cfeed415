/* A family's share of corpus/, and the seeds of its fuzz targets. */
#ifndef TESTS_SUPPORT_CORPUS_H
#define TESTS_SUPPORT_CORPUS_H

#include "support/put.h"

typedef struct corpus corpus;

typedef struct corpus_file {
    const char *path;    /* below the family's folder; files in one folder are companions */
    const char *format;  /* NULL for a file that is only a companion */
    const char *options; /* KEY=VALUE, separated by spaces; may be NULL */
    bool is_seed_only;   /* a variant for the fuzzers, perhaps damaged, that is not committed */
} corpus_file;

/* Writes the file and frees its bytes. */
void corpus_add(corpus *out, corpus_file file, buffer bytes);

/* Adds a file of corpus/. */
static inline void add_file(corpus *out, const char *format, const char *path, buffer bytes) {
    corpus_add(out, (corpus_file){.path = path, .format = format}, bytes);
}

/* Adds a file that only the fuzzers get. */
static inline void add_seed(corpus *out, const char *format, const char *path, const char *options,
                            buffer bytes) {
    corpus_add(out, (corpus_file){path, format, options, .is_seed_only = true}, bytes);
}

/* Each family defines this, in tests/encoders/FAMILY/corpus.c. */
void make_corpus(corpus *out);

#endif
