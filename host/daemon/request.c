#include "daemon/request.h"

#include <stdlib.h>

#include "base/fault.h"
#include "base/string_copy.h"
#include "daemon/wire.h"
#include "input/enclosures.h"

#define refuse(fault, ...) fault_set(fault, RD_BAD_OPTION, __VA_ARGS__)

enum { ID_LENGTH_MAX = 256, KEY_MAX = 32, OPTION_VALUES_MAX = 4096 };

/* About the bytes that jansson takes for a value or a key, and for an object or an array. */
enum { VALUE_COST = 96, NEST_COST = 256, VALUES_MAX = 500000 };

static bool is_path_key(const char *name) {
    return strcmp(name, "path") == 0 || strcmp(name, "paths") == 0;
}

static bool set_option(client_request *self, const char *name, const char *value, rd_fault *fault) {
    if (value != NULL && strcmp(name, "directory") == 0) {
        self->directory = value;
        return value[0] == '/' || refuse(fault, "\"directory\" must be an absolute path");
    }
    if (strcmp(name, "inline") == 0) {
        self->is_inline = true;
        self->settings.purpose = RUN_IDENTIFY; /* nothing is written */
        return value == NULL || refuse(fault, "\"inline\" must be true or false");
    }
    if (strcmp(name, "companions") == 0) {
        return refuse(fault, "\"companions\" must be an object of names and base64");
    }
    return settings_set(&self->settings, name, value, fault);
}

static bool append_scalar(buffer *text, const json_t *value) {
    if (json_is_string(value)) {
        return buffer_append(text, json_string_value(value), json_string_length(value));
    }
    if (json_is_integer(value)) {
        rd_text digits = rd_print("%lld", json_integer_value(value));
        return buffer_append(text, digits.chars, digits.length);
    }
    return wire_decode_base64(json_object_get(value, "base64"), text);
}

/* The settings copy a path, but only point to any other value. */
static bool take_text(client_request *self, const char *name, const char *text, rd_fault *fault) {
    if (is_path_key(name)) {
        return settings_add_path(&self->settings, text, fault);
    }
    if (json_array_size(self->strings) == OPTION_VALUES_MAX) {
        return refuse(fault, "a request's options may have at most %d values", OPTION_VALUES_MAX);
    }
    json_t *kept = json_string_nocheck(text);
    if (json_array_append_new(self->strings, kept) != 0) {
        return fault_out_of_memory(fault);
    }
    return set_option(self, name, json_string_value(kept), fault);
}

/* Sets an option to a value, or to KEY=VALUE if there is a key. */
static bool take_scalar(client_request *self, const char *name, const char *key,
                        const json_t *value, rd_fault *fault) {
    buffer text = {0};
    bool is_text =
        (key == NULL || (buffer_append(&text, key, strlen(key)) && buffer_append(&text, "=", 1))) &&
        append_scalar(&text, value) && buffer_append(&text, "", 1) &&
        strlen((const char *)text.data) == text.size - 1;
    bool is_taken =
        is_text ? take_text(self, name, (const char *)text.data, fault)
                : refuse(fault, "\"%s\" must be text, a whole number or a list of them", name);
    buffer_free(&text);
    return is_taken;
}

static bool take_member(client_request *self, const char *key, json_t *value, rd_fault *fault) {
    char name[KEY_MAX];
    string_copy(name, sizeof name, key);
    for (char *joint = name; (joint = strchr(joint, '_')) != NULL;) {
        *joint = '-';
    }
    if (json_is_boolean(value) || json_is_null(value)) {
        return !json_is_true(value) || set_option(self, name, NULL, fault);
    }
    bool is_taken = true;
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value) && is_taken; i++) {
            is_taken = take_scalar(self, name, NULL, json_array_get(value, i), fault);
        }
    } else if (json_is_object(value) && json_object_get(value, "base64") == NULL) {
        const char *inner_key = NULL;
        const json_t *inner = NULL;
        json_object_foreach(value, inner_key, inner) {
            is_taken = is_taken && take_scalar(self, name, inner_key, inner, fault);
        }
    } else {
        is_taken = take_scalar(self, name, NULL, value, fault);
    }
    return is_taken;
}

static bool take_data(client_request *self, const json_t *data, rd_fault *fault) {
    self->has_data = true;
    return wire_decode_base64(data, &self->data) || refuse(fault, "\"data\" must be base64");
}

static bool take_companion(client_request *self, const char *name, const json_t *data,
                           rd_fault *fault) {
    if (!enclosures_check_name(name, fault)) {
        return false;
    }
    enclosure *added = &self->companions[self->companion_count++];
    added->name = strdup(name);
    return (added->name != NULL || fault_out_of_memory(fault)) &&
           (wire_decode_base64(data, &added->bytes) ||
            refuse(fault, "the companion \"%.80s\" must be base64", name));
}

static bool take_companions(client_request *self, json_t *files, rd_fault *fault) {
    if (json_object_size(files) > ENCLOSURES_MAX) {
        return fault_set(fault, RD_LIMIT, "a request may have at most %d companions",
                         ENCLOSURES_MAX);
    }
    self->companions = calloc(json_object_size(files), sizeof(enclosure));
    bool is_taken = self->companions != NULL || fault_out_of_memory(fault);
    const char *name = NULL;
    const json_t *data = NULL;
    json_object_foreach(files, name, data) {
        is_taken = is_taken && take_companion(self, name, data, fault);
    }
    return is_taken;
}

static bool check_companions(const client_request *self, rd_fault *fault) {
    return self->companion_count == 0 || settings_reads_standard_input(&self->settings) ||
           refuse(fault, "\"companions\" go with \"data\": a path finds its own beside it");
}

static uint64_t enclosed_size(const client_request *self) {
    uint64_t size = self->data.size;
    for (size_t i = 0; i < self->companion_count; i++) {
        size += self->companions[i].bytes.size;
    }
    return size;
}

static bool check_inline(const client_request *self, rd_fault *fault) {
    const run_settings *settings = &self->settings;
    if (!self->is_inline) {
        return true;
    }
    if (self->op != OP_DECODE || settings->output != NULL) {
        return refuse(fault, "\"inline\" is for \"decode\", in place of \"output\"");
    }
    if ((settings->makes_gallery && !settings->wants_all) || settings->updates) {
        return refuse(fault, "\"gallery\" and \"update\" need \"output\", not \"inline\"");
    }
    return enclosed_size(self) <= INLINE_INPUT_MAX ||
           fault_set(fault, RD_LIMIT, "\"data\" and \"companions\" come to more than %d MiB",
                     (int)(INLINE_INPUT_MAX / RD_MIB));
}

/* The daemon's own working folder means nothing to a client. */
static bool check_absolute(const client_request *self, const char *path, rd_fault *fault) {
    return path == NULL || path[0] == '/' || self->directory != NULL ||
           refuse(fault, "\"%.80s\" is relative, and the request has no \"directory\"", path);
}

static bool check_input(const client_request *self, const char *path, rd_fault *fault) {
    return (path != NULL && strcmp(path, STANDARD_INPUT_PATH) == 0) ||
           check_absolute(self, path, fault);
}

static bool take_run(client_request *self, json_t *document, rd_fault *fault) {
    run_settings *settings = &self->settings;
    settings->purpose = self->op == OP_DECODE ? RUN_DECODE : RUN_IDENTIFY;
    bool is_valid = true;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(document, key, value) {
        if (strcmp(key, "data") == 0) {
            is_valid = is_valid && take_data(self, value, fault);
        } else if (strcmp(key, "companions") == 0 && json_object_size(value) > 0) {
            is_valid = is_valid && take_companions(self, value, fault);
        } else if (strcmp(key, "id") != 0 && strcmp(key, "op") != 0) {
            is_valid = is_valid && take_member(self, key, value, fault);
        }
    }
    if (self->has_data && settings->paths.size == 0 && settings->files_from == NULL) {
        is_valid = is_valid && settings_add_path(settings, STANDARD_INPUT_PATH, fault);
    }
    if (is_valid && self->has_data && !settings_reads_standard_input(settings)) {
        return refuse(fault, "\"data\" would not be read: give it alone, or add the path -");
    }
    for (const char *path = NULL; (path = buffer_next_string(&settings->paths, path)) != NULL;) {
        is_valid = is_valid && check_input(self, path, fault);
    }
    for (const char *dat = NULL; (dat = buffer_next_string(&settings->dats, dat)) != NULL;) {
        is_valid = is_valid && check_absolute(self, dat, fault);
    }
    return is_valid && check_input(self, settings->files_from, fault) &&
           check_absolute(self, settings->output, fault) && check_companions(self, fault) &&
           check_inline(self, fault);
}

static bool is_id(const json_t *value) {
    return json_is_number(value) ||
           (json_is_string(value) && json_string_length(value) <= ID_LENGTH_MAX);
}

static bool take_operation(client_request *self, const json_t *document, rd_fault *fault) {
    static const char *const names[OP_COUNT] = {"ping",    "stats",    "cancel",
                                                "formats", "identify", "decode"};
    const char *name = json_string_value(json_object_get(document, "op"));
    for (operation op = 0; op < OP_COUNT && name != NULL; op++) {
        if (strcmp(name, names[op]) == 0) {
            self->op = op;
            return true;
        }
    }
    return refuse(fault, "\"op\" must be ping, formats, identify, decode, cancel or stats");
}

static bool take_document(client_request *self, json_t *document, rd_fault *fault) {
    json_t *id = json_object_get(document, "id");
    if (!is_id(id)) {
        return refuse(fault, "a request is an object whose \"id\" is a number or a short string");
    }
    self->id = json_incref(id);
    json_t *target = json_object_get(document, "target");
    target = target != NULL ? target : id;
    self->target = is_id(target) ? json_incref(target) : json_null();
    return take_operation(self, document, fault) &&
           (self->op < OP_IDENTIFY || take_run(self, document, fault));
}

static size_t find_closing_quote(rd_span line, size_t opening) {
    size_t place = opening + 1;
    while (place < line.size && line.data[place] != '"') {
        place += line.data[place] == '\\' ? 2 : 1;
    }
    return place;
}

/* Parsed, a line can take seventy times its size, so it is weighed by its punctuation first. */
static bool is_too_dense(rd_span line) {
    const size_t most = (size_t)VALUES_MAX * VALUE_COST;
    if (line.size <= most / NEST_COST) {
        return false;
    }
    size_t cost = 0;
    for (size_t i = 0; i < line.size && cost <= most; i++) {
        uint8_t byte = line.data[i];
        if (byte == '"') {
            i = find_closing_quote(line, i);
        }
        cost += byte == '{' || byte == '[' ? NEST_COST : 0;
        cost += byte == ',' || byte == ':' ? VALUE_COST : 0;
    }
    return cost > most;
}

bool request_parse(client_request *self, rd_span line, rd_fault *fault) {
    *self = (client_request){
        .id = json_null(), .settings = settings_make(RUN_DECODE), .strings = json_array()};
    if (is_too_dense(line)) {
        return refuse(fault,
                      "a line may have at most %d values, and fewer if they are objects or "
                      "lists: name many paths with \"files_from\"",
                      VALUES_MAX);
    }
    json_error_t error;
    json_t *document = json_loadb((const char *)line.data, line.size, JSON_DECODE_ANY, &error);
    bool is_valid = document != NULL ? take_document(self, document, fault)
                                     : refuse(fault, "the line is not JSON: %.120s", error.text);
    json_decref(document);
    return is_valid;
}

void request_free(client_request *self) {
    json_decref(self->id);
    json_decref(self->target);
    json_decref(self->strings);
    settings_free(&self->settings);
    buffer_free(&self->data);
    for (size_t i = 0; i < self->companion_count; i++) {
        free(self->companions[i].name);
        buffer_free(&self->companions[i].bytes);
    }
    free(self->companions);
}
