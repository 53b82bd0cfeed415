/* The run-length code of Jazz Jackrabbit, on bytes in memory.
 *
 *   01-7F  that many bytes follow
 *   80-FF  the next byte, code & 7F times
 *   00     the next byte once, and the end */
#ifndef DECODERS_JAZZ_UNPACK_H
#define DECODERS_JAZZ_UNPACK_H

#include <retrodec/bytes.h>

enum { JAZZ_RUN_FLAG = 0x80, JAZZ_LENGTH_MAX = 0x7F, JAZZ_TOKEN_MAX = 1 + JAZZ_LENGTH_MAX };

typedef enum jazz_stop {
    JAZZ_ENDED,   /* after the end token */
    JAZZ_STARVED, /* the next token is not all there */
    JAZZ_FULL     /* the next token's output does not fit */
} jazz_stop;

/* Both sizes count whole tokens only. */
typedef struct jazz_progress {
    size_t used, produced;
    jazz_stop stop;
} jazz_progress;

/* Unpacks tokens, and may leave junk in the rest of the room. `spare` more bytes can be read behind
 * the tokens: they change no result, but with them the last tokens take the fast path too. */
jazz_progress jazz_unpack(rd_span tokens, size_t spare, uint8_t *out, size_t room);

/* The progress that jazz_unpack would make. */
jazz_progress jazz_measure(rd_span tokens, size_t room);

#endif
