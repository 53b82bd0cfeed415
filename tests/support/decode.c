#include "support/decode.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "builtin.h"
#include "harness/stand_in.h"

static harness_result last_result;

static void add_options(job_request *request, const char *options) {
    char copy[REQUEST_LIST_MAX];
    snprintf(copy, sizeof copy, "%s", options != NULL ? options : "");
    for (char *rest = copy; rest != NULL && *rest != '\0';) {
        assert_true(request_list_add(request->options, strsep(&rest, " ")));
    }
}

static harness_file file_of(const char *name, buffer bytes) {
    return (harness_file){name, bytes.data, bytes.size};
}

static harness_job make_job(const decode_case *input, harness_file *companions) {
    harness_job job = {.input = file_of(input->name, input->bytes), .companions = companions};
    for (size_t i = 0; i < RD_COUNT(input->companions); i++) {
        const named_file *companion = &input->companions[i];
        if (companion->name != NULL) {
            companions[job.companion_count++] = file_of(companion->name, companion->bytes);
        }
    }
    job.request.task = input->task;
    job.request.flags =
        (input->encoded ? 0 : REQUEST_RAW) | (input->no_render ? REQUEST_NO_RENDER : 0) |
        (input->guesses ? REQUEST_GUESS : 0) | (input->as_archive ? REQUEST_ARCHIVES : 0);
    snprintf(job.request.hint, RD_ID_MAX, "%s", input->hint != NULL ? input->hint : "");
    snprintf(job.request.format, RD_ID_MAX, "%s", input->format != NULL ? input->format : "");
    add_options(&job.request, input->options);
    rd_fault fault = {0};
    assert_true(input->limit == NULL || limits_parse(&job.request.limits, input->limit, &fault));
    return job;
}

static void compare_variants(runtime *engine, harness_job job, const harness_result *whole) {
    static const struct {
        uint32_t window, flags;
    } variants[] = {{1, 0}, {7, 0}, {4096, 0}, {0, REQUEST_PORTABLE}};
    uint32_t flags = job.request.flags;
    for (size_t i = 0; i < RD_COUNT(variants); i++) {
        job.request.window = variants[i].window;
        job.request.flags = flags | variants[i].flags;
        harness_result variant = harness_run(engine, &job);
        const char *difference = harness_difference(whole, &variant);
        if (difference != NULL) {
            fail_msg("%s differs with window %u (0: portable kernels): \"%s\", then \"%s\"",
                     difference, variants[i].window, whole->fault.message, variant.fault.message);
        }
        harness_free(&variant);
    }
}

static void fill_registry(registry *formats, const rd_plugin *const *plugins, bool has_players) {
    formats->format_count = formats->carver_count = 0;
    formats->has_players = has_players;
    for (size_t i = 0; plugins[i] != NULL; i++) {
        rd_fault fault = {0};
        if (!registry_add(formats, plugins[i], &fault)) {
            fail_msg("the plugin %s is refused: %s", plugins[i]->name, fault.message);
        }
    }
}

static const harness_result *decode_among(const registry *formats, const decode_case *input) {
    runtime *engine = runtime_create_with_players(formats, &stand_in_players);
    harness_file companions[RD_COUNT(input->companions)];
    harness_job job = make_job(input, companions);
    harness_free(&last_result);
    last_result = harness_run(engine, &job);
    if (!input->once) {
        compare_variants(engine, job, &last_result);
    }
    runtime_destroy(engine);
    return &last_result;
}

harness_result take_result(void) {
    harness_result taken = last_result;
    last_result = (harness_result){0};
    return taken;
}

const harness_result *decode(decode_case input) {
    static registry formats;
    if (formats.format_count == 0 || formats.has_players == input.no_players) {
        fill_registry(&formats, builtin_plugins, !input.no_players);
    }
    const harness_result *result = decode_among(&formats, &input);
    if (result->fault.kind == RD_CRASH) {
        fail_msg("%s", result->fault.message);
    }
    return result;
}

void free_case(decode_case *input) {
    buffer_free(&input->bytes);
    for (size_t i = 0; i < RD_COUNT(input->companions); i++) {
        buffer_free(&input->companions[i].bytes);
    }
}

const harness_result *decode_and_free(decode_case input) {
    const harness_result *result = decode(input);
    free_case(&input);
    return result;
}

const harness_result *decode_with(const rd_plugin *plugin, decode_case input) {
    static registry formats;
    fill_registry(&formats, (const rd_plugin *const[]){plugin, NULL}, !input.no_players);
    return decode_among(&formats, &input);
}

static void expect_status(const harness_result *result, file_status status, rd_error kind) {
    if (result->status != status || result->fault.kind != kind) {
        fail_msg("expected %s (%s), but \"%s\" gave %s (%s): %s", status_name(status),
                 fault_kind_name(kind), result->format, status_name(result->status),
                 fault_kind_name(result->fault.kind), result->fault.message);
    }
}

void expect_ok(const harness_result *result, const char *format) {
    expect_status(result, STATUS_OK, RD_OK);
    assert_string_equal(result->format, format);
}

void expect_error(const harness_result *result, file_status status, rd_error kind,
                  const char *words) {
    expect_status(result, status, kind);
    if (strstr(result->fault.message, words) == NULL) {
        fail_msg("the message \"%s\" lacks \"%s\"", result->fault.message, words);
    }
}

void expect_unknown(const harness_result *result) {
    expect_status(result, STATUS_UNKNOWN, RD_OK);
}

void expect_unread(const harness_result *result, uint64_t offset, uint64_t size) {
    if (result->unread.offset != offset || result->unread.size != size) {
        fail_msg("%zu bytes from %zu on are unread, not %zu from %zu on",
                 (size_t)result->unread.size, (size_t)result->unread.offset, (size_t)size,
                 (size_t)offset);
    }
}

void expect_missing(const harness_result *result, const char *name) {
    const buffer *pairs = &result->missing;
    for (const char *missing = buffer_next_string(pairs, NULL); missing != NULL;
         missing = buffer_next_string(pairs, buffer_next_string(pairs, missing))) {
        if (strcmp(missing, name) == 0) {
            return;
        }
    }
    fail_msg("%s is not listed as missing", name);
}

const artifact *expect_artifact(const harness_result *result, const char *name) {
    const artifact *found = harness_find(result, name);
    if (found == NULL) {
        fail_msg("there is no %s (%s: %s)", name, status_name(result->status),
                 result->fault.message);
        abort(); /* not reached; cmocka does not say so to the analyzer */
    }
    return found;
}

void expect_no_artifact(const harness_result *result, const char *name) {
    if (harness_find(result, name) != NULL) {
        fail_msg("%s should not have been written", name);
    }
}

/* cmocka's own comparison prints every byte that differs. */
static void expect_same(const char *name, const uint8_t *found, const uint8_t *wanted, size_t size,
                        size_t offset) {
    if (size == 0 || memcmp(found + offset, wanted, size) == 0) {
        return;
    }
    size_t i = 0;
    while (found[offset + i] == wanted[i]) {
        i++;
    }
    fail_msg("byte %zu of %s is %u, not %u", offset + i, name, found[offset + i], wanted[i]);
}

const artifact *expect_bytes(const harness_result *result, const char *name, const void *bytes,
                             size_t size) {
    const artifact *found = expect_artifact(result, name);
    assert_int_equal(found->bytes.size, size);
    if (bytes != NULL) {
        expect_same(name, found->bytes.data, bytes, size, 0);
    }
    return found;
}

const artifact *expect_picture(const harness_result *result, const char *name, uint32_t width,
                               uint32_t height, const uint8_t *pixels) {
    const artifact *found = expect_artifact(result, name);
    assert_int_equal(found->shape.width, width);
    assert_int_equal(found->shape.height, height);
    return expect_bytes(result, name, pixels, (size_t)width * height * found->shape.pixels);
}

void expect_region(const artifact *picture, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                   const uint8_t *pixels) {
    assert_true(x + width <= picture->shape.width && y + height <= picture->shape.height);
    for (size_t row = 0; row < height; row++) {
        expect_same(picture->name, picture->bytes.data, pixels + row * width, width,
                    (y + row) * picture->shape.width + x);
    }
}

const json_t *expect_json(const harness_result *result, const char *name) {
    static json_t *document;
    const artifact *found = expect_artifact(result, name);
    json_decref(document);
    document = json_loadb((const char *)found->bytes.data, found->bytes.size, JSON_ALLOW_NUL, NULL);
    assert_non_null(document);
    return document;
}

static bool contains(const json_t *found, json_t *wanted) {
    if (json_is_object(wanted)) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(wanted, key, value) {
            if (!contains(json_object_get(found, key), value)) {
                return false;
            }
        }
        return json_is_object(found);
    }
    if (json_is_array(wanted)) {
        for (size_t i = 0; i < json_array_size(wanted); i++) {
            if (!contains(json_array_get(found, i), json_array_get(wanted, i))) {
                return false;
            }
        }
        return json_is_array(found) && json_array_size(found) == json_array_size(wanted);
    }
    return json_equal(found, wanted);
}

void expect_facts(const harness_result *result, const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_t *wanted = json_loads(text, JSON_ALLOW_NUL, NULL);
    assert_non_null(wanted);
    const json_t *found = expect_json(result, name);
    if (!contains(found, wanted)) {
        fail_msg("%s lacks %.400s in %.500s", name, text, json_dumps(found, JSON_COMPACT));
    }
    json_decref(wanted);
}

uint32_t map_cell(const json_t *map, const char *layer, uint32_t x, uint32_t y) {
    const json_t *layers = json_object_get(map, "layers");
    size_t width = (size_t)json_integer_value(json_object_get(map, "width"));
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *candidate = json_array_get(layers, i);
        if (strcmp(json_string_value(json_object_get(candidate, "name")), layer) == 0) {
            const json_t *cell = json_array_get(json_object_get(candidate, "data"), y * width + x);
            assert_non_null(cell);
            return (uint32_t)json_integer_value(cell);
        }
    }
    fail_msg("the map has no layer %s", layer);
    return 0;
}
