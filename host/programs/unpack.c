/* retrodec-unpack: the zygote of the workers that read archives. */
#include "unpack/unpack.h"

#include "worker/zygote.h"

int main(int argc, char **argv) {
    const worker_program program = {unpack_prepare, NULL, unpack_run, &archive_filter};
    return zygote_main(argc, argv, &program);
}
