/* The files that belong to a game's data file: those with its extension, and the game's program. */
#ifndef DECODERS_KEEN_TABLES_PROGRAM_H
#define DECODERS_KEEN_TABLES_PROGRAM_H

#include <retrodec/plugin.h>

#define KEEN_EXE_OPTION \
    { \
        .name = "exe", .type = RD_TEXT, \
        .description = "the game's program, if it does not lie beside the data" \
    }

/* No program for real mode comes near this, unpacked. */
enum { KEEN_PROGRAM_MAX = 2 * 1024 * 1024 };

/* The option `exe` alone, and after the option `palette`. A format that searches programs
 * declares one of these lists. */
extern const rd_option keen_exe_options[1];
extern const rd_option keen_palette_options[2];

enum { KEEN_EXE_ALONE = 0, KEEN_EXE_AFTER_PALETTE = 1 };

typedef struct keen_game {
    char extension[4];
    bool is_vga;             /* it has Wolfenstein's engine */
    const char *programs[2]; /* the second may be NULL */
} keen_game;

/* The game that a data file's name points to, or NULL. */
const keen_game *keen_game_of(const char *name);

/* STEM with the extension of the input's game. */
rd_text keen_sibling_name(const rd_job *job, const char *stem);

/* Opens that file, which must lie in the input's folder. */
bool keen_open_sibling(rd_job *job, rd_reader *file, const char *stem);

/* What to call the program in a message. */
const char *keen_program_name(const rd_job *job);

/* True if the program holds what is wanted. Its bytes do not outlive the call. */
typedef bool keen_program_search(void *context, rd_span program);

/* Searches the program that the user names, and fails the input if that is in vain. Without the
 * option: the game's usual programs, and then any other beside the input. */
bool keen_search_programs(rd_job *job, const rd_value *exe, keen_program_search *search,
                          void *context);

#endif
