/* kernel-NAME [--count] [FILE...] */
#include "kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "runtime/runtime.h"

enum { ROUNDS = 11, SPARE_BYTES = 64, BYTES_A_ROUND = 8 * 1000 * 1000 };
enum { OURS, BASELINE, MEMCPY, CONTESTANTS };

static bool is_counting;

uint32_t kernel_cpu(void) {
    return runtime_cpu_features();
}

buffer kernel_read_file(const char *path) {
    buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    if (file != NULL) {
        uint8_t block[BUFSIZ];
        for (size_t size = 1; size > 0;) {
            size = fread(block, 1, sizeof block, file);
            put_bytes(&bytes, block, size);
        }
        fclose(file);
    }
    return bytes;
}

/* The thread's own time, so that a busy machine disturbs the figures less. */
static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare_speeds(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

/* In MB of output a second. */
static double time_round(kernel_pass *pass, const void *input, uint8_t *output, size_t size) {
    size_t passes = (size_t)rd_groups(BYTES_A_ROUND, size);
    double start = seconds_now();
    for (size_t i = 0; i < passes; i++) {
        pass(input, output);
    }
    return (double)(passes * size) / (seconds_now() - start) / 1e6;
}

__attribute__((noinline)) static void copy_pass(const void *input, uint8_t *output) {
    const rd_span *bytes = input;
    memcpy(output, bytes->data, bytes->size);
    __asm__ volatile("" : : "r"(output) : "memory"); /* or the compiler drops the repeats */
}

static void time_all(const kernel *work, uint8_t *output, const uint8_t *expected) {
    rd_span copied = {expected, work->output_size};
    double speeds[CONTESTANTS][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        speeds[OURS][round] = time_round(work->ours, work->input, output, copied.size);
        speeds[BASELINE][round] = time_round(work->baseline, work->input, output, copied.size);
        speeds[MEMCPY][round] = time_round(copy_pass, &copied, output, copied.size);
    }
    for (size_t i = 0; i < CONTESTANTS; i++) {
        qsort(speeds[i], ROUNDS, sizeof(double), compare_speeds);
    }
    printf("{\"kernel\": \"%s\", \"bytes\": %zu, \"ours\": %.0f, \"baseline\": %.0f, "
           "\"memcpy\": %.0f}\n",
           work->name, work->output_size, speeds[OURS][ROUNDS / 2], speeds[BASELINE][ROUNDS / 2],
           speeds[MEMCPY][ROUNDS / 2]);
}

/* callgrind collects only inside this function. If it were static, gcc would rename it. */
void counted_pass(const kernel *work, uint8_t *output);
__attribute__((noinline)) void counted_pass(const kernel *work, uint8_t *output) {
    work->ours(work->input, output);
    __asm__ volatile("" : : "r"(output) : "memory"); /* or it becomes a tail call */
}

void kernel_measure(kernel work) {
    uint8_t *output = calloc(1, work.output_size + SPARE_BYTES);
    uint8_t *expected = calloc(1, work.output_size + SPARE_BYTES);
    if (output == NULL || expected == NULL) {
        abort();
    }
    if (is_counting) {
        counted_pass(&work, output);
        puts(work.name);
    } else if (work.baseline != NULL) {
        work.ours(work.input, output);
        work.baseline(work.input, expected);
        if (memcmp(output, expected, work.output_size) != 0) {
            fprintf(stderr, "%s: the output differs from the baseline's\n", work.name);
            exit(EXIT_FAILURE);
        }
        time_all(&work, output, expected);
    }
    free(output);
    free(expected);
}

int main(int argc, char **argv) {
    is_counting = argc > 1 && strcmp(argv[1], "--count") == 0;
    measure_kernels(argv + (is_counting ? 2 : 1));
    return EXIT_SUCCESS;
}
