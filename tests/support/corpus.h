/* A family's share of corpus/, and the seeds of its fuzz targets. */
#ifndef TESTS_SUPPORT_CORPUS_H
#define TESTS_SUPPORT_CORPUS_H

#include "support/put.h"
#include "support/roll.h"

typedef struct corpus {
    const char *family;
    const char *folder;
    bool wants_seeds;
} corpus;

/* CORPUS(name) { add_file(out, ...); } defines a maker, which corpus_main.c finds by itself. */
#define CORPUS(name) \
    static void corpus_of_##name(corpus *out); \
    ENROLL(corpus_roll, #name, corpus_of_##name) \
    static void corpus_of_##name(corpus *out)

typedef struct corpus_file {
    const char *path;    /* below the family's folder; files in one folder are companions */
    const char *format;  /* NULL for a file that is only a companion */
    const char *options; /* KEY=VALUE, separated by spaces; may be NULL */
    bool is_seed_only;   /* a variant for the fuzzers, perhaps damaged, that is not committed */
} corpus_file;

/* Writes the file and frees its bytes. If it has a format, it is listed on the standard output as a
 * line of format, path and options, separated by tabs. */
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

/* Adds a file of corpus/ that a Debian tool makes from our art. The recipe is a shell command that
 * leaves a file with the path's last name in its folder, where it finds the sample members,
 * FRAME0.PCX to FRAME3.PCX (the scene in motion) and SCENE.RAW (320x200 indices). It is run only if
 * corpus/ lacks the file, so no test needs the tool or depends on its version. */
void add_tool_file(corpus *out, const char *format, const char *path, const char *recipe);

/* A committed file, such as "dos/MONO.PCX". */
buffer corpus_load(const char *path);

#endif
