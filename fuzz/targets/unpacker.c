/* Any file as an archive. The unpacker's records must parse, and an entry that is only named, or
 * picked alone and left in place, must be the one that comes when all are unpacked. */
#include <errno.h>
#include <locale.h>

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "protocol/reply.h"
#include "shared/codecs/crc.h"
#include "shared/codecs/implode.h"
#include "support/art_files.h"
#include "support/codecs/deflate_pack.h"
#include "support/codecs/zip_pack.h"
#include "targets/archive_seeds.h"
#include "targets/targets.h"
#include "unpack/unpack.h"

enum { NOTED_MAX = 8, OUTPUT_MAX = 4 * 1024 * 1024 };

typedef struct noted_entry {
    uint32_t name_crc, crc;
    bool is_whole;
} noted_entry;

typedef struct unpacking {
    rd_span input;
    reply answer;
    size_t count;
    uint64_t output;
    noted_entry entries[NOTED_MAX + 1]; /* all later ones share the last */
} unpacking;

static uint8_t batch[RECORD_BATCH_MAX];

static bool read_input(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    rd_span input = ((unpacking *)context)->input;
    VERIFY(file == INPUT_FILE &&
           (size == 0 || (offset < input.size && size <= input.size - offset)));
    if (size > 0) {
        memcpy(target, input.data + offset, size);
    }
    return true;
}

static bool take_batch(void *context, size_t size, bool is_last) {
    (void)is_last;
    return reply_feed(&((unpacking *)context)->answer, batch, size);
}

static noted_entry *open_entry(unpacking *self) {
    return &self->entries[rd_min(self->count - 1, NOTED_MAX)];
}

static bool begin_entry(void *context, const artifact_head *head, rd_fault *fault) {
    (void)fault;
    unpacking *self = context;
    self->count++;
    *open_entry(self) =
        (noted_entry){.name_crc = crc32_add(0, (const uint8_t *)head->name, strlen(head->name))};
    for (uint64_t at = 0; head->place != NULL && at < head->place->size; at += SECTOR_DATA) {
        const uint8_t *bytes = self->input.data + extent_place(head->place, at);
        size_t size = (size_t)rd_min(SECTOR_DATA, head->place->size - at);
        open_entry(self)->crc = crc32_add(open_entry(self)->crc, bytes, size);
    }
    return true;
}

static bool write_entry(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    (void)offset;
    unpacking *self = context;
    open_entry(self)->crc = crc32_add(open_entry(self)->crc, bytes, size);
    self->output += size;
    return self->output <= OUTPUT_MAX || limit_fault(fault, LIMIT_OUTPUT, OUTPUT_MAX);
}

static bool end_entry(void *context, rd_fault *fault) {
    (void)fault;
    open_entry(context)->is_whole = true;
    return true;
}

static void abandon_entry(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

static unpacking unpack(rd_span input, uint32_t flags, uint32_t wanted) {
    job_request request = {
        .task = TASK_UNPACK, .flags = flags, .wanted = wanted, .size = input.size, .name = "a.gz"};
    request.limits.chosen[LIMIT_OUTPUT] = OUTPUT_MAX;
    request.limits.chosen[LIMIT_READ] = 16 * OUTPUT_MAX;
    char running[RD_ID_MAX] = "";
    unpacking self = {.input = input};
    job_port port = {.files = {&self, read_input, open_no_companion},
                     .context = &self,
                     .batch = batch,
                     .flush = take_batch,
                     .running = running};
    reply_start(&self.answer, &request,
                (artifact_sink){&self, begin_entry, write_entry, end_entry, abandon_entry});
    errno = ENOMEM; /* as an earlier job may leave it */
    unpack_run(&request, &port);
    VERIFY(self.answer.fault.kind != RD_CRASH && (self.answer.finished || self.answer.halted));
    reply_free(&self.answer);
    return self;
}

static void check_unpacker(rd_span input) {
    /* The rest of unpack_prepare is for the sandbox, and leaks on purpose. */
    VERIFY(setlocale(LC_CTYPE, "C.UTF-8") != NULL);
    unpacking all = unpack(input, 0, 0);
    size_t whole = 0;
    while (whole < rd_min(all.count, NOTED_MAX) && all.entries[whole].is_whole) {
        whole++;
    }
    if (whole == 0) {
        return;
    }
    const noted_entry *last = &all.entries[whole - 1];
    unpacking names = unpack(input, REQUEST_NAMES_ONLY, 0);
    VERIFY(names.output == 0 && names.entries[whole - 1].name_crc == last->name_crc);
    unpacking one = unpack(input, REQUEST_EXTENTS, (uint32_t)whole);
    VERIFY(one.count == 1 && one.entries[0].is_whole);
    VERIFY(one.entries[0].name_crc == last->name_crc && one.entries[0].crc == last->crc);
}

static buffer gzipped(rd_span plain) {
    buffer out = {0};
    put_text_field(&out, "\x1F\x8B\x08", 10, 0);
    put_and_free(&out, deflate_pack(plain, (deflate_style){0}));
    put_le32(&out, crc32_add(0, plain.data, plain.size));
    put_le32(&out, plain.size);
    return out;
}

/* A zip as it is, behind a program, and without its directory's end. */
static void add_zips(const char *folder, zip_item item) {
    enum { END_RECORD = 22 };
    zip_item items[] = {item, {.name = "DIR/"}, {"DIR\\B", {item.bytes.data, 9}, ZIP_STORE, 0}};
    buffer zip = zip_pack(items, RD_COUNT(items));
    buffer program = {0};
    put_text_field(&program, "MZ", 64, 0);
    put_bytes(&program, zip.data, zip.size);
    seed_add(folder, program);
    buffer cut = {0};
    put_bytes(&cut, zip.data, zip.size - END_RECORD);
    seed_add(folder, cut);
    seed_add(folder, zip);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    enum { SIZES_FOLLOW = 8, UTF8_NAME = 0x800, TEXT_MAX = 600 };
    static const unsigned flags[] = {0, IMPLODE_8K_WINDOW | IMPLODE_LITERAL_TREE | SIZES_FOLLOW |
                                            UTF8_NAME};
    buffer story = art_story();
    rd_span text = {story.data, (size_t)rd_min(story.size, TEXT_MAX)};
    for (zip_method method = ZIP_STORE; method <= ZIP_DEFLATE64; method++) {
        for (size_t i = 0; i < RD_COUNT(flags) && method != ZIP_IMPLODE + 1; i++) {
            add_zips(folder, (zip_item){"CAFE\xCC\x81.TXT", text, method, flags[i]});
        }
    }
    seed_add(folder, gzipped(text));
    archive_seeds_write(folder, text);
    buffer_free(&story);
}

const fuzz_target unpacker_target = {
    .name = "unpacker", .family = "host", .check = check_unpacker, .write_seeds = write_seeds};
