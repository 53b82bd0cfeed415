/* The command line, parsed. */
#ifndef HOST_CLI_ARGUMENTS_H
#define HOST_CLI_ARGUMENTS_H

#include "cache/database.h"
#include "engine/settings.h"
#include "pool/pool.h"

typedef enum command_id {
    COMMAND_DECODE,
    COMMAND_IDENTIFY,
    COMMAND_REPORT,
    COMMAND_GALLERY,
    COMMAND_FORMATS,
    COMMAND_CACHE,
    COMMAND_SERVE,
    COMMAND_CHECK_PLUGIN,
    COMMAND_BENCH,
    COMMAND_COUNT
} command_id;

typedef struct arguments {
    command_id command;
    char **operands;
    size_t operand_count;

    run_settings run;   /* with the operands as its paths */
    buffer run_options; /* its options as they were given: strings, each NAME or NAME=VALUE */

    pool_settings workers;
    const char *plugin_paths[PLUGINS_MAX + 1];
    cache_settings cache;
    const char *socket;
    bool is_quiet, wants_json, wants_csv, wants_help;
} arguments;

/* argv[0] is the command's name. The result points into argv and into itself. */
bool arguments_parse(arguments *given, command_id command, int argc, char **argv, rd_fault *fault);
void arguments_free(arguments *given);

/* Lists the options that a command takes. */
void arguments_print_help(command_id command);

#endif
