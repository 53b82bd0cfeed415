/* Turns the manifest's lines into what the page carries, and sums them up by game, so that the
 * page opens without reading any of them. */
#ifndef HOST_GALLERY_SURVEY_H
#define HOST_GALLERY_SURVEY_H

#include "output/results.h"

typedef struct survey {
    int root;           /* borrowed */
    const results *all; /* likewise */
    json_t *games;      /* by path: its `number`, `counts` and `cover` */
    json_t *formats;    /* the number of files of each */
    size_t text_room;   /* how many more bytes of texts and facts the page may carry */
    buffer bytes;
} survey;

/* Close it either way. */
bool survey_open(survey *self, int root, const results *all, rd_fault *fault);
void survey_close(survey *self);

/* Drops what the page can do without, and adds `roles`, a letter for each artifact, and where they
 * apply `title`, and `lengths` and `texts` by artifact. Gives the number of the line's game. */
bool survey_line(survey *self, json_t *line, uint64_t *game, rd_fault *fault);

#endif
