/* Times a hot loop beside a rival that does the same work. */
#ifndef BENCH_KERNEL_H
#define BENCH_KERNEL_H

#include "support/put.h"

/* One pass over the input. */
typedef void kernel_pass(const void *input, uint8_t *output);

typedef struct kernel {
    const char *name; /* lower case and dashes */
    const void *input;
    size_t output_size; /* speeds count these bytes; both passes get 64 spare ones behind them */
    kernel_pass *ours;
    /* The tests' plain reference, whose output ours must equal. Without one it is only counted. */
    kernel_pass *baseline;
} kernel;

/* Checks and times a kernel, beside its baseline and a memcpy of its output, and prints a line of
 * JSON. Under `--count` it only runs the kernel once, for callgrind, and prints its name. */
void kernel_measure(kernel work);

/* The RD_CPU_ bits to choose a kernel by. */
uint32_t kernel_cpu(void);

/* Each program defines this, to build its inputs and measure them. `files` are the user's, ended
 * by NULL: a program that finds its formats among them measures those instead of its own. */
void measure_kernels(char *const *files);

/* A file's bytes, or none if it cannot be read. */
buffer kernel_read_file(const char *path);

#endif
