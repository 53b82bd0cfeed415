/* retrodec-replay: the fuzz targets without an engine, in any build. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/files.h"
#include "harness/seeds.h"
#include "harness/unpack.h"
#include "harness/verdict.h"

enum { IDENTIFY_SECONDS = 30 };

static const char usage[] =
    "usage: retrodec-replay TARGET FILE...\n"
    "           checks inputs against every oracle\n"
    "       retrodec-replay --list\n"
    "           prints each target's name, family and format\n"
    "       retrodec-replay --identify FILE...\n"
    "           prints each file's format, or an empty line\n"
    "       retrodec-replay --seeds TARGET FOLDER\n"
    "           writes the seeds that a target brings with it\n"
    "       retrodec-replay --bundle TARGET FOLDER [OPTIONS FILE NEIGHBOUR... --]...\n"
    "           writes bundles of each file and the companions that it uses\n"
    "       retrodec-replay --unpack TARGET FOLDER FILE\n"
    "           writes an input's files and prints arguments for retrodec\n";

static void list_targets(void) {
    for (size_t i = 0; target_at(i) != NULL; i++) {
        const fuzz_target *target = target_at(i);
        printf("%s\t%s\t%s\n", target->name, target->family,
               target->format != NULL ? target->format->id : "");
    }
}

static void identify(char **paths) {
    for (; *paths != NULL; paths++) {
        buffer input = file_load(*paths);
        harness_job job = {.input = {basename(*paths), input.data, input.size},
                           .request.task = TASK_IDENTIFY};
        verdict_set_deadline(IDENTIFY_SECONDS);
        harness_result result = harness_run(target_runtime(NULL), &job);
        puts(result.format);
        harness_free(&result);
        buffer_free(&input);
    }
}

static void write_seeds(const fuzz_target *target, const char *path) {
    if (target->write_seeds != NULL) {
        target->write_seeds(target, path);
    }
}

/* Each file is named before it runs, so the last name is the one that failed. */
static void announce(const char *path) {
    puts(path);
    fflush(stdout);
}

static void write_bundles(const fuzz_target *target, const char *folder, char **arguments) {
    char **group = arguments;
    for (char **next = arguments; *next != NULL; next++) {
        if (strcmp(*next, "--") == 0 && next > group + 1) {
            announce(group[1]);
            seed_add_bundles(folder, target, group[0], group + 1, (size_t)(next - group) - 1);
            group = next + 1;
        }
    }
}

static void unpack(const fuzz_target *target, const char *folder, const char *path) {
    buffer input = file_load(path);
    bundle_job made;
    if (target->make_job == NULL ||
        !target->make_job(target, (rd_span){input.data, input.size}, &made)) {
        errx(EXIT_FAILURE, "%s does not stand for a job of the command line", path);
    }
    unpack_job(&made.job, folder);
    buffer_free(&input);
}

static void replay(const fuzz_target *target, char **paths) {
    for (; *paths != NULL; paths++) {
        announce(*paths);
        buffer input = file_load(*paths);
        target_run(target, (rd_span){input.data, input.size}, true);
        buffer_free(&input);
    }
}

int main(int argc, char **argv) {
    targets_load();
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        list_targets();
    } else if (argc > 2 && strcmp(argv[1], "--identify") == 0) {
        identify(argv + 2);
    } else if (argc == 4 && strcmp(argv[1], "--seeds") == 0) {
        write_seeds(target_find(argv[2]), argv[3]);
    } else if (argc > 3 && strcmp(argv[1], "--bundle") == 0) {
        write_bundles(target_find(argv[2]), argv[3], argv + 4);
    } else if (argc == 5 && strcmp(argv[1], "--unpack") == 0) {
        unpack(target_find(argv[2]), argv[3], argv[4]);
    } else if (argc > 2 && argv[1][0] != '-') {
        replay(target_find(argv[1]), argv + 2);
    } else {
        fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
