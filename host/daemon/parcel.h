/* One file's artifacts, which wait for its line to be sent. */
#ifndef HOST_DAEMON_PARCEL_H
#define HOST_DAEMON_PARCEL_H

#include "input/spill.h"
#include "protocol/reply.h"

/* Of all the parcels of one request. */
enum { INLINE_ARTIFACTS_MAX = 128 << 20 };

/* For one thread. Zero what follows `spent`. */
typedef struct parcel {
    atomic_uint_fast64_t *spent; /* by the request's parcels */
    rd_fault fault;              /* why an artifact was turned away; it outlasts the file */
    spill store;
    buffer places; /* of the whole artifacts, in their order */
    byte_range open;
} parcel;

artifact_sink parcel_sink(parcel *self);

/* The bytes of an artifact, by its place among those of the manifest's line. */
input parcel_artifact(const parcel *self, size_t index);

/* It is ready for the next file, and holds nothing that must be freed. */
void parcel_clear(parcel *self);

#endif
