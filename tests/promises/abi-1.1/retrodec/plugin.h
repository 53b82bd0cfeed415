/* Everything that a decoder needs. */
#ifndef RETRODEC_PLUGIN_H
#define RETRODEC_PLUGIN_H

#include "facts.h"
#include "image.h"
#include "job.h"
#include "listing.h"
#include "members.h"
#include "sink.h"
#include "songs.h"

/* A build that links several plugins into one program gives each descriptor its own name. */
#ifndef RD_ENTRY
#define RD_ENTRY retrodec_plugin
#endif

/* RD_FORMAT(toy_format, .id = "toy", ...); */
#define RD_FORMAT(name, ...) const rd_format name = {.struct_size = sizeof(rd_format), __VA_ARGS__}

/* The same, for one that is listed by RD_SONG_FORMATS. */
#define RD_SONG_FORMAT RD_FORMAT

/* Among the fields of a format: its array of rd_option. */
#define RD_OPTIONS(array) .options = (array), .option_count = RD_COUNT(array)

#define RD_CARVER(name, ...) const rd_carver name = {.struct_size = sizeof(rd_carver), __VA_ARGS__}

/* Among the fields of a carver: its signature, a string literal. */
#define RD_SIGNATURE(text) .signature = (text), .signature_size = sizeof(text) - 1

/* RD_PLUGIN(.name = "toy", RD_FORMATS(&toy_format), RD_CARVERS(&toy_carver)); */
#define RD_PLUGIN(...) \
    __attribute__((visibility("default"))) const rd_plugin RD_ENTRY = { \
        .abi_version = RD_ABI_VERSION, .struct_size = sizeof(rd_plugin), __VA_ARGS__}

#define RD_FORMATS(...) .formats = ((const rd_format *const[]){__VA_ARGS__, NULL})
#define RD_SONG_FORMATS(...) .song_formats = ((const rd_format *const[]){__VA_ARGS__, NULL})
#define RD_CARVERS(...) .carvers = ((const rd_carver *const[]){__VA_ARGS__, NULL})

/* A vector kernel is compiled under `#if RD_HAVE_AVX2`, marked RD_AVX2, and called only when
 * job->cpu has RD_CPU_AVX2. */
#if defined(__x86_64__)
#define RD_HAVE_AVX2 1
#define RD_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#else
#define RD_HAVE_AVX2 0
#endif

#endif
