#include "worker/decoding.h"

#include "base/fault.h"
#include "runtime/loader.h"
#include "runtime/runtime.h"
#include "worker/zygote.h"

static registry plugins;
static runtime *engine;

static bool prepare(rd_fault *fault) {
    return engine != NULL ? runtime_preload(engine, fault) : fault_out_of_memory(fault);
}

static bool load(int file, rd_fault *fault) {
    return plugin_load(&plugins, file, fault) != NULL;
}

static void run(const job_request *request, const job_port *port) {
    runtime_run(engine, request, port);
}

int decoding_main(int argc, char **argv, const song_players *players,
                  const struct sock_fprog *filter) {
    plugins.has_players = RETRODEC_HAS_PLAYERS;
    engine = runtime_create_with_players(&plugins, players);
    const worker_program program = {prepare, load, run, filter};
    return zygote_main(argc, argv, &program);
}
