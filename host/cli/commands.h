/* Each command gives the program's exit status. */
#ifndef HOST_CLI_COMMANDS_H
#define HOST_CLI_COMMANDS_H

#include "cli/arguments.h"

int command_decode(arguments *given);
int command_identify(arguments *given);
int command_report(arguments *given);
int command_gallery(arguments *given);
int command_formats(arguments *given);
int command_cache(arguments *given);
int command_serve(arguments *given);
int command_check_plugin(arguments *given);
int command_bench(arguments *given);

/* Prints why a command cannot go on, with a hint if its usage was wrong. Gives EXIT_TROUBLE. */
int command_fail(const arguments *given, const rd_fault *fault);

#endif
