/* How a target fails. Every failure aborts, which each engine takes for a finding. */
#ifndef FUZZ_HARNESS_VERDICT_H
#define FUZZ_HARNESS_VERDICT_H

#include <retrodec/text.h>

/* Prints "FINDING: oracle: details". The runner groups findings by that line. */
RD_PRINTF(2) _Noreturn void verdict_fail(const char *oracle, const char *format, ...);

#define VERIFY(condition) ((condition) ? (void)0 : verdict_fail("invariant", "%s", #condition))

/* Fails once the process has used this much more CPU time; 0 lifts the deadline. A busy machine
 * does not bring it nearer. */
void verdict_set_deadline(unsigned seconds);

/* Under MemorySanitizer, fails if any of these bytes was never set. */
void verdict_require_set(const void *bytes, size_t size);

/* For bytes that an engine wrote, since MemorySanitizer does not see its stores. */
void verdict_assume_set(const void *bytes, size_t size);

/* Call once, before any job. */
void verdict_start(void);

#endif
