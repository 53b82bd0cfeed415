/* Prints text that may hold a user's file names, which must not steer the terminal. */
#ifndef HOST_CLI_TERMINAL_H
#define HOST_CLI_TERMINAL_H

#include <retrodec/text.h>
#include <stdio.h>

#include "output/json.h"

/* Control characters and those that reorder text are written as \xNN or \uNNNN. */
void print_plain(FILE *out, const char *text);

/* One line on standard error, after the program's name. */
RD_PRINTF(1) void complain(const char *format, ...);

/* Such as "1.5 MB". */
rd_text size_in_words(double bytes);

#endif
