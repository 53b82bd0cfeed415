/* Turns a fuzzer's input into what the command-line program takes. */
#ifndef FUZZ_HARNESS_UNPACK_H
#define FUZZ_HARNESS_UNPACK_H

#include "harness/harness.h"

/* Writes the job's files into a folder, and prints the arguments of the `retrodec` command that
 * does the same job, each ended by a NUL. */
void unpack_job(const harness_job *job, const char *folder);

#endif
