/* `serve`: the daemon. */
#include <stdlib.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "daemon/server.h"

static bool open_with_cache(crew *model, const void *given, rd_fault *fault) {
    return session_open(model, given, true, fault);
}

int command_serve(arguments *given) {
    rd_fault fault = {0};
    if (given->operand_count > 0) {
        fault_set(&fault, RD_BAD_OPTION, "serve takes no paths: its clients name them");
    } else {
        server_run(given->socket, (outfitter){open_with_cache, session_close, given}, complain,
                   &fault);
    }
    return fault.kind == RD_OK ? EXIT_SUCCESS : command_fail(given, &fault);
}
