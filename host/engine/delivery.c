#include "engine/delivery.h"

#include "base/fault.h"
#include "base/string_copy.h"

/* A nested file's companions do not count, or a bomb could raise its own limits. */
uint64_t delivery_input_size(const delivery *self) {
    return self->totals->input_size + (self->depth == 0 ? *self->companion_size : 0);
}

static bool is_within(const delivery *self, limit_id id, uint64_t spent, rd_fault *fault) {
    uint64_t most = limit_value(self->limits, id, delivery_input_size(self));
    return spent <= most || limit_fault(fault, id, most);
}

static bool charge(const delivery *self, account *payer, limit_id id, uint64_t amount,
                   rd_fault *fault) {
    atomic_uint_fast64_t *spent = id == LIMIT_OUTPUT ? &payer->bytes : &payer->files;
    return is_within(self, id, atomic_fetch_add(spent, amount) + amount, fault);
}

/* For the open artifact or entry. */
static bool spend(const delivery *self, limit_id id, uint64_t amount, rd_fault *fault) {
    tally *totals = self->totals;
    account *payer = kind_is_entry(self->shape.kind) ? &totals->entries : &totals->artifacts;
    return charge(self, payer, id, amount, fault);
}

/* An entry's folders count too, or deep names could make millions. Those that the entry before it
 * was in are not new. */
static uint64_t count_new_folders(const char *name, const char *previous) {
    while (*name != '\0' && *name == *previous) {
        name++;
        previous++;
    }
    uint64_t count = 0;
    for (; *name != '\0'; name++) {
        count += *name == '/' || *name == '\\';
    }
    return count;
}

/* A bomb of nested archives is found out only as its files are decoded, and the default of
 * `artifacts` would let that take half a minute. Two things give it away sooner. */

/* It repeats itself, while files with names of their own take about a byte each at the least. */
static bool is_too_many(const delivery *self, uint64_t files) {
    enum { FILES = 10000, MORE_PER_BYTE = 2 };
    uint64_t most = FILES + self->totals->input_size * MORE_PER_BYTE;
    return atomic_fetch_add(&self->totals->nested_files, files) + files > most;
}

/* It needs depth to multiply, while people's large archives lie near the top. */
static bool is_too_deep(const delivery *self, uint64_t files) {
    enum { WEIGHT = 100000, DOUBLINGS_MAX = 3, BYTES_PER_DEEP_FILE = 10 };
    uint64_t most = WEIGHT + (self->totals->input_size / BYTES_PER_DEEP_FILE << DOUBLINGS_MAX);
    uint64_t weight = files << rd_min(self->depth - 1, DOUBLINGS_MAX);
    return atomic_fetch_add(&self->totals->nested_weight, weight) + weight > most;
}

static bool spend_nested(const delivery *self, uint64_t files, rd_fault *fault) {
    return self->depth == 0 || self->limits->chosen[LIMIT_ARTIFACTS] != 0 ||
           !(is_too_many(self, files) || is_too_deep(self, files)) ||
           fault_set(fault, RD_LIMIT,
                     "too many files are nested in so small a file on disk (--limit artifacts=N "
                     "allows more)");
}

static bool has_credit(const delivery *self, const account *payer, rd_fault *fault) {
    return is_within(self, LIMIT_OUTPUT, atomic_load(&payer->bytes), fault) &&
           is_within(self, LIMIT_ARTIFACTS, atomic_load(&payer->files), fault);
}

bool delivery_may_unpack(const delivery *self, rd_fault *fault) {
    return has_credit(self, &self->totals->entries, fault) && spend_nested(self, 0, fault);
}

bool delivery_may_write(const delivery *self, rd_fault *fault) {
    return has_credit(self, &self->totals->artifacts, fault);
}

bool delivery_takes_extents(const delivery *self) {
    return self->subject->size > SPILL_MEMORY_MAX;
}

/* It counts as a copy would. A nested archive lies in its parent's folder, which outlives its own.
 */
static bool take_in_place(delivery *self, const extent *place, rd_fault *fault) {
    folder *packed = &self->inner.packed;
    return spend(self, LIMIT_OUTPUT, place->size, fault) &&
           (packed->archive != NULL ||
            folder_keep_archive(packed, self->subject, self->depth > 0, fault));
}

static bool is_wanted(const delivery *self, rd_kind kind, const char *name) {
    return selection_wants(self->wanted, kind, name) &&
           !(kind == RD_MEMBER && selection_excludes(self->wanted, self->path, name));
}

static bool begin(void *context, const artifact_head *head, rd_fault *fault) {
    delivery *self = context;
    uint32_t kind = head->shape.kind;
    bool is_entry = kind_is_entry(kind);
    uint64_t folders = is_entry ? count_new_folders(head->name, self->name) : 0;
    self->shape = head->shape;
    self->is_written =
        self->target != NULL && !is_entry && is_wanted(self, (rd_kind)kind, head->name);
    self->is_packed = is_entry || (kind == RD_MEMBER && self->keeps_members);
    string_copy(self->name, sizeof self->name, head->name);
    if (!spend(self, LIMIT_ARTIFACTS, 1 + folders, fault) ||
        (self->is_packed && !spend_nested(self, 1, fault)) ||
        (head->place != NULL && !take_in_place(self, head->place, fault)) ||
        (self->is_written && !outlet_begin(self->target, self->folder, head, fault))) {
        return false;
    }
    bool is_begun = !self->is_packed || packer_begin(&self->inner, head, fault);
    if (!is_begun && self->is_written) {
        outlet_abandon(self->target);
    }
    return is_begun;
}

static bool pack_bytes(delivery *self, uint64_t offset, const uint8_t *bytes, size_t size,
                       rd_fault *fault) {
    bool is_packed = packer_write(&self->inner, offset, bytes, size, fault);
    if (!is_packed && self->inner.packed.store.is_stuck) {
        self->fatal = *fault;
    }
    return is_packed;
}

static bool write_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    delivery *self = context;
    return spend(self, LIMIT_OUTPUT, size, fault) &&
           (!self->is_written || outlet_write(self->target, offset, bytes, size, fault)) &&
           (!self->is_packed || pack_bytes(self, offset, bytes, size, fault));
}

static bool note_artifact(delivery *self) {
    if (self->shape.kind == RD_PICTURE) {
        picture_notes_add(&self->pictures, outlet_name(self->target), &self->shape);
    }
    self->artifacts = self->artifacts != NULL ? self->artifacts : json_array();
    return json_array_append_new(self->artifacts, json_string(outlet_name(self->target))) == 0;
}

static bool end(void *context, rd_fault *fault) {
    delivery *self = context;
    self->has_members |= self->shape.kind == RD_MEMBER;
    if (self->is_packed) {
        packer_end(&self->inner);
    }
    return !self->is_written ||
           (outlet_end(self->target, fault) && (note_artifact(self) || fault_out_of_memory(fault)));
}

static void abandon(void *context, const rd_fault *cause) {
    delivery *self = context;
    if (self->is_written) {
        outlet_abandon(self->target);
    }
    if (self->is_packed) {
        packer_abandon(&self->inner, self->shape.kind != KIND_LINK ? cause : NULL);
    }
}

artifact_sink delivery_sink(delivery *self) {
    return (artifact_sink){self, begin, write_bytes, end, abandon};
}

bool delivery_finish(delivery *self, folder *packed, rd_fault *fault) {
    *packed = packer_finish(&self->inner);
    for (size_t i = 0; i < listing_count(&packed->files); i++) {
        entry *file = listing_at(&packed->files, i);
        if (file->is_link && file->fault == NULL &&
            !charge(self, &self->totals->entries, LIMIT_OUTPUT, file->size, fault)) {
            entry_fail(file, fault);
        }
    }
    return fault->kind == RD_OK;
}

void delivery_free(delivery *self) {
    json_decref(self->artifacts);
    picture_notes_free(&self->pictures);
    folder_free(&self->inner.packed);
}
