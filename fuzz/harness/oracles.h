/* What must hold for every job, whatever its input. docs/fuzzing.md lists the oracles. */
#ifndef FUZZ_HARNESS_ORACLES_H
#define FUZZ_HARNESS_ORACLES_H

#include "harness/harness.h"

/* Small limits keep the fuzzers quick; roomy ones let whole levels be drawn. */
limits oracle_limits(bool is_roomy);

/* Runs the job, then again with other windows or kernels, and fails if an oracle does. A fuzzer
 * tries one such variant, which the input picks; a thorough check tries them all. */
void oracle_check(runtime *engine, harness_job job, bool is_thorough);

#endif
