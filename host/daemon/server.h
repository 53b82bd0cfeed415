/* The daemon's main thread: it admits clients and obeys signals. */
#ifndef HOST_DAEMON_SERVER_H
#define HOST_DAEMON_SERVER_H

#include "daemon/service.h"

typedef void server_log(const char *format, ...);

/* Serves until SIGTERM or SIGINT. It takes over those signals and SIGHUP. */
bool server_run(const char *socket_path, outfitter source, server_log *log, rd_fault *fault);

#endif
