/* Runs plugins: the host's side of the plugin ABI. It makes no system call but for memory, so it
 * works the same in a sandboxed worker, in the caller's process and under a fuzzer. */
#ifndef HOST_RUNTIME_RUNTIME_H
#define HOST_RUNTIME_RUNTIME_H

#include "protocol/port.h"
#include "protocol/request.h"
#include "runtime/players.h"
#include "runtime/registry.h"

/* For one thread at a time. */
typedef struct runtime runtime;

/* If the registry has players and the runtime has none, a job that opens a song ends with
 * TRAIT_NEEDS_PLAYERS. */
runtime *runtime_create(const registry *plugins);
runtime *runtime_create_with_players(const registry *plugins, const song_players *players);
/* Does now whatever would need a system call later. */
bool runtime_preload(runtime *self, rd_fault *fault);
void runtime_destroy(runtime *self);

/* Does one job. Its records, down to the outcome, go to the port. */
void runtime_run(runtime *self, const job_request *request, const job_port *port);

/* The RD_CPU_ bits of this machine. */
uint32_t runtime_cpu_features(void);

#endif
