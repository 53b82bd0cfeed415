/* list-artifacts FILE: decodes one file in the sandbox, and says what came of it. */
#include <retrodec.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_artifact(void *context, const retrodec_artifact *artifact, const void *bytes,
                           size_t size) {
    (void)bytes;
    return fprintf(context, "%s: %zu bytes\n", artifact->name, size) > 0;
}

static bool list_artifacts(retrodec_session *session, const char *path) {
    const retrodec_input input = retrodec_path(path);
    const retrodec_request request = {
        .struct_size = sizeof request, .context = stdout, .artifact = print_artifact};
    const retrodec_result *result = retrodec_decode(session, &input, &request);
    printf("format: %s\n", result->format != NULL ? result->format : "unknown");
    if (result->error.kind != RETRODEC_NO_ERROR) {
        fprintf(stderr, "%s\n", result->error.message);
    }
    return result->status == RETRODEC_OK;
}

int main(int argc, char **argv) {
    retrodec_error error = {.message = "usage: list-artifacts FILE"};
    retrodec *library = argc == 2 ? retrodec_open(NULL, &error) : NULL;
    if (library == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    retrodec_session *session = retrodec_session_open(library);
    bool succeeded = session != NULL && list_artifacts(session, argv[1]);
    retrodec_session_close(session);
    retrodec_close(library);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
