/* A worker's reply, which the trusted process parses. An input is a byte that picks the task, a
 * byte that says where the first attempt breaks off, and the records. */
#include "base/fault.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "library/handover.h"
#include "protocol/names.h"
#include "protocol/writer.h"
#include "support/put.h"
#include "targets/targets.h"

enum { TASK_AT, BREAK_AT, RECORDS_AT };
enum { TAKES_EXTENTS = 0x40, READS_ARCHIVES = 0x80 }; /* the bits above the task */
enum { OUTPUT_MAX = 2 * SECTOR_DATA, ARTIFACTS_MAX = 8, INPUT_SIZE = 2 * SECTOR_RAW };

/* A sink that relies on all that reply.h promises. */
typedef struct strict_sink {
    const reply *answer;
    bool is_open;
    uint64_t size, closed;
} strict_sink;

static void check_place(const extent *place) {
    VERIFY(place->offset < INPUT_SIZE && place->size <= INPUT_SIZE && place->stride <= INPUT_SIZE);
    for (uint64_t at = 0; at < place->size; at++) {
        VERIFY(extent_place(place, at) < INPUT_SIZE);
    }
}

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    strict_sink *sink = context;
    VERIFY(!sink->is_open && sink->closed < ARTIFACTS_MAX);
    const job_request *request = sink->answer->request;
    bool takes_entries =
        task_is_for_archives(request->task) || ((request->flags & REQUEST_ARCHIVES) != 0 &&
                                                strcmp(sink->answer->format, ARCHIVE_FORMAT) == 0);
    VERIFY(takes_entries == kind_is_entry(head->shape.kind));
    VERIFY(takes_entries ? strlen(head->name) < ENTRY_NAME_MAX : is_artifact_name(head->name));
    VERIFY(head->note->format[0] == '\0' || is_format_id(head->note->format));
    VERIFY(head->palette == NULL || head->palette->count <= RD_COUNT(head->palette->colors));
    if (head->place != NULL) {
        check_place(head->place);
    }
    sink->size = 0;
    sink->is_open = head->name[0] != 'X';
    return sink->is_open || fault_set(fault, RD_IO, "the disk is full");
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    static uint8_t file[OUTPUT_MAX];
    (void)fault;
    strict_sink *sink = context;
    VERIFY(sink->is_open && offset <= sink->size && size <= OUTPUT_MAX - offset);
    memcpy(file + offset, bytes, size);
    sink->size = rd_max(sink->size, offset + size);
    return true;
}

static bool end_artifact(void *context, rd_fault *fault) {
    (void)fault;
    strict_sink *sink = context;
    VERIFY(sink->is_open);
    sink->is_open = false;
    sink->closed++;
    return true;
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    strict_sink *sink = context;
    VERIFY(sink->is_open);
    VERIFY(cause == NULL || (cause->kind <= RD_IO && strlen(cause->message) < RD_TEXT_MAX));
    sink->is_open = false;
}

static size_t count_strings(const buffer *strings) {
    VERIFY(strings->size == 0 || strings->data[strings->size - 1] == '\0');
    size_t count = 0;
    for (size_t i = 0; i < strings->size; i++) {
        count += strings->data[i] == '\0';
    }
    return count;
}

static void check_result(const reply *answer) {
    VERIFY(answer->format[0] == '\0' || is_format_id(answer->format));
    VERIFY(answer->fault.kind <= RD_IO && strlen(answer->fault.message) < RD_TEXT_MAX);
    VERIFY(answer->container[0] == '\0' || is_format_id(answer->container));
    VERIFY(answer->unread.offset + answer->unread.size <= answer->request->size);
    VERIFY(!answer->halted || reply_status(answer) == STATUS_FAILED);
    VERIFY(count_strings(&answer->missing) % 2 == 0);
    VERIFY(count_strings(&answer->rivals) <= answer->rivals.size / 2);
}

static void feed_reply(reply *answer, rd_span input, artifact_sink sink) {
    const job_request request = {
        .task = input.data[TASK_AT] % TAKES_EXTENTS % (TASK_UNWRAP + 1U),
        .flags = (input.data[TASK_AT] & READS_ARCHIVES ? REQUEST_ARCHIVES : 0U) |
                 (input.data[TASK_AT] & TAKES_EXTENTS ? REQUEST_EXTENTS : 0U),
        .size = INPUT_SIZE,
        .limits = {.chosen = {[LIMIT_OUTPUT] = OUTPUT_MAX, [LIMIT_ARTIFACTS] = ARTIFACTS_MAX}}};
    reply_start(answer, &request, sink);
    rd_span records = {input.data + RECORDS_AT, input.size - RECORDS_AT};
    reply_feed(answer, records.data, (size_t)rd_min(input.data[BREAK_AT], records.size));
    reply_retry(answer);
    if (reply_feed(answer, records.data, records.size) && !answer->finished) {
        reply_halt(answer, &(rd_fault){.kind = RD_TIMEOUT});
    }
    check_result(answer);
    reply_free(answer);
}

/* A caller of the library, which relies on all that retrodec.h promises of raw artifacts. */
static bool take_raw(void *context, const retrodec_artifact *raw, const void *bytes, size_t size) {
    (void)context;
    VERIFY(bytes != NULL);
    if (raw->kind == RETRODEC_PICTURE) {
        VERIFY(size > 0 && size / raw->width / raw->height == raw->pixel_size);
        VERIFY(size == (size_t)raw->width * raw->height * raw->pixel_size);
        VERIFY(raw->pixel_size != RD_INDEXED || raw->palette != NULL);
    } else if (raw->kind == RETRODEC_SOUND) {
        VERIFY(raw->rate > 0 && size % (raw->channels * raw->bits / 8) == 0);
    }
    return true;
}

static void check_reply(rd_span input) {
    if (input.size < RECORDS_AT) {
        return;
    }
    reply answer;
    strict_sink sink = {.answer = &answer};
    feed_reply(
        &answer, input,
        (artifact_sink){&sink, begin_artifact, write_artifact, end_artifact, abandon_artifact});
    VERIFY(!sink.is_open);

    handover caller = {.request = &(retrodec_request){.flags = RETRODEC_RAW, .artifact = take_raw}};
    feed_reply(&answer, input, handover_sink(&caller));
    handover_free(&caller);
}

static bool keep_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    buffer *seed = context;
    seed->size += size;
    return true;
}

static buffer make_seed(unsigned task, artifact_shape shape) {
    const rd_fault damage = {.kind = RD_CORRUPT, .offset = 7, .message = "a run is too long"};
    buffer seed = {0};
    put_fill(&seed, task, RECORDS_AT + RECORD_BATCH_MAX);
    seed.size = RECORDS_AT;
    job_port port = {.context = &seed, .batch = seed.data + RECORDS_AT, .flush = keep_batch};
    record_writer out = writer_start(&port);
    writer_string(&out, RECORD_FORMAT, task & READS_ARCHIVES ? ARCHIVE_FORMAT : "toy");
    writer_string(&out, RECORD_CONTAINER, "box");
    writer_string(&out, RECORD_OPTION, "toy.key");
    writer_record(&out, RECORD_TRAITS, &(uint32_t){TRAIT_PACKED}, sizeof(uint32_t), NULL, 0);
    writer_record(&out, RECORD_UNREAD, &(byte_range){3, 4}, sizeof(byte_range), NULL, 0);
    writer_record(&out, RECORD_CODE_PAGE, &(uint32_t){RD_CP932}, sizeof(uint32_t), NULL, 0);
    writer_record(&out, RECORD_ORIGIN, &(rd_point){5, 6}, sizeof(rd_point), NULL, 0);
    writer_member_note(&out, 8, "hint");
    writer_string(&out, RECORD_RIVAL, "rival");
    writer_record(&out, RECORD_MISSING, "TILES", sizeof "TILES", "map", sizeof "map");
    if (shape.pixels == RD_INDEXED) {
        writer_record(&out, RECORD_PALETTE, &(rd_palette){.count = 2}, sizeof(rd_palette), NULL, 0);
    }
    if ((task & TAKES_EXTENTS) != 0) {
        const extent place = {16, SECTOR_DATA + 1, SECTOR_RAW};
        writer_record(&out, RECORD_EXTENT, &place, sizeof place, NULL, 0);
        writer_begin(&out, &shape, "in/place");
        writer_end(&out, true);
    }
    writer_begin(&out, &shape, "first/kept.bin");
    writer_data(&out, RD_LITERAL("contents"));
    writer_record(&out, RECORD_PATCH, &(uint64_t){1}, sizeof(uint64_t), RD_LITERAL("new"));
    writer_end(&out, true);
    writer_begin(&out, &shape, "second");
    writer_fault(&out, RECORD_ABANDON, &damage, false);
    writer_finish(&out, &damage, false);
    return seed;
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    seed_add(folder, make_seed(TASK_DECODE, (artifact_shape){.kind = RD_MEMBER}));
    const artifact_shape picture = {RD_PICTURE, .width = 4, .height = 2, .pixels = RD_INDEXED};
    const artifact_shape sound = {RD_SOUND, .rate = 8000, .channels = 2, .bits = 16};
    seed_add(folder, make_seed(TASK_DECODE, picture));
    seed_add(folder, make_seed(TASK_DECODE, sound));
    seed_add(folder, make_seed(READS_ARCHIVES, (artifact_shape){.kind = KIND_ENTRY}));
    seed_add(folder, make_seed(TASK_UNPACK, (artifact_shape){.kind = KIND_ENTRY}));
    seed_add(folder, make_seed(TASK_UNPACK | TAKES_EXTENTS, (artifact_shape){.kind = KIND_ENTRY}));
}

const fuzz_target reply_target = {
    .name = "reply", .family = "host", .check = check_reply, .write_seeds = write_seeds};
