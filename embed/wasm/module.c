/* What retrodec.wasm exports and imports. An instance does one job, and is then thrown away. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/path.h"
#include "base/string_copy.h"
#include "builtin.h"
#include "protocol/reply.h"
#include "runtime/runtime.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

IMPORT(read) bool js_read(uint32_t file, double offset, void *target, size_t size);
/* Gives a companion's number, or 0 if there is none. */
IMPORT(open) uint32_t js_open(const char *name);
/* Copies a neighbour's path, cut to the room. False behind the last. */
IMPORT(neighbour) bool js_neighbour(uint32_t index, char *path, size_t room);
IMPORT(size) double js_size(uint32_t file);
IMPORT(begin)
void js_begin(const char *name, uint32_t kind, uint32_t width, uint32_t height, uint32_t pixel_size,
              uint32_t aspect_width, uint32_t aspect_height, uint32_t frame_ms);
IMPORT(origin) void js_origin(int32_t x, int32_t y);
IMPORT(hint) void js_hint(const char *format);
IMPORT(write) void js_write(double offset, const uint8_t *bytes, size_t size);
IMPORT(keep) void js_keep(void);
IMPORT(missing) void js_missing(const char *name, const char *left_out);
IMPORT(error) void js_error(const char *kind, const char *message, double offset);
IMPORT(unread) void js_unread(double offset, double size);
IMPORT(finish) void js_finish(const char *status, const char *format, bool is_guessed);

/* The options are strings KEY=VALUE, one after another and ended by an empty one. */
__attribute__((export_name("run"))) void run(const char *task, const char *name, const char *format,
                                             const char *hint, const char *options, bool renders,
                                             bool guesses, bool gives_entries);

enum { NEIGHBOUR_PATH_MAX = 4096 };

static registry formats;
static uint8_t batch[RECORD_BATCH_MAX];

/* There is no environment. The C library's own, which setlocale calls, would ask WASI for one. */
char *getenv(const char *name) {
    (void)name;
    return NULL;
}

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    (void)context;
    return js_read(file, (double)offset, target, size);
}

static bool find_neighbour(const companion_query *query, char path[NEIGHBOUR_PATH_MAX]) {
    uint32_t skip = query->skip;
    for (uint32_t i = 0; js_neighbour(i, path, NEIGHBOUR_PATH_MAX); i++) {
        bool is_in_reach = (query->flags & RD_BESIDE) == 0 || path_name(path) == path;
        if (is_in_reach && query_fits(query, path_name(path)) && skip-- == 0) {
            return true;
        }
    }
    return false;
}

/* A plain name is asked for even if no neighbour has it, since the caller need not list any. */
static bool locate(const companion_query *query, char path[NEIGHBOUR_PATH_MAX]) {
    bool is_users_path = (query->flags & RD_USERS_PATH) != 0;
    if (!is_users_path && find_neighbour(query, path)) {
        return true;
    }
    string_copy(path, NEIGHBOUR_PATH_MAX, query->name);
    return is_users_path || ((query->flags & RD_AS_PATTERN) == 0 && query->skip == 0);
}

static bool open_file(void *context, const companion_query *query, companion_match *match) {
    (void)context;
    char path[NEIGHBOUR_PATH_MAX];
    if (!locate(query, path)) {
        return false;
    }
    match->file = js_open(path);
    match->size = (uint64_t)js_size(match->file);
    string_copy(match->name, sizeof match->name, path_name(path));
    return match->file != INPUT_FILE;
}

static bool begin_artifact(void *context, const artifact_head *head, rd_fault *fault) {
    (void)context;
    (void)fault;
    const artifact_shape *shape = &head->shape;
    js_begin(head->name, shape->kind, shape->width, shape->height, shape->pixels,
             shape->aspect.width, shape->aspect.height, shape->frame_ms);
    if (head->origin != NULL) {
        js_origin(head->origin->x, head->origin->y);
    }
    if (head->note != NULL && head->note->format[0] != '\0') {
        js_hint(head->note->format);
    }
    return true;
}

static bool write_artifact(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                           rd_fault *fault) {
    (void)context;
    (void)fault;
    js_write((double)offset, bytes, size);
    return true;
}

static bool end_artifact(void *context, rd_fault *fault) {
    (void)context;
    (void)fault;
    js_keep();
    return true;
}

static void abandon_artifact(void *context, const rd_fault *cause) {
    (void)context;
    (void)cause;
}

static bool take_batch(void *answer, size_t size, bool is_last) {
    (void)is_last;
    return reply_feed(answer, batch, size);
}

static bool take_options(job_request *request, const char *list, rd_fault *fault) {
    for (const char *option = list; *option != '\0'; option = request_list_next(option)) {
        if (!request_list_add(request->options, option)) {
            return fault_set(fault, RD_BAD_OPTION, "the options come to more than %d bytes",
                             REQUEST_LIST_MAX);
        }
    }
    return true;
}

static runtime *make_runtime(rd_fault *fault) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* in any other locale, wasi-libc's iconv cannot write UTF-8 */
    for (const rd_plugin *const *plugin = builtin_plugins; *plugin != NULL; plugin++) {
        if (!registry_add(&formats, *plugin, fault)) {
            return NULL;
        }
    }
    runtime *made = runtime_create(&formats);
    if (made == NULL) {
        fault_out_of_memory(fault);
    }
    return made;
}

static void report(const reply *answer) {
    for (const char *text = NULL; (text = buffer_next_string(&answer->missing, text)) != NULL;) {
        const char *name = text;
        text = buffer_next_string(&answer->missing, text);
        js_missing(name, text);
    }
    const rd_fault *fault = &answer->fault;
    if (fault->kind != RD_OK) {
        js_error(fault_kind_name(fault->kind), fault->message, (double)fault->offset);
    }
    file_status status = reply_status(answer);
    if (status == STATUS_OK && answer->unread.size > 0) {
        js_unread((double)answer->unread.offset, (double)answer->unread.size);
    }
    js_finish(status_name(status),
              answer->container[0] != '\0' ? answer->container : answer->format,
              (answer->traits & TRAIT_GUESSED) != 0);
}

static job_task task_named(const char *name) {
    if (strcmp(name, "formats") == 0) {
        return TASK_CATALOG;
    }
    if (strcmp(name, "carve") == 0) {
        return TASK_CARVE;
    }
    return strcmp(name, "identify") == 0 ? TASK_IDENTIFY : TASK_DECODE;
}

void run(const char *task, const char *name, const char *format, const char *hint,
         const char *options, bool renders, bool guesses, bool gives_entries) {
    job_request request = {.task = task_named(task), .size = (uint64_t)js_size(INPUT_FILE)};
    request.flags |= renders ? 0 : REQUEST_NO_RENDER;
    request.flags |= guesses ? REQUEST_GUESS : 0;
    request.flags |= gives_entries ? REQUEST_ARCHIVES | REQUEST_INSIST : 0;
    snprintf(request.hint, sizeof request.hint, "%s", hint);
    snprintf(request.name, sizeof request.name, "%s", name);
    snprintf(request.format, sizeof request.format, "%s", format);
    reply answer;
    reply_start(
        &answer, &request,
        (artifact_sink){NULL, begin_artifact, write_artifact, end_artifact, abandon_artifact});
    rd_fault fault = {0};
    runtime *decoders = take_options(&request, options, &fault) ? make_runtime(&fault) : NULL;
    if (decoders != NULL) {
        char running[RD_ID_MAX];
        const job_port port = {.files = {NULL, read_file, open_file},
                               .context = &answer,
                               .batch = batch,
                               .flush = take_batch,
                               .running = running};
        runtime_run(decoders, &request, &port);
    } else {
        reply_halt(&answer, &fault);
    }
    report(&answer);
}
