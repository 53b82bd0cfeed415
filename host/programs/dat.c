/* retrodec-dat: the zygote of the workers that parse DATs. */
#include "dat/dat.h"

#include "worker/zygote.h"

int main(int argc, char **argv) {
    const worker_program program = {dat_prepare, NULL, dat_run, &decoder_filter};
    return zygote_main(argc, argv, &program);
}
