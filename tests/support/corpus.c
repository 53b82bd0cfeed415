/* corpus-FAMILY FOLDER [--seeds]: writes a family's files, and lists each that has a format as a
 * line of format, path and options, separated by tabs. */
#include "support/corpus.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

struct corpus {
    const char *folder;
    bool wants_seeds;
};

static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

static void save(char *path, const buffer *bytes) {
    make_parents(path);
    FILE *file = fopen(path, "wb");
    if (file == NULL || (bytes->size > 0 && fwrite(bytes->data, bytes->size, 1, file) != 1) ||
        fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

void corpus_add(corpus *out, corpus_file file, buffer bytes) {
    if (out->wants_seeds || !file.is_seed_only) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", out->folder, file.path);
        save(path, &bytes);
        if (file.format != NULL) {
            printf("%s\t%s\t%s\n", file.format, file.path,
                   file.options != NULL ? file.options : "");
        }
    }
    buffer_free(&bytes);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s FOLDER [--seeds]\n", argv[0]);
        return EXIT_FAILURE;
    }
    corpus out = {.folder = argv[1], .wants_seeds = argc > 2 && strcmp(argv[2], "--seeds") == 0};
    make_corpus(&out);
    return EXIT_SUCCESS;
}
