#include "protocol/sinks.h"

#include "base/fault.h"

static bool ignore_begin(void *context, const artifact_head *head, rd_fault *fault) {
    (void)context;
    (void)head;
    (void)fault;
    return true;
}

static bool ignore_write(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                         rd_fault *fault) {
    (void)context;
    (void)offset;
    (void)bytes;
    (void)size;
    (void)fault;
    return true;
}

static bool ignore_end(void *context, rd_fault *fault) {
    (void)context;
    (void)fault;
    return true;
}

static void ignore_abandon(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

artifact_sink idle_sink(void *context) {
    return (artifact_sink){context, ignore_begin, ignore_write, ignore_end, ignore_abandon};
}

static bool start_afresh(void *kept, const artifact_head *head, rd_fault *fault) {
    (void)head;
    (void)fault;
    ((buffer *)kept)->size = 0;
    return true;
}

static bool keep_bytes(void *kept, uint64_t offset, const uint8_t *bytes, size_t size,
                       rd_fault *fault) {
    return buffer_write_at(kept, (size_t)offset, bytes, size) || fault_out_of_memory(fault);
}

static void drop_bytes(void *kept, const rd_fault *cause) {
    (void)cause;
    ((buffer *)kept)->size = 0;
}

artifact_sink buffer_sink(buffer *bytes) {
    return (artifact_sink){bytes, start_afresh, keep_bytes, ignore_end, drop_bytes};
}
