#include "protocol/reply.h"

#include "base/charset.h"
#include "base/fault.h"
#include "base/string_copy.h"
#include "protocol/names.h"

enum { NOTES_MAX = 64 * 1024 }; /* bytes of each list of strings in a reply */

const char *status_name(file_status status) {
    static const char *const names[STATUS_COUNT] = {"ok", "partial", "failed", "unknown"};
    return names[status];
}

void reply_start(reply *answer, const job_request *request, artifact_sink sink) {
    *answer = (reply){.request = request, .sink = sink};
}

uint64_t reply_limit(const reply *answer, limit_id id) {
    uint64_t companion_size = answer->companion_size != NULL ? *answer->companion_size : 0;
    const limits *set = &answer->request->limits;
    uint64_t earned = id == LIMIT_TIME ? limit_time_for_music(set, answer->seconds_played) : 0;
    return limit_value(set, id, answer->request->size + companion_size) + earned;
}

static bool is_delivering(const reply *answer) {
    return answer->closed >= answer->delivered;
}

static void abandon_open(reply *answer, const rd_fault *cause) {
    if (answer->is_open && is_delivering(answer)) {
        answer->sink.abandon(answer->sink.context, cause);
    }
    answer->is_open = false;
}

void reply_halt(reply *answer, const rd_fault *cause) {
    if (!answer->halted) {
        answer->fault = *cause;
    }
    abandon_open(answer, &answer->fault);
    answer->halted = true;
    answer->finished = true;
}

/* Everything that is checked is first copied, for the worker may still be writing to the batch. */
static bool copy_fixed(rd_span *body, void *target, size_t size) {
    if (body->size < size) {
        return false;
    }
    memcpy(target, body->data, size);
    body->data += size;
    body->size -= size;
    return true;
}

static bool copy_whole(rd_span body, void *target, size_t size) {
    return body.size == size && copy_fixed(&body, target, size);
}

static bool copy_string(rd_span body, char *target, size_t room) {
    size_t size = body.size;
    return size > 0 && size <= room && copy_fixed(&body, target, size) &&
           strnlen(target, size) == size - 1;
}

static bool copy_fault(rd_span body, rd_fault *fault, bool *halted) {
    fault_record record;
    if (!copy_whole(body, &record, sizeof record) || record.kind > RD_IO ||
        (record.halted && record.kind == RD_OK)) {
        return false;
    }
    *fault = (rd_fault){.kind = record.kind, .offset = rd_min(record.offset, INT64_MAX)};
    memcpy(fault->message, record.message, RD_TEXT_MAX - 1);
    *halted = record.halted != 0;
    return true;
}

static bool take_id(char target[RD_ID_MAX], rd_span body) {
    char id[RD_ID_MAX];
    if (target[0] != '\0' || !copy_string(body, id, sizeof id) || !is_format_id(id)) {
        return false;
    }
    memcpy(target, id, body.size);
    return true;
}

static bool take_option(reply *answer, rd_span body) {
    char key[RD_TEXT_MAX];
    return copy_string(body, key, sizeof key) && answer->options.size < NOTES_MAX &&
           buffer_append_string(&answer->options, key);
}

static bool take_unread(reply *answer, rd_span body) {
    byte_range range;
    uint64_t size = answer->request->size;
    if (!copy_whole(body, &range, sizeof range) || range.offset > size ||
        range.size > size - range.offset) {
        return false;
    }
    answer->unread = range;
    return true;
}

static bool take_rival(reply *answer, rd_span body) {
    char id[RD_ID_MAX];
    return copy_string(body, id, sizeof id) && is_format_id(id) &&
           answer->rivals.size < NOTES_MAX && buffer_append_string(&answer->rivals, id);
}

static bool take_pair(buffer *pairs, rd_span body) {
    char pair[2 * RD_TEXT_MAX];
    size_t size = body.size;
    if (size > sizeof pair || !copy_fixed(&body, pair, size)) {
        return false;
    }
    size_t second = strnlen(pair, size) + 1;
    return second < size && strnlen(pair + second, size - second) == size - second - 1 &&
           pairs->size < NOTES_MAX && buffer_append(pairs, pair, size);
}

static bool take_palette(reply *answer, rd_span body) {
    rd_palette *palette = &answer->next.palette;
    return !answer->is_open && copy_whole(body, palette, sizeof *palette) &&
           palette->count <= RD_COUNT(palette->colors);
}

static bool take_origin(reply *answer, rd_span body) {
    answer->next.has_origin = true;
    return !answer->is_open && copy_whole(body, &answer->next.origin, sizeof(rd_point));
}

static bool take_member_note(reply *answer, rd_span body) {
    member_note *note = &answer->next.note;
    return !answer->is_open && copy_whole(body, note, sizeof *note) && note->size <= INT64_MAX &&
           (note->format[0] == '\0' || is_format_id(note->format));
}

static bool lies_within(const extent *place, uint64_t size) {
    return (place->stride == 0 || place->stride == SECTOR_RAW) && place->offset < size &&
           place->size > 0 && place->size <= size - place->offset &&
           extent_place(place, place->size - 1) - place->offset < size - place->offset;
}

static bool take_extent(reply *answer, rd_span body) {
    const job_request *request = answer->request;
    extent *place = &answer->next.place;
    return request->task == TASK_UNPACK && (request->flags & REQUEST_EXTENTS) != 0 &&
           !answer->is_open && copy_whole(body, place, sizeof *place) &&
           lies_within(place, request->size);
}

static bool count_output(reply *answer, uint64_t size, rd_fault *fault) {
    uint64_t most = reply_limit(answer, LIMIT_OUTPUT);
    answer->stream_size += size;
    return answer->stream_size <= most || limit_fault(fault, LIMIT_OUTPUT, most);
}

static void close_artifact(reply *answer) {
    answer->closed++;
    answer->next.palette.count = 0;
    answer->next.has_origin = false;
    answer->next.note = (member_note){0};
    answer->next.code_page = 0;
    answer->next.place = (extent){0};
}

static bool accepts_artifact(reply *answer, uint32_t kind, const char *name, rd_fault *fault) {
    const job_request *request = answer->request;
    if (task_is_for_archives(request->task)) {
        return answer->next.place.size > 0 ? kind == KIND_ENTRY : kind_is_entry(kind);
    }
    if ((request->flags & REQUEST_ARCHIVES) != 0 && strcmp(answer->format, ARCHIVE_FORMAT) == 0) {
        return kind == KIND_ENTRY;
    }
    if (kind < RD_PICTURE || kind > RD_MEMBER) {
        return false;
    }
    if (!is_artifact_name(name)) {
        return fault_set(fault, RD_CRASH, "the decoder chose the unsafe artifact name \"%.80s\"",
                         name);
    }
    if (name_set_has(&answer->names, name)) {
        return fault_set(fault, RD_CRASH, "the decoder wrote %.80s twice", name);
    }
    string_copy(answer->open_name, sizeof answer->open_name, name);
    return true;
}

static bool take_begin(reply *answer, rd_span body, rd_fault *fault) {
    char name[ENTRY_NAME_MAX];
    artifact_head head = {.name = name};
    if (answer->is_open || !copy_fixed(&body, &head.shape, sizeof head.shape) ||
        !copy_string(body, name, sizeof name) ||
        !accepts_artifact(answer, head.shape.kind, name, fault)) {
        return false;
    }
    uint64_t most = reply_limit(answer, LIMIT_ARTIFACTS);
    if (answer->closed >= most) {
        return limit_fault(fault, LIMIT_ARTIFACTS, most);
    }
    if (!count_output(answer, answer->next.place.size, fault)) {
        return false;
    }
    if (head.shape.kind == KIND_ENTRY) {
        charset_recode_name(answer->next.code_page, name, sizeof name);
    }
    bool has_palette = head.shape.pixels == RD_INDEXED && answer->next.palette.count > 0;
    head.palette = has_palette ? &answer->next.palette : NULL;
    head.origin = answer->next.has_origin ? &answer->next.origin : NULL;
    head.note = &answer->next.note;
    head.place = answer->next.place.size > 0 ? &answer->next.place : NULL;
    answer->open_size = 0;
    answer->is_open =
        !is_delivering(answer) || answer->sink.begin(answer->sink.context, &head, fault);
    return answer->is_open;
}

static bool pass_bytes(reply *answer, uint64_t offset, rd_span bytes, rd_fault *fault) {
    if (answer->next.place.size > 0 || !count_output(answer, bytes.size, fault)) {
        return false;
    }
    return !is_delivering(answer) ||
           answer->sink.write(answer->sink.context, offset, bytes.data, bytes.size, fault);
}

static bool take_data(reply *answer, rd_span body, rd_fault *fault) {
    uint64_t offset = answer->open_size;
    answer->open_size += body.size;
    return answer->is_open && pass_bytes(answer, offset, body, fault);
}

static bool take_patch(reply *answer, rd_span body, rd_fault *fault) {
    uint64_t offset = 0;
    return answer->is_open && copy_fixed(&body, &offset, sizeof offset) &&
           offset <= answer->open_size && body.size <= answer->open_size - offset &&
           pass_bytes(answer, offset, body, fault);
}

static bool take_end(reply *answer, rd_fault *fault) {
    if (!answer->is_open) {
        return false;
    }
    if (!name_set_add(&answer->names, answer->open_name)) {
        return fault_out_of_memory(fault);
    }
    answer->is_open = false;
    if (is_delivering(answer) && !answer->sink.end(answer->sink.context, fault)) {
        return false;
    }
    answer->kept++;
    close_artifact(answer);
    return true;
}

static bool take_abandon(reply *answer, rd_span body) {
    rd_fault cause = {0};
    bool halted = false;
    if (!answer->is_open || (body.size > 0 && !copy_fault(body, &cause, &halted))) {
        return false;
    }
    abandon_open(answer, cause.kind != RD_OK ? &cause : NULL);
    close_artifact(answer);
    return true;
}

static bool take_outcome(reply *answer, rd_span body) {
    answer->finished = !answer->is_open && copy_fault(body, &answer->fault, &answer->halted);
    return answer->finished;
}

static bool take_record(reply *answer, uint32_t type, rd_span body, rd_fault *fault) {
    switch (type) {
    case RECORD_FORMAT:
        return take_id(answer->format, body);
    case RECORD_RIVAL:
        return take_rival(answer, body);
    case RECORD_PALETTE:
        return take_palette(answer, body);
    case RECORD_BEGIN:
        return take_begin(answer, body, fault);
    case RECORD_DATA:
        return take_data(answer, body, fault);
    case RECORD_PATCH:
        return take_patch(answer, body, fault);
    case RECORD_END:
        return take_end(answer, fault);
    case RECORD_ABANDON:
        return take_abandon(answer, body);
    case RECORD_MISSING:
        return take_pair(&answer->missing, body);
    case RECORD_VERDICT:
        return take_pair(&answer->verdicts, body);
    case RECORD_OUTCOME:
        return take_outcome(answer, body);
    case RECORD_MEMBER:
        return take_member_note(answer, body);
    case RECORD_CODE_PAGE:
        return !answer->is_open &&
               copy_whole(body, &answer->next.code_page, sizeof answer->next.code_page);
    case RECORD_EXTENT:
        return take_extent(answer, body);
    case RECORD_ORIGIN:
        return take_origin(answer, body);
    case RECORD_TRAITS:
        return copy_whole(body, &answer->traits, sizeof answer->traits);
    case RECORD_CONTAINER:
        return take_id(answer->container, body);
    case RECORD_OPTION:
        return take_option(answer, body);
    case RECORD_PLAYED:
        answer->seconds_played += PLAYED_SECONDS;
        return body.size == 0;
    case RECORD_UNREAD:
        return take_unread(answer, body);
    default:
        return false;
    }
}

static bool take_next(reply *answer, rd_span *batch, rd_fault *fault) {
    record_header header;
    if (answer->finished || !copy_fixed(batch, &header, sizeof header) ||
        header.size > batch->size) {
        return false;
    }
    rd_span body = {batch->data, header.size};
    batch->data += header.size;
    batch->size -= header.size;
    return take_record(answer, header.type, body, fault);
}

bool reply_feed(reply *answer, const uint8_t *batch, size_t size) {
    rd_span rest = {batch, size};
    rd_fault fault;
    fault.kind = RD_OK;
    while (rest.size > 0) {
        if (!take_next(answer, &rest, &fault)) {
            fault_set(&fault, RD_CRASH, "the decoder sent a malformed reply");
            reply_halt(answer, &fault);
            break;
        }
    }
    return !answer->halted;
}

void reply_retry(reply *answer) {
    abandon_open(answer, NULL);
    uint64_t delivered = rd_max(answer->closed, answer->delivered);
    const uint64_t *companion_size = answer->companion_size;
    reply_free(answer);
    reply_start(answer, answer->request, answer->sink);
    answer->companion_size = companion_size;
    answer->delivered = delivered;
}

file_status reply_status(const reply *answer) {
    if (answer->fault.kind == RD_OK) {
        return answer->format[0] != '\0' ? STATUS_OK : STATUS_UNKNOWN;
    }
    return answer->kept > 0 && !answer->halted ? STATUS_PARTIAL : STATUS_FAILED;
}

void reply_free(reply *answer) {
    buffer_free(&answer->rivals);
    buffer_free(&answer->options);
    buffer_free(&answer->missing);
    buffer_free(&answer->verdicts);
    name_set_free(&answer->names);
}
