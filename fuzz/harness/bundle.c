#include "harness/bundle.h"

#include <stdio.h>
#include <strings.h>

#include "harness/oracles.h"
#include "support/put.h"

#define MAGIC "retrodec bundle\n"
#define SEPARATOR "\n--retrodec file "

static const struct {
    const char *word;
    job_task task;
    uint32_t flags, wanted;
} switches[] = {
    {"detect", .flags = REQUEST_GUESS},
    {"no-render", .flags = REQUEST_NO_RENDER},
    {"members", .task = TASK_MEMBERS},
    {"unwrap", .task = TASK_UNWRAP},
    {"image", .task = TASK_IMAGE},
    {"explain", .flags = REQUEST_EXPLAIN},
    {"entries", .flags = REQUEST_ARCHIVES},
    {"insist", .flags = REQUEST_ARCHIVES | REQUEST_INSIST},
    {"unopened", .flags = REQUEST_ARCHIVES | REQUEST_UNOPENED},
    {"names", .flags = REQUEST_NAMES_ONLY},
    {"second", .wanted = 2},
};

/* Gives what comes before the mark, or everything, and leaves what follows it. */
static rd_span take_until(rd_span *rest, const char *mark, size_t mark_size) {
    const uint8_t *found = memmem(rest->data, rest->size, mark, mark_size);
    rd_span taken = {rest->data, found != NULL ? (size_t)(found - rest->data) : rest->size};
    size_t passed = found != NULL ? taken.size + mark_size : taken.size;
    *rest = (rd_span){rest->data + passed, rest->size - passed};
    return taken;
}

bool bundle_parse(rd_span bytes, bundle *parts) {
    if (bytes.size < strlen(MAGIC) || memcmp(bytes.data, RD_LITERAL(MAGIC)) != 0) {
        return false;
    }
    rd_span rest = {bytes.data + strlen(MAGIC), bytes.size - strlen(MAGIC)};
    *parts = (bundle){.words = take_until(&rest, RD_LITERAL(SEPARATOR))};
    for (; rest.size > 0 && parts->file_count < BUNDLE_FILES_MAX; parts->file_count++) {
        rd_span *contents = &parts->contents[parts->file_count];
        *contents = take_until(&rest, RD_LITERAL(SEPARATOR));
        parts->names[parts->file_count] = take_until(contents, RD_LITERAL("\n"));
    }
    return parts->file_count > 0;
}

buffer bundle_begin(const char *words) {
    buffer bytes = {0};
    put_text(&bytes, MAGIC);
    put_text(&bytes, words);
    return bytes;
}

void bundle_add(buffer *bytes, const harness_file *file) {
    put_text(bytes, SEPARATOR);
    put_text(bytes, file->name);
    put_text(bytes, "\n");
    put_bytes(bytes, file->data, file->size);
}

rd_span bundle_next_word(rd_span *words) {
    rd_span word = {words->data, 0};
    while (word.size == 0 && words->size > 0) {
        word = take_until(words, RD_LITERAL(" "));
    }
    return word;
}

/* It ends at a NUL, or when the room does. */
static void latin1_to_utf8(rd_span text, char utf8[BUNDLE_NAME_MAX]) {
    size_t length = 0;
    for (size_t i = 0; i < text.size && length + 2 < BUNDLE_NAME_MAX; i++) {
        uint8_t byte = text.data[i];
        if (byte >= 0x80) {
            utf8[length++] = (char)(0xC0 | byte >> 6);
            byte &= 0xBF;
        }
        utf8[length++] = (char)byte;
    }
    utf8[length] = '\0';
}

static void make_file_name(rd_span text, char name[BUNDLE_NAME_MAX]) {
    latin1_to_utf8(text, name);
    for (char *slash = strchr(name, '/'); slash != NULL; slash = strchr(slash, '/')) {
        *slash = '_';
    }
    if (name[strspn(name, ".")] == '\0') {
        snprintf(name, BUNDLE_NAME_MAX, "input");
    }
}

static void add_file(bundle_job *made, size_t index, const bundle *parts) {
    char *name = made->names[index];
    make_file_name(parts->names[index], name);
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (strcasecmp(made->names[earlier], name) == 0) {
            return;
        }
    }
    harness_file *file =
        index == 0 ? &made->job.input : &made->companions[made->job.companion_count++];
    *file = (harness_file){name, parts->contents[index].data, parts->contents[index].size};
}

static bool is_option_of(const rd_format *format, const char *word) {
    for (uint32_t i = 0; format != NULL && i < format->option_count; i++) {
        size_t length = strlen(format->options[i].name);
        if (strncmp(word, format->options[i].name, length) == 0 && word[length] == '=') {
            return true;
        }
    }
    return false;
}

static void apply_word(job_request *request, const rd_format *format, const char *word) {
    for (size_t i = 0; i < RD_COUNT(switches); i++) {
        if (strcmp(word, switches[i].word) == 0) {
            request->task = switches[i].task != TASK_DECODE ? switches[i].task : request->task;
            request->flags |= switches[i].flags;
            request->wanted |= switches[i].wanted;
        }
    }
    if (strcmp(word, "detect") == 0) {
        request->format[0] = '\0';
    } else if (strcmp(word, "roomy") == 0) {
        request->limits = oracle_limits(true);
    } else if (is_option_of(format, word)) {
        request_list_add(request->options, word);
    }
}

const char *bundle_switch(size_t number) {
    return switches[number % RD_COUNT(switches)].word;
}

void bundle_make_job(const bundle *parts, const rd_format *format, bundle_job *made) {
    made->job =
        (harness_job){.companions = made->companions, .request.limits = oracle_limits(false)};
    snprintf(made->job.request.format, RD_ID_MAX, "%s", format != NULL ? format->id : "");
    for (size_t i = 0; i < parts->file_count; i++) {
        add_file(made, i, parts);
    }
    for (rd_span words = parts->words; words.size > 0;) {
        char word[BUNDLE_NAME_MAX];
        latin1_to_utf8(bundle_next_word(&words), word);
        apply_word(&made->job.request, format, word);
    }
}
