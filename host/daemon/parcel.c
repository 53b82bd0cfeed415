#include "daemon/parcel.h"

#include <retrodec/bytes.h>

#include "base/fault.h"

/* Small, since a parcel waits for as long as its client likes, and there may be many. */
enum { PARCEL_MEMORY_MAX = 256 * 1024 };

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    (void)head;
    (void)fault;
    parcel *self = context;
    self->store.memory_max = PARCEL_MEMORY_MAX;
    self->open = (byte_range){.offset = self->store.size};
    return true;
}

static bool pay(parcel *self, uint64_t size) {
    return atomic_fetch_add(self->spent, size) + size <= INLINE_ARTIFACTS_MAX ||
           fault_set(
               &self->fault, RD_LIMIT,
               "the artifacts come to more than %d MiB: ask for fewer, or name an output folder",
               (int)(INLINE_ARTIFACTS_MAX / RD_MIB));
}

static bool pass_on_fault(const parcel *self, rd_fault *fault) {
    return fault_set(fault, (rd_error)self->fault.kind, "%s", self->fault.message);
}

static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    parcel *self = context;
    uint64_t growth = rd_max(offset + size, self->open.size) - self->open.size;
    self->open.size += growth;
    return (pay(self, growth) &&
            spill_write_at(&self->store, self->open.offset + offset, bytes, size, &self->fault)) ||
           pass_on_fault(self, fault);
}

static bool end(void *context, rd_fault *fault) {
    parcel *self = context;
    return buffer_append(&self->places, &self->open, sizeof self->open) ||
           fault_out_of_memory(&self->fault) || pass_on_fault(self, fault);
}

static void abandon(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

artifact_sink parcel_sink(parcel *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}

input parcel_artifact(const parcel *self, size_t index) {
    byte_range place;
    memcpy(&place, self->places.data + index * sizeof place, sizeof place);
    return spill_view(&self->store, place.offset, place.size);
}

void parcel_clear(parcel *self) {
    spill_free(&self->store);
    buffer_free(&self->places);
}
