/* Just enough of a plugin's host to run the plugin API's reader and the shared codecs on the input.
 * What they write goes to the open entry. */
#ifndef HOST_UNPACK_INPUT_JOB_H
#define HOST_UNPACK_INPUT_JOB_H

#include "shared/codecs/lz_window.h"
#include "unpack/entries.h"
#include "unpack/stream.h"

typedef struct input_job {
    rd_job job;
    rd_source source;
    const stream *in;
    entry_writer *out;
    rd_fault halt; /* why the job is halted, unless nobody takes its bytes any more */
    uint32_t crc;  /* CRC-32 of what was written since it was last set to 0 */
    uint8_t window[RD_BORROW_MAX];
    _Alignas(max_align_t) uint8_t memory[LZ_MEMORY]; /* lent to one LZ window at a time */
} input_job;

/* Gives a reader of the whole input. */
rd_reader input_job_open(input_job *self, const stream *in, entry_writer *out);

#endif
