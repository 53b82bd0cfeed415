/* The art in Blizzard's WAR archives has no names and names no palette. An entry is the member
 * NNN.bin, and finds what it needs among its neighbours. */
#ifndef DECODERS_WARCRAFT_ENTRIES_H
#define DECODERS_WARCRAFT_ENTRIES_H

#include "shared/palette_poll.h"

enum { WARCRAFT_NO_NUMBER = -1, WARCRAFT_CLEAR = 0 };

int warcraft_number(const char *name);

bool warcraft_open_entry(rd_job *job, int number, rd_reader *entry);

/* Whether the neighbours are those of the first game. */
bool warcraft_is_first_game(rd_job *job);

/* Adds an entry's colours to the poll, if it is a whole palette or the lower half of one. */
bool warcraft_poll_entry(rd_job *job, palette_poll *poll, int number);

/* The first game keeps the colours of the land and those of the panels apart. */
void warcraft_poll_panels(rd_job *job, palette_poll *poll, int number);

/* Polls the palettes that the input may be meant for. False if the neighbours have none. */
bool warcraft_poll(rd_job *job, palette_poll *poll);

/* Writes a picture, and tells the poll. */
void warcraft_save(rd_job *job, palette_poll *poll, rd_picture picture, const uint8_t *pixels,
                   const char *name);

void warcraft_close_poll(rd_job *job, const palette_poll *poll);

#endif
