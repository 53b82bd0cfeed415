/* A sound of the DMX library: a type, a rate, a count, and unsigned samples. */
#ifndef DECODERS_DOOM_DMX_SOUND_H
#define DECODERS_DOOM_DMX_SOUND_H

enum {
    DMX_TYPE = 3,
    DMX_RATE_AT = 2,
    DMX_COUNT_AT = 4,
    DMX_HEADER_SIZE = 8,
    DMX_RATE_MIN = 4000,
};

#endif
