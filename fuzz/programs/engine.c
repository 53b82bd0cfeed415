/* retrodec-fuzz: the entry points of libFuzzer, which AFL++'s persistent driver calls too. The
 * target is named by RETRODEC_FUZZ_TARGET, or else by the program's own name. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "harness/verdict.h"
#include "mutators/mutate.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const fuzz_target *target;

/* AFL++ 4.04 would leave its stopped cmplog process behind. */
static void die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static size_t scramble(uint8_t *data, size_t size, size_t room) {
    size_t new_size = LLVMFuzzerMutate(data, size, room);
    verdict_assume_set(data, new_size);
    return new_size;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    pthread_atfork(NULL, NULL, die_with_parent);
    const char *name = getenv("RETRODEC_FUZZ_TARGET");
    targets_load();
    target = target_find(name != NULL ? name : basename((*argv)[0]));
    target_runtime(target); /* before AFL++ forks */
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target_run(target, (rd_span){data, size}, false);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    mutation change = {.target = target, .random = {seed}, .scramble = scramble};
    buffer input = {data, size, room};
    mutate(&change, &input);
    return input.size;
}
