/* retrodec-worker: the zygote of the workers that run plugins. */
#include "worker/decoding.h"

int main(int argc, char **argv) {
    return decoding_main(argc, argv, NULL, &decoder_filter);
}
