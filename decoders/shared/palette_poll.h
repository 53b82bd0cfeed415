/* For pictures that may be meant for any of several palettes. The first palette gives the colours,
 * and a picture is certain to be right if all agree on those that it uses. */
#ifndef DECODERS_SHARED_PALETTE_POLL_H
#define DECODERS_SHARED_PALETTE_POLL_H

#include "shared/palette_option.h"

typedef enum palette_vote { VOTE_NONE, VOTE_AGREED, VOTE_DISPUTED } palette_vote;

typedef struct palette_poll {
    rd_palette palette;            /* grey where nobody has voted */
    uint8_t votes[PALETTE_COLORS]; /* palette_vote */
    bool is_in_doubt;              /* a picture has used a colour that is not agreed */
} palette_poll;

/* False if the option `palette` has settled all colours. */
static inline bool palette_poll_open(rd_job *job, palette_poll *poll) {
    palette_grey(&poll->palette);
    bool is_settled = palette_from_option(job, &poll->palette);
    memset(poll->votes, is_settled ? VOTE_AGREED : VOTE_NONE, sizeof poll->votes);
    poll->is_in_doubt = false;
    return !is_settled;
}

static inline void palette_poll_vote(palette_poll *poll, uint8_t index, rd_color color) {
    if (poll->votes[index] == VOTE_NONE) {
        poll->palette.colors[index] = color;
        poll->votes[index] = VOTE_AGREED;
    } else if (memcmp(&poll->palette.colors[index], &color, sizeof color) != 0) {
        poll->votes[index] = VOTE_DISPUTED;
    }
}

/* Looks at the colours of a picture's opaque pixels. */
static inline void palette_poll_check(palette_poll *poll, const rd_picture *picture,
                                      const uint8_t *pixels) {
    size_t area = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < area && !poll->is_in_doubt; i++) {
        poll->is_in_doubt =
            poll->votes[pixels[i]] != VOTE_AGREED && picture->palette->colors[pixels[i]].alpha != 0;
    }
}

/* Notes this name as missing if a picture was in doubt. */
static inline void palette_poll_close(rd_job *job, const palette_poll *poll, const char *name) {
    if (poll->is_in_doubt) {
        rd_missing(job, name, "the true colours: some are grey, or a guess among several palettes");
    }
}

#endif
