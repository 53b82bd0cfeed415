/* pack-lha NAME: makes standard input the -lh5- entry of an LHA archive, which Debian can do only
 * with Java. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "encoders/archives/lha_pack.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: pack-lha NAME <FILE >ARCHIVE\n", stderr);
        return EXIT_FAILURE;
    }
    buffer plain = {0};
    if (!file_read_rest(STDIN_FILENO, &plain, UINT32_MAX)) {
        perror("pack-lha");
        return EXIT_FAILURE;
    }
    buffer archive = lha_pack_entry(argv[1], (rd_span){plain.data, plain.size},
                                    (lha_style){.method = "lh5", .level = 1, .system = 'U'});
    put_u8(&archive, 0);
    bool is_written = fwrite(archive.data, 1, archive.size, stdout) == archive.size;
    buffer_free(&archive);
    buffer_free(&plain);
    return is_written && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
