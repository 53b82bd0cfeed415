/* The companions that a request brings for its standard input, as a folder to find them in. */
#ifndef HOST_DAEMON_ENCLOSURES_H
#define HOST_DAEMON_ENCLOSURES_H

#include "daemon/request.h"
#include "input/region.h"

/* It points into itself, so it must not be moved while it is open. */
typedef struct enclosures {
    folder files;
    region neighbours;
} enclosures;

/* Takes the companions' bytes out of the request. Close it even if this fails. */
bool enclosures_open(enclosures *self, client_request *asked, rd_fault *fault);
void enclosures_close(enclosures *self);

#endif
