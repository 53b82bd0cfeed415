/* A zygote whose workers run plugins. */
#ifndef HOST_WORKER_DECODING_H
#define HOST_WORKER_DECODING_H

#include "runtime/players.h"
#include "sandbox/filters.h"

/* The players may be NULL. */
int decoding_main(int argc, char **argv, const song_players *players,
                  const struct sock_fprog *filter);

#endif
