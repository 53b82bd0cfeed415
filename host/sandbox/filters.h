/* The seccomp programs. The build compiles them from the tables in programs/make_filters.c, so
 * that starting a worker does not have to. */
#ifndef HOST_SANDBOX_FILTERS_H
#define HOST_SANDBOX_FILTERS_H

#include <linux/filter.h>
#include <stddef.h>

extern const struct sock_fprog zygote_filter, decoder_filter, archive_filter, music_filter;

/* Indexed by the call's number; empty where there is none. */
extern const char system_call_names[][32];
extern const size_t system_call_count;

#endif
