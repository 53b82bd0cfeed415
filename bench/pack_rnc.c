/* pack-rnc: packs standard input with RNC method 1, since Debian has no program that does. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "encoders/dos/rnc.h"

int main(void) {
    buffer plain = {0};
    if (!file_read_rest(STDIN_FILENO, &plain, UINT32_MAX)) {
        perror("pack-rnc");
        return EXIT_FAILURE;
    }
    buffer packed = rnc_pack((rd_span){plain.data, plain.size}, (rnc_style){.method = 1});
    bool is_written = fwrite(packed.data, 1, packed.size, stdout) == packed.size;
    buffer_free(&packed);
    buffer_free(&plain);
    return is_written && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
