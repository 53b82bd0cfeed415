#include "cli/arguments.h"

#include <getopt.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/number.h"

enum {
    DECODE = 1 << COMMAND_DECODE,
    IDENTIFY = 1 << COMMAND_IDENTIFY,
    REPORT = 1 << COMMAND_REPORT,
    FORMATS = 1 << COMMAND_FORMATS,
    CACHE = 1 << COMMAND_CACHE,
    SERVE = 1 << COMMAND_SERVE,
    CHECK = 1 << COMMAND_CHECK_PLUGIN,
    BENCH = 1 << COMMAND_BENCH,
    RUNS = DECODE | IDENTIFY,
    EVERY = (1 << COMMAND_COUNT) - 1,
    FIRST_LONG_CODE = 256
};

typedef bool option_setter(arguments *given, const char *value, rd_fault *fault);

static bool add_plugins(arguments *given, const char *value, rd_fault *fault) {
    for (size_t i = 0; i < PLUGINS_MAX; i++) {
        if (given->plugin_paths[i] == NULL) {
            given->plugin_paths[i] = value;
            return true;
        }
    }
    return fault_set(fault, RD_BAD_OPTION, "there are more than %d plugin folders", PLUGINS_MAX);
}

static bool set_cache_folder(arguments *given, const char *value, rd_fault *fault) {
    given->cache.folder = value;
    return value[0] != '\0' || fault_set(fault, RD_BAD_OPTION, "--cache-dir needs a folder");
}

static bool set_cache_size(arguments *given, const char *value, rd_fault *fault) {
    return number_parse_size(value, &given->cache.size_limit) ||
           fault_set(fault, RD_BAD_OPTION, "--cache-size needs a size such as 500M or 1.5G");
}

static bool set_socket(arguments *given, const char *value, rd_fault *fault) {
    given->socket = value;
    return value[0] != '\0' || fault_set(fault, RD_BAD_OPTION, "--socket needs a path");
}

typedef struct cli_option {
    const char *name;
    const char *value; /* its name in the help; NULL for a flag */
    char letter;
    unsigned commands;
    const char *help;
    /* With neither of these, it is one of a run's settings. */
    option_setter *set;
    size_t flag; /* the offset of a bool in the arguments */
} cli_option;

#define FLAG(field) NULL, offsetof(arguments, field)
#define OF_THE_RUN NULL, 0

/* clang-format off */
static const cli_option options[] = {
    {"output", "OUT", 'o', DECODE, "the folder for the artifacts and the manifest", OF_THE_RUN},
    {"update", NULL, 0, DECODE, "keep OUT's results of other inputs; remove the stale ones of these", OF_THE_RUN},
    {"all", NULL, 0, DECODE, "short for --carve --gallery --opt music=600", OF_THE_RUN},
    {"gallery", NULL, 0, DECODE, "also write OUT/index.html, to browse the results", OF_THE_RUN},
    {"extract", NULL, 0, DECODE, "also write each archive's entries, known or not, to its files/", OF_THE_RUN},
    {"animate", NULL, 0, DECODE, "also write each folder of frames as FOLDER.png, an APNG", OF_THE_RUN},
    {"carve", NULL, 0, RUNS, "cut embedded files out of unknown ones, and from behind known ones", OF_THE_RUN},
    {"guess", NULL, 0, RUNS, "also try rules that cannot be sure, as for sound without a header", OF_THE_RUN},
    {"dat", "FILE", 0, RUNS, "name and verify files against a DAT; may be repeated", OF_THE_RUN},
    {"depth", "N", 0, RUNS, "how far to go into archives and members (default 8)", OF_THE_RUN},
    {"games-at", "N", 0, RUNS, "the games lie N folders below each input (default: worked out)", OF_THE_RUN},
    {"only", "ID,...", 0, RUNS, "keep to these formats; others are reported as unknown", OF_THE_RUN},
    {"exclude", "GLOB", 0, RUNS, "pass over matching paths, inside archives too; may be repeated", OF_THE_RUN},
    {"kind", "KIND,...", 0, DECODE, "write only these: picture, sound, music, map, text, facts, data", OF_THE_RUN},
    {"no-render", NULL, 0, DECODE | BENCH, "leave out pictures of whole levels", OF_THE_RUN},
    {"format", "ID", 0, RUNS | CHECK | BENCH, "force a format on the inputs, though never on their members", OF_THE_RUN},
    {"opt", "KEY=VALUE", 0, RUNS | CHECK | BENCH, "an option for the formats that declare KEY; ID.KEY is for one format", OF_THE_RUN},
    {"name", "NAME", 0, RUNS, "the file name of standard input, which is the path -", OF_THE_RUN},
    {"files-from", "FILE", 0, RUNS, "read paths from a list, a line each or ended by NULs", OF_THE_RUN},
    {"shard", "K/N", 0, RUNS, "do only the Kth of N shares of the files", OF_THE_RUN},
    {"limit", "NAME=VALUE", 0, RUNS | CHECK | BENCH, "set time, memory, read, pixels, output, artifacts or hash", OF_THE_RUN},
    {"isolate", "file", 0, RUNS, "give each file a worker of its own", OF_THE_RUN},
    {"jobs", "N", 'j', RUNS | SERVE, "files at once (default: one for each processor)", OF_THE_RUN},
    {"cache-dir", "DIR", 0, RUNS | CACHE | SERVE, "the cache's folder (default ~/.cache/retrodec)", set_cache_folder, 0},
    {"cache-size", "SIZE", 0, DECODE | CACHE | SERVE, "the cache's size limit from now on (at first 2G)", set_cache_size, 0},
    {"no-cache", NULL, 0, RUNS | SERVE, "neither read nor write the cache", OF_THE_RUN},
    {"plugin-dir", "DIR", 0, RUNS | FORMATS | SERVE | BENCH, "also load the plugins in this folder", add_plugins, 0},
    {"no-sandbox", NULL, 0, RUNS | FORMATS | SERVE, "run the plugins in this process; only for input that you trust", FLAG(workers.in_process)},
    {"socket", "PATH", 0, RUNS | SERVE, "the daemon's socket", set_socket, 0},
    {"explain", NULL, 0, IDENTIFY, "say which rules came near, and why each took the file or left it", OF_THE_RUN},
    {"csv", NULL, 0, REPORT, "print CSV, with a row for each game", FLAG(wants_csv)},
    {"json", NULL, 0, IDENTIFY | REPORT | FORMATS | CACHE | BENCH, "print JSON", FLAG(wants_json)},
    {"quiet", NULL, 'q', RUNS, "print errors only", FLAG(is_quiet)},
    {"help", NULL, 'h', EVERY, "print this", FLAG(wants_help)},
};
/* clang-format on */

static bool is_for(const cli_option *option, command_id command) {
    return (option->commands & 1U << command) != 0;
}

static int code_of(const cli_option *option) {
    return option->letter != 0 ? option->letter : FIRST_LONG_CODE + (int)(option - options);
}

static bool set_run_option(arguments *given, const char *name, const char *value, rd_fault *fault) {
    buffer *kept = &given->run_options;
    bool is_kept = buffer_append(kept, name, strlen(name)) &&
                   (value == NULL || buffer_append(kept, "=", 1)) &&
                   buffer_append_string(kept, value != NULL ? value : "");
    return (is_kept || fault_out_of_memory(fault)) && settings_set(&given->run, name, value, fault);
}

static bool take_option(arguments *given, int code, const char *word, rd_fault *fault) {
    const cli_option *option = options;
    while (option < options + RD_COUNT(options) && code_of(option) != code) {
        option++;
    }
    if (option == options + RD_COUNT(options)) {
        return fault_set(fault, RD_BAD_OPTION,
                         code == ':' ? "%.60s needs a value" : "there is no option %.60s", word);
    }
    if (!is_for(option, given->command)) {
        return fault_set(fault, RD_BAD_OPTION, "--%s is not for this command", option->name);
    }
    if (option->flag != 0) {
        *(bool *)((char *)given + option->flag) = true;
        return true;
    }
    const char *value = option->value != NULL ? optarg : NULL;
    return option->set != NULL ? option->set(given, value, fault)
                               : set_run_option(given, option->name, value, fault);
}

bool arguments_parse(arguments *given, command_id command, int argc, char **argv, rd_fault *fault) {
    *given =
        (arguments){.command = command,
                    .run = settings_make(command == COMMAND_DECODE ? RUN_DECODE : RUN_IDENTIFY),
                    .workers.plugin_paths = given->plugin_paths};
    given->run.standard_input = STDIN_FILENO;
    struct option known[RD_COUNT(options) + 1] = {0};
    for (size_t i = 0; i < RD_COUNT(options); i++) {
        int takes = options[i].value != NULL ? required_argument : no_argument;
        known[i] = (struct option){options[i].name, takes, NULL, code_of(&options[i])};
    }
    for (int code = 0; (code = getopt_long(argc, argv, ":o:j:qh", known, NULL)) != -1;) {
        bool is_letter = optopt > 0 && optopt < FIRST_LONG_CODE && code == '?';
        if (!take_option(given, code, is_letter ? rd_print("-%c", optopt).chars : argv[optind - 1],
                         fault)) {
            return false;
        }
    }
    given->operands = argv + optind;
    given->operand_count = (size_t)(argc - optind);
    for (int i = optind; i < argc; i++) {
        if (!settings_add_path(&given->run, argv[i], fault)) {
            return false;
        }
    }
    return true;
}

void arguments_free(arguments *given) {
    settings_free(&given->run);
    buffer_free(&given->run_options);
}

void arguments_print_help(command_id command) {
    for (const cli_option *option = options; option < options + RD_COUNT(options); option++) {
        if (is_for(option, command)) {
            rd_text letter = option->letter != 0 ? rd_print("-%c,", option->letter) : rd_print(" ");
            rd_text name =
                rd_print("--%s %s", option->name, option->value != NULL ? option->value : "");
            printf("  %-3s %-19s %s\n", letter.chars, name.chars, option->help);
        }
    }
}
