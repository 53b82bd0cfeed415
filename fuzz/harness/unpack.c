#include "harness/unpack.h"

#include <limits.h>
#include <retrodec/text.h>
#include <stdio.h>

#include "harness/files.h"

RD_PRINTF(1) static void print_argument(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\0');
}

static void save_into(const char *folder, const harness_file *file) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, file->name);
    file_save(path, (rd_span){file->data, file->size});
}

static void print_decode_flags(const job_request *request, const char *folder) {
    print_argument("--output=%s.out", folder);
    if (request->task == TASK_CARVE) {
        print_argument("--carve");
    } else if (request->format[0] != '\0') {
        print_argument("--format=%s", request->format);
    }
    if ((request->flags & REQUEST_GUESS) != 0) {
        print_argument("--guess");
    }
    if ((request->flags & REQUEST_NO_RENDER) != 0) {
        print_argument("--no-render");
    }
    for (const char *item = request->options; *item != '\0'; item = request_list_next(item)) {
        print_argument("--opt=%s", item);
    }
}

void unpack_job(const harness_job *job, const char *folder) {
    save_into(folder, &job->input);
    for (size_t i = 0; i < job->companion_count; i++) {
        save_into(folder, &job->companions[i]);
    }
    const job_request *request = &job->request;
    bool only_identifies = request->task == TASK_IDENTIFY ||
                           (request->task == TASK_MEMBERS && request->format[0] == '\0');
    print_argument("%s", only_identifies ? "identify" : "decode");
    print_argument("%s/%s", folder, job->input.name);
    if (!only_identifies) {
        print_decode_flags(request, folder);
    } else if ((request->flags & REQUEST_EXPLAIN) != 0) {
        print_argument("--explain");
    }
}
