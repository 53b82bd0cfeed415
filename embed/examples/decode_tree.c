/* decode-tree PATH OUT: decodes a folder or an archive, and prints the manifest as it grows. */
#include <retrodec.h>
#include <stdio.h>
#include <stdlib.h>

/* A program that holds the static library says where the workers are. The shared one knows. */
#ifndef HELPER_FOLDER
#define HELPER_FOLDER NULL
#endif

static bool print_line(void *context, const char *line) {
    return fprintf(context, "%s\n", line) > 0;
}

static bool decode_tree(retrodec_session *session, const char *path, const char *folder) {
    char output[FILENAME_MAX];
    snprintf(output, sizeof output, "output=%s", folder);
    const retrodec_plan plan = {.struct_size = sizeof plan,
                                .paths = (const char *const[]){path, NULL},
                                .options = (const char *const[]){output, "jobs=2", NULL},
                                .context = stdout,
                                .file = print_line};
    const retrodec_totals *totals = retrodec_run(session, &plan);
    if (totals->error.kind != RETRODEC_NO_ERROR) {
        fprintf(stderr, "%s\n", totals->error.message);
        return false;
    }
    return totals->partial + totals->failed == 0;
}

int main(int argc, char **argv) {
    const retrodec_config config = {.struct_size = sizeof config, .helper_folder = HELPER_FOLDER};
    retrodec_error error = {.message = "usage: decode-tree PATH OUT"};
    retrodec *library = argc == 3 ? retrodec_open(&config, &error) : NULL;
    if (library == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    retrodec_session *session = retrodec_session_open(library);
    bool succeeded = session != NULL && decode_tree(session, argv[1], argv[2]);
    retrodec_session_close(session);
    retrodec_close(library);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
