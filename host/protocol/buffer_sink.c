#include "protocol/buffer_sink.h"

#include "base/fault.h"

static bool begin_artifact(void *kept, const artifact_head *head, rd_fault *fault) {
    (void)head;
    (void)fault;
    ((buffer *)kept)->size = 0;
    return true;
}

static bool write_artifact(void *kept, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    return buffer_write_at(kept, (size_t)offset, bytes, size) || fault_out_of_memory(fault);
}

static bool end_artifact(void *kept, rd_fault *fault) {
    (void)kept;
    (void)fault;
    return true;
}

static void abandon_artifact(void *kept, const rd_fault *cause) {
    (void)cause;
    ((buffer *)kept)->size = 0;
}

artifact_sink buffer_sink(buffer *bytes) {
    return (artifact_sink){bytes, begin_artifact, write_artifact, end_artifact, abandon_artifact};
}
