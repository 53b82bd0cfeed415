#include "engine/animation.h"

#include <retrodec/text.h>

#include "base/fault.h"

/* Stands before the delivery, and lets through only the animations that are still wanted. */
typedef struct gate {
    artifact_sink inner;
    json_t *wanted; /* by name */
    rd_text name;   /* of the open artifact */
    bool is_open;
} gate;

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    gate *self = context;
    self->name = rd_print("%s", head->name);
    self->is_open = head->shape.kind == RD_PICTURE && head->shape.frame_ms == 0 &&
                    json_object_get(self->wanted, head->name) != NULL;
    return !self->is_open || self->inner.begin(self->inner.context, head, fault);
}

static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    const gate *self = context;
    return !self->is_open || self->inner.write(self->inner.context, offset, bytes, size, fault);
}

static bool end(void *context, rd_fault *fault) {
    const gate *self = context;
    return !self->is_open || (self->inner.end(self->inner.context, fault) &&
                              json_object_del(self->wanted, self->name.chars) == 0);
}

static void abandon(void *context, const rd_fault *cause) {
    const gate *self = context;
    if (self->is_open) {
        self->inner.abandon(self->inner.context, cause);
    }
}

/* An animation never takes the place of another artifact. */
static json_t *name_animations(const delivery *out, rd_fault *fault) {
    json_t *names = json_object();
    const char *frames = NULL;
    const json_t *delay = NULL;
    json_object_foreach(out->pictures.animations, frames, delay) {
        if (frames[0] != '\0' &&
            json_object_set_new(names, rd_print("%s.png", frames).chars, json_true()) != 0) {
            fault_out_of_memory(fault);
        }
    }
    for (size_t i = 0; i < json_array_size(out->artifacts); i++) {
        const char *name = json_string_value(json_array_get(out->artifacts, i));
        if (json_object_del(names, name) == 0) {
            fault_set(fault, RD_UNSUPPORTED, "an animation's name, %.80s, is taken", name);
        }
    }
    return names;
}

/* The file's own damage is met again, and is known already. */
static void run_unless_done(inquiry *jobs, const gate *door, rd_fault *fault) {
    if (json_object_size(door->wanted) > 0 && !jobs->answer.halted) {
        inquiry_run(jobs, TASK_ANIMATE);
        if (jobs->answer.halted) {
            *fault = jobs->answer.fault;
        }
    }
}

/* The first job keeps the frames' indices, and gives up on a folder whose palette changes. */
bool animate_frames(inquiry *jobs, delivery *out, rd_fault *fault) {
    gate door = {.inner = jobs->sink, .wanted = name_animations(out, fault)};
    uint32_t flags = jobs->request.flags;
    jobs->sink = (artifact_sink){&door, begin, write_bytes, end, abandon};
    run_unless_done(jobs, &door, fault);
    jobs->request.flags |= REQUEST_TRUE_COLOR;
    run_unless_done(jobs, &door, fault);
    jobs->request.flags = flags;
    jobs->sink = door.inner;
    if (json_object_size(door.wanted) > 0) {
        fault_set(fault, RD_UNSUPPORTED, "%.80s cannot be made: its frames differ in size",
                  json_object_iter_key(json_object_iter(door.wanted)));
    }
    json_decref(door.wanted);
    return fault->kind == RD_OK;
}
