#include "library/handover.h"

#include "base/fault.h"

#include "base/string_copy.h"

_Static_assert((int)RETRODEC_PICTURE == RD_PICTURE && (int)RETRODEC_MEMBER == RD_MEMBER,
               "the two lists of kinds are in step");

static bool is_raw(const handover *self, retrodec_kind kind) {
    return (self->request->flags & RETRODEC_RAW) != 0 && self->open.kind == kind;
}

static uint64_t picture_size(const retrodec_artifact *picture) {
    return (uint64_t)picture->width * picture->height * picture->pixel_size;
}

static bool is_side(uint32_t length) {
    return length > 0 && length <= INT32_MAX / RD_RGBA;
}

/* The runtime has checked the same, but in the worker, whose word cannot be taken. */
static bool has_valid_shape(const handover *self) {
    const retrodec_artifact *open = &self->open;
    if (open->kind == RETRODEC_SOUND) {
        return open->rate > 0 && (open->channels == 1 || open->channels == 2) &&
               (open->bits == 8 || open->bits == 16);
    }
    bool has_colors = open->pixel_size == RD_INDEXED
                          ? open->palette != NULL || !is_raw(self, RETRODEC_PICTURE)
                          : open->pixel_size == RD_RGB || open->pixel_size == RD_RGBA;
    return open->kind != RETRODEC_PICTURE ||
           (has_colors && is_side(open->width) && is_side(open->height));
}

static bool has_valid_size(const handover *self) {
    if (is_raw(self, RETRODEC_SOUND)) {
        return self->size % (self->open.channels * self->open.bits / 8) == 0;
    }
    return !is_raw(self, RETRODEC_PICTURE) || self->size == picture_size(&self->open);
}

static bool refuse(const handover *self, rd_fault *fault) {
    return fault_set(fault, RD_CRASH, "the decoder's %.80s is not what it said", self->name);
}

static bool heed(handover *self, bool goes_on, rd_fault *fault) {
    self->is_stopped |= !goes_on;
    return goes_on || fault_set(fault, RD_IO, "the caller stopped it");
}

static void describe(handover *self, const artifact_head *head) {
    const artifact_shape *shape = &head->shape;
    string_copy(self->name, sizeof self->name, head->name);
    self->open = (retrodec_artifact){.name = self->name,
                                     .kind = (retrodec_kind)shape->kind,
                                     .width = shape->width,
                                     .height = shape->height,
                                     .pixel_size = shape->pixels,
                                     .aspect_width = shape->aspect.width,
                                     .aspect_height = shape->aspect.height,
                                     .frame_ms = shape->frame_ms,
                                     .rate = shape->rate,
                                     .channels = shape->channels,
                                     .bits = shape->bits};
    if (head->origin != NULL) {
        self->open.has_origin = true;
        self->open.origin_x = head->origin->x;
        self->open.origin_y = head->origin->y;
    }
    if (head->palette != NULL) {
        self->palette = *head->palette;
        self->open.palette = (const uint8_t *)self->palette.colors;
        self->open.palette_count = self->palette.count;
    }
}

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    handover *self = context;
    const retrodec_request *request = self->request;
    describe(self, head);
    self->size = 0;
    self->bytes.size = 0;
    if (!has_valid_shape(self)) {
        return refuse(self, fault);
    }
    bool goes_on = !self->is_stopped &&
                   (request->begin == NULL || request->begin(request->context, &self->open));
    return heed(self, goes_on, fault);
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    handover *self = context;
    const retrodec_request *request = self->request;
    self->size = rd_max(self->size, offset + size);
    if (is_raw(self, RETRODEC_PICTURE) && self->size > picture_size(&self->open)) {
        return refuse(self, fault);
    }
    if (size == 0 || (request->artifact == NULL && request->write == NULL)) {
        return true;
    }
    size_t place = request->artifact != NULL ? (size_t)offset : 0;
    if (!buffer_write_at(&self->bytes, place, bytes, size)) {
        return fault_out_of_memory(fault);
    }
    return request->write == NULL ||
           heed(self, request->write(request->context, offset, self->bytes.data + place, size),
                fault);
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    (void)cause;
    handover *self = context;
    const retrodec_request *request = self->request;
    self->is_stopped |= request->end != NULL && !request->end(request->context, false);
}

static bool end_artifact(void *context, rd_fault *fault) {
    handover *self = context;
    const retrodec_request *request = self->request;
    if (!has_valid_size(self)) {
        abandon_artifact(self, NULL);
        return refuse(self, fault);
    }
    const void *whole = self->size > 0 ? (const void *)self->bytes.data : "";
    bool goes_on = request->end == NULL || request->end(request->context, true);
    if (goes_on && request->artifact != NULL) {
        goes_on = request->artifact(request->context, &self->open, whole, (size_t)self->size);
    }
    return heed(self, goes_on, fault);
}

artifact_sink handover_sink(handover *self) {
    return (artifact_sink){self, begin_artifact, write_artifact, end_artifact, abandon_artifact};
}

void handover_free(handover *self) {
    buffer_free(&self->bytes);
}
