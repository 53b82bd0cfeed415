#ifndef HOST_BASE_CLOCK_H
#define HOST_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. It never runs backwards. */
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A time of clock_seconds, as the waits on CLOCK_MONOTONIC take it. */
static inline struct timespec clock_moment(double seconds) {
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

#endif
