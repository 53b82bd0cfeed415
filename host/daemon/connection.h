/* One client. A thread of its own reads its lines, so it can hold up nobody else. */
#ifndef HOST_DAEMON_CONNECTION_H
#define HOST_DAEMON_CONNECTION_H

#include "daemon/service.h"

typedef struct connection connection;

/* Takes the socket. When the connection has ended it writes to the eventfd `ended`. NULL if memory
 * or threads ran out. */
connection *connection_start(service *shared, int socket, int ended);

bool connection_has_ended(const connection *self);
/* Waits for its end. */
void connection_free(connection *self);

/* It reads no more, and ends when the files in hand are done. */
void connection_drain(connection *self);
/* It ends at once. */
void connection_cut(connection *self);

/* Since when it has had nothing to do, by clock_seconds; infinity while it is busy. */
double connection_idle_since(connection *self);

#endif
