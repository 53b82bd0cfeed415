/* Cuts embedded files out of the input, by the rules that the plugins declare. */
#include <retrodec/sink.h>

#include "runtime/context.h"
#include "runtime/scan.h"

static bool is_wanted(const job_context *context, const rd_carver *carver) {
    return request_wants(context->request, carver->format != NULL ? carver->format : "");
}

/* Whether the bytes are this part of the signature. */
static bool matches(const rd_carver *carver, size_t first, size_t count, const uint8_t *bytes) {
    for (size_t i = 0; i < count; i++) {
        uint8_t mask = carver->mask != NULL ? (uint8_t)carver->mask[first + i] : UINT8_MAX;
        if (((bytes[i] ^ (uint8_t)carver->signature[first + i]) & mask) != 0) {
            return false;
        }
    }
    return true;
}

static bool has_signature(const rd_carver *carver, rd_reader in) {
    if (carver->signature_at > rd_left(&in)) {
        return false;
    }
    rd_skip(&in, carver->signature_at);
    rd_span next = rd_window(&in, carver->signature_size);
    return next.size >= carver->signature_size &&
           matches(carver, 0, carver->signature_size, next.data);
}

/* The size of the file that this rule finds at the reader's place, or 0. */
static uint64_t measure(job_context *context, const rd_carver *carver, const rd_reader *in) {
    if (!has_signature(carver, *in)) {
        return 0;
    }
    context->mode = SINK_CLOSED;
    context_enter(context, carver->format != NULL ? carver->format : carver->extension);
    uint64_t size = carver->measure(&context->job, rd_tell(in));
    context->job.input->fault.kind = RD_OK;
    context->damage.kind = RD_OK;
    context->mode = SINK_ALL;
    return size <= rd_left(in) ? size : 0;
}

/* Moves past a hit, which is written unless it is the whole file, or else past one byte. A hit may
 * start before the candidate, but not before `earliest`. */
static bool try_candidate(job_context *context, rd_reader *in, uint64_t earliest, uint64_t *start) {
    const registry *plugins = context->runtime->plugins;
    uint8_t candidate[SIGNATURE_MIN];
    memcpy(candidate, rd_window(in, sizeof candidate).data, sizeof candidate);
    for (size_t i = 0; i < plugins->carver_count; i++) {
        const rd_carver *carver = &plugins->carvers[i];
        size_t open_bytes = scanner_lead(carver);
        uint64_t lead = carver->signature_at + open_bytes;
        if (!matches(carver, open_bytes, SIGNATURE_MIN, candidate) ||
            lead > rd_tell(in) - earliest || !is_wanted(context, carver)) {
            continue;
        }
        *start = rd_tell(in) - lead;
        rd_reader hit = rd_at(in, *start);
        uint64_t size = measure(context, carver, &hit);
        if (size == rd_size(in)) {
            return rd_seek(in, size);
        }
        if (size > lead) {
            rd_begin_member(in->job, "carved/%08llx.%s", (unsigned long long)*start,
                            carver->extension);
            rd_copy(&hit, size);
            *in = hit;
            return rd_end_if_ok(in);
        }
    }
    rd_consume(in, 1);
    return false;
}

static bool is_rule_for(const rd_carver *carver, const char *format) {
    return carver->format != NULL && strcmp(carver->format, format) == 0;
}

bool carve_has_rule(const registry *plugins, const char *format) {
    for (size_t i = 0; i < plugins->carver_count; i++) {
        if (is_rule_for(&plugins->carvers[i], format)) {
            return true;
        }
    }
    return false;
}

/* Moves past a file of a known format. False if neither a rule nor its decoder could tell where
 * that ends. */
static bool skip_known_file(job_context *context, rd_reader *in) {
    const registry *plugins = context->runtime->plugins;
    for (size_t i = 0; i < plugins->carver_count; i++) {
        const rd_carver *carver = &plugins->carvers[i];
        bool is_its_rule = is_rule_for(carver, context->request->format);
        uint64_t size = is_its_rule ? measure(context, carver, in) : 0;
        if (size > 0) {
            return rd_skip(in, size);
        }
    }
    return context->request->unread > 0 && rd_skip(in, context->request->unread);
}

/* Moves to the next place where a signature may start. False if there is none. */
static bool find_candidate(const scanner *scan, rd_reader *in) {
    for (rd_span next = rd_window(in, SIGNATURE_MIN); next.size >= SIGNATURE_MIN;
         next = rd_window(in, SIGNATURE_MIN)) {
        size_t places = next.size - (SIGNATURE_MIN - 1);
        size_t found = scanner_find(scan, next.data, places, in->job->cpu);
        if (rd_consume(in, found) && found < places) {
            return true;
        }
    }
    return false;
}

/* Of the bytes that the file's format left unread, counts those between two hits. */
static void note_gap(job_context *context, byte_range *unread, uint64_t start, uint64_t end) {
    if (context->request->unread > 0) {
        unread_add(context, unread, rd_max(start, context->request->unread), end);
    }
}

/* Sorting the signatures into buckets costs more than scanning a small file. */
static const scanner *scanner_of(runtime *self) {
    while (self->scanned_carvers < self->plugins->carver_count) {
        scanner_add(&self->scan, &self->plugins->carvers[self->scanned_carvers++]);
    }
    return &self->scan;
}

void carve(job_context *context) {
    rd_reader in = rd_input(&context->job);
    if (context->request->format[0] != '\0' && !skip_known_file(context, &in)) {
        return;
    }
    byte_range unread = {0};
    const uint64_t known_end = rd_tell(&in);
    uint64_t gap_start = 0;
    while (find_candidate(scanner_of(context->runtime), &in)) {
        uint64_t place = 0;
        if (try_candidate(context, &in, rd_max(gap_start, known_end), &place)) {
            note_gap(context, &unread, gap_start, place);
            gap_start = rd_tell(&in);
        }
    }
    note_gap(context, &unread, gap_start, rd_size(&in));
    unread_report(context, unread);
}
