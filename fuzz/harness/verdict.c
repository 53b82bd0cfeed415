#include "harness/verdict.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* Null unless MemorySanitizer is linked in. */
__attribute__((weak)) void __msan_check_mem_is_initialized(const volatile void *bytes, size_t size);
__attribute__((weak)) void __msan_unpoison(const volatile void *bytes, size_t size);

void verdict_fail(const char *oracle, const char *format, ...) {
    fprintf(stderr, "FINDING: %s: ", oracle);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

static void on_deadline(int signal_number) {
    (void)signal_number;
    (void)!write(STDERR_FILENO, RD_LITERAL("FINDING: slow: a job ran out of CPU time\n"));
    abort();
}

void verdict_set_deadline(unsigned seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

void verdict_require_set(const void *bytes, size_t size) {
    if (__msan_check_mem_is_initialized != NULL) {
        __msan_check_mem_is_initialized(bytes, size);
    }
}

void verdict_assume_set(const void *bytes, size_t size) {
    if (__msan_unpoison != NULL) {
        __msan_unpoison(bytes, size);
    }
}

void verdict_start(void) {
    /* ThreadSanitizer holds back a handler that sigaction or signal installs until the program next
     * calls the C library, which an endless loop never does. It does not know this function. */
    sysv_signal(SIGPROF, on_deadline);
}
