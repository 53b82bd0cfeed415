/* pack-implode NAME: makes a zip of standard input as PKZIP 1.x did, since Debian has no program
 * that does. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "shared/codecs/implode.h"
#include "support/codecs/zip_pack.h"

int main(int argc, char **argv) {
    buffer plain = {0};
    if (argc != 2 || !file_read_rest(STDIN_FILENO, &plain, UINT32_MAX)) {
        fputs("usage: pack-implode NAME <FILE >ZIP\n", stderr);
        return EXIT_FAILURE;
    }
    zip_item item = {
        argv[1], {plain.data, plain.size}, ZIP_IMPLODE, IMPLODE_8K_WINDOW | IMPLODE_LITERAL_TREE};
    buffer packed = zip_pack(&item, 1);
    bool is_written = fwrite(packed.data, 1, packed.size, stdout) == packed.size;
    buffer_free(&packed);
    buffer_free(&plain);
    return is_written && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
