/* corpus-FAMILY FOLDER [--seeds]: runs every CORPUS that is linked in. */
#include <stdio.h>
#include <stdlib.h>

#include "support/corpus.h"

int main(int argc, char **argv) {
    corpus out = {.wants_seeds = argc == 3 && strcmp(argv[2], "--seeds") == 0};
    if (argc != 2 + out.wants_seeds) {
        fprintf(stderr, "usage: %s FOLDER [--seeds]\n", argv[0]);
        return EXIT_FAILURE;
    }
    out.folder = argv[1];
    out.family = FAMILY;
    for (const roll_entry *each = corpus_roll; each != NULL; each = each->next) {
        ((void (*)(corpus *))each->function)(&out);
    }
    return EXIT_SUCCESS;
}
