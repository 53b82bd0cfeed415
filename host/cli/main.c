/* retrodec: picks the command, and prints the help. */
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/run.h"

typedef struct command {
    const char *name;
    int (*run)(arguments *given);
    const char *operands;
    const char *summary;
    const char *examples;
} command;

static const command commands[COMMAND_COUNT] = {
    [COMMAND_DECODE] = {"decode", command_decode, "PATH... -o OUT",
                        "turn files, folders and archives into PNG, WAV, Tiled maps and JSON",
                        "  retrodec decode games -o out --gallery\n"
                        "  retrodec decode shareware.iso -o out --carve\n"
                        "  retrodec decode sprites.bin -o out --format maria --opt mode=160B\n"
                        "  curl -s URL | retrodec decode - --name SOUND.VOC -o out\n"},
    [COMMAND_IDENTIFY] = {"identify", command_identify, "PATH...",
                          "name each file's format, and write nothing",
                          "  retrodec identify games\n"
                          "  retrodec identify TITLE.PCX --explain\n"
                          "  retrodec identify game.zip --json\n"},
    [COMMAND_REPORT] = {"report", command_report, "OUT",
                        "say what each game gave, what is damaged and what is left",
                        "  retrodec report out\n"
                        "  retrodec report out --csv > games.csv\n"},
    [COMMAND_GALLERY] = {"gallery", command_gallery, "OUT",
                         "write OUT/index.html from the manifests in OUT, those of shards too",
                         "  retrodec gallery out\n"},
    [COMMAND_FORMATS] = {"formats", command_formats, "[ID]",
                         "list the formats, or describe one with its options",
                         "  retrodec formats\n"
                         "  retrodec formats maria\n"},
    [COMMAND_CACHE] = {"cache", command_cache, "stats|prune|verify|clear",
                       "look after the cache of decoded files",
                       "  retrodec cache stats\n"
                       "  retrodec cache prune --cache-size 500M\n"},
    [COMMAND_SERVE] = {"serve", command_serve, "--socket PATH",
                       "keep workers warm, and decode for clients on a Unix socket",
                       "  retrodec serve --socket /tmp/retrodec.sock &\n"
                       "  retrodec decode games -o out --socket /tmp/retrodec.sock\n"},
    [COMMAND_CHECK_PLUGIN] = {"check-plugin", command_check_plugin, "FILE.so SAMPLE...",
                              "try a plugin against the rules, in the sandbox",
                              "  retrodec check-plugin build/toy.so samples/*.toy\n"},
    [COMMAND_BENCH] = {"bench", command_bench, "FILE...",
                       "time files that you trust, in the sandbox and outside it",
                       "  retrodec bench BLOCKS.000 SOUND.VOC\n"
                       "  retrodec bench --plugin-dir build samples/*.toy --json\n"},
};

static void print_overview(FILE *out) {
    fprintf(out, "retrodec decodes the art, sound and levels of retro games, in a sandbox.\n\n"
                 "Usage: retrodec COMMAND [OPTION...]\n\n");
    for (const command *next = commands; next < commands + COMMAND_COUNT; next++) {
        fprintf(out, "  %s %s\n      %s\n", next->name, next->operands, next->summary);
    }
    fprintf(out,
            "\nExamples:\n%s\n"
            "Exit status: 0 if nothing was damaged; 1 if a file was partial or failed, or a named\n"
            "file was unknown; 2 for wrong usage, or if the run could not go on.\n\n"
            "`retrodec COMMAND --help` lists a command's options.\n",
            commands[COMMAND_DECODE].examples);
}

static int print_help(command_id id) {
    const command *chosen = &commands[id];
    printf("Usage: retrodec %s %s [OPTION...]\n  %s\n\nOptions:\n", chosen->name, chosen->operands,
           chosen->summary);
    arguments_print_help(id);
    printf("\nExamples:\n%s", chosen->examples);
    return EXIT_SUCCESS;
}

int command_fail(const arguments *given, const rd_fault *fault) {
    complain("%s", fault->message);
    if (fault->kind == RD_BAD_OPTION) {
        fprintf(stderr, "Try `retrodec %s --help`.\n", commands[given->command].name);
    }
    return EXIT_TROUBLE;
}

static int run_command(command_id id, int argc, char **argv) {
    arguments given;
    rd_fault fault = {0};
    int status = EXIT_TROUBLE;
    if (!arguments_parse(&given, id, argc, argv, &fault)) {
        command_fail(&given, &fault);
    } else {
        status = given.wants_help ? print_help(id) : commands[id].run(&given);
    }
    arguments_free(&given);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_TROUBLE;
    }
    const char *word = argv[1];
    bool asks_help =
        strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    for (command_id id = 0; id < COMMAND_COUNT; id++) {
        if (strcmp(word, commands[id].name) == 0) {
            return run_command(id, argc - 1, argv + 1);
        }
        if (asks_help && argc > 2 && strcmp(argv[2], commands[id].name) == 0) {
            return print_help(id);
        }
    }
    if (asks_help) {
        print_overview(stdout);
    } else if (strcmp(word, "--version") == 0) {
        puts("retrodec " RETRODEC_VERSION);
    } else {
        complain("there is no command \"%s\"; try `retrodec --help`", word);
        return EXIT_TROUBLE;
    }
    return EXIT_SUCCESS;
}

/* If one of the three were closed, a file that we open would take its number and get our messages.
 */
static void occupy_standard_descriptors(void) {
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        if (fcntl(file, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) {
            exit(EXIT_TROUBLE);
        }
    }
}

/* The usual 1,024 would hold back a large machine or a busy daemon. */
static void allow_all_descriptors(void) {
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

/* Once glibc has freed a large block, it serves the next ones from a heap that it seldom gives
 * back. Every thread would then keep the memory of the largest record that it ever cached. */
static void return_large_blocks(void) {
    enum { LARGE = 2 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGE);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE);
}

int main(int argc, char **argv) {
    occupy_standard_descriptors();
    return_large_blocks();
    allow_all_descriptors();
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* which takes a lock for every allocation */
    setvbuf(stderr, NULL, _IOLBF, 0);
    signal(SIGXFSZ, SIG_IGN); /* so that `ulimit -f` is reported as a full disk is */
    signal(SIGCHLD, SIG_DFL); /* so that we learn how a worker died */
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output");
        return EXIT_TROUBLE;
    }
    return status;
}
