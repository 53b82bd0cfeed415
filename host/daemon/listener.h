/* The daemon's socket. */
#ifndef HOST_DAEMON_LISTENER_H
#define HOST_DAEMON_LISTENER_H

#include <retrodec/abi.h>
#include <sys/types.h>

typedef struct listener {
    int socket;
    const char *path; /* NULL if systemd made the socket, and so keeps it */
    ino_t inode;
} listener;

/* Takes the socket that systemd has passed, or else makes one with mode 0600. A stale socket at the
 * path is replaced; a live one, or any other file, is not. */
bool listener_open(listener *self, const char *path, rd_fault *fault);
void listener_close(listener *self);

/* Whether a client is the daemon's own user, or root. */
bool listener_trusts(int client);

#endif
