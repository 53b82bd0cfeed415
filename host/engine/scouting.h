/* Looks into files for the sake of others. Nothing of it is written or gets a line. */
#ifndef HOST_ENGINE_SCOUTING_H
#define HOST_ENGINE_SCOUTING_H

#include "engine/inquiry.h"

typedef struct scouting {
    const examiner *tools;
    rd_fault *fatal; /* gets the cause if the system fails, and not a container */
} scouting;

/* Its jobs run on a lane of their own, since the job that asked is still waiting. */
scout scouting_for(const scouting *sender);

/* Whether a file is an archive or a cartridge, and so a game by itself. */
bool scouting_finds_game(const examiner *tools, region *home, const entry *file);

#endif
