#include "daemon/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/number.h"
#include "daemon/wire.h"

enum { SYSTEMD_SOCKET = 3, ONLY_THE_OWNER = 0177 };

static bool variable_is(const char *name, int64_t expected) {
    const char *text = getenv(name);
    int64_t number = 0;
    return text != NULL && number_parse(text, &number) && number == expected;
}

static bool take_from_systemd(listener *self, rd_fault *fault) {
    int domain = 0;
    socklen_t size = sizeof domain;
    self->socket = SYSTEMD_SOCKET;
    return (getsockopt(self->socket, SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 &&
            domain == AF_UNIX && fcntl(self->socket, F_SETFD, FD_CLOEXEC) == 0 &&
            fcntl(self->socket, F_SETFL, O_NONBLOCK) == 0) ||
           fault_set(fault, RD_IO, "what systemd passed is not a Unix socket");
}

static bool clear_the_way(const struct sockaddr_un *address, rd_fault *fault) {
    const char *path = address->sun_path;
    struct stat facts;
    if (lstat(path, &facts) != 0) {
        return true;
    }
    if (!S_ISSOCK(facts.st_mode)) {
        return fault_set(fault, RD_IO, "%s is there already, and is not a socket", path);
    }
    int probe = wire_connect(address);
    if (probe >= 0) {
        file_close(&probe);
        return fault_set(fault, RD_IO, "a daemon is already listening on %s", path);
    }
    return (errno == ECONNREFUSED && unlink(path) == 0) ||
           fault_from_errno(fault, "cannot replace the socket %s", path);
}

/* The socket has its mode from the start: there is no moment at which others could connect. */
static bool bind_privately(int socket, const struct sockaddr_un *address) {
    mode_t before = umask(ONLY_THE_OWNER);
    bool is_bound = bind(socket, (const struct sockaddr *)address, sizeof *address) == 0;
    umask(before);
    return is_bound;
}

bool listener_open(listener *self, const char *path, rd_fault *fault) {
    *self = (listener){.socket = -1};
    if (variable_is("LISTEN_PID", getpid()) && variable_is("LISTEN_FDS", 1)) {
        return take_from_systemd(self, fault);
    }
    if (path == NULL) {
        return fault_set(fault, RD_BAD_OPTION, "name the socket with --socket PATH");
    }
    struct sockaddr_un address;
    if (!wire_address(&address, path, fault) || !clear_the_way(&address, fault)) {
        return false;
    }
    struct stat facts;
    self->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (self->socket < 0 || !bind_privately(self->socket, &address) ||
        listen(self->socket, SOMAXCONN) != 0 || lstat(path, &facts) != 0) {
        file_close(&self->socket);
        return fault_from_errno(fault, "cannot listen on %s", path);
    }
    self->path = path;
    self->inode = facts.st_ino;
    return true;
}

void listener_close(listener *self) {
    struct stat facts;
    if (self->path != NULL && lstat(self->path, &facts) == 0 && facts.st_ino == self->inode) {
        unlink(self->path);
    }
    self->path = NULL;
    file_close(&self->socket);
}

bool listener_trusts(int client) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}
