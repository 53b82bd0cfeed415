#include "cli/client.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "cli/terminal.h"
#include "daemon/replies.h"
#include "daemon/request.h"
#include "daemon/wire.h"

enum { ANSWER_LINE_MAX = 1 << 30 };

/* In the daemon these would name the daemon's own descriptors. */
static bool is_own_path(const char *path) {
    return rd_name_matches(path, "/dev/fd/*") || rd_name_matches(path, "/dev/stdin") ||
           rd_name_matches(path, "/proc/self/*");
}

static bool check_path(const char *path, rd_fault *fault) {
    return path == NULL || !is_own_path(path) ||
           fault_set(fault, RD_BAD_OPTION,
                     "the daemon cannot reach %.80s: give it on standard input, as -", path);
}

static bool check_arguments(const arguments *given, rd_fault *fault) {
    if (given->plugin_paths[0] != NULL || given->workers.in_process) {
        return fault_set(fault, RD_BAD_OPTION,
                         "with --socket, give --plugin-dir and --no-sandbox to `retrodec serve`");
    }
    if (given->cache.folder != NULL || given->cache.size_limit != 0) {
        complain("the daemon uses its own cache, so --cache-dir and --cache-size have no effect");
    }
    bool is_valid = check_path(given->run.files_from, fault);
    for (const char *chosen = given->run.request.options; *chosen != '\0';
         chosen = request_list_next(chosen)) {
        if (is_own_path(request_option_value(chosen))) {
            return fault_set(fault, RD_BAD_OPTION,
                             "the daemon cannot reach the path in --opt %.80s: name a file",
                             chosen);
        }
    }
    for (const char *dat = NULL; (dat = buffer_next_string(&given->run.dats, dat)) != NULL;) {
        if (is_own_path(dat)) {
            return fault_set(fault, RD_BAD_OPTION, "the daemon cannot reach the DAT %.80s", dat);
        }
    }
    for (size_t i = 0; i < given->operand_count; i++) {
        is_valid = is_valid && check_path(given->operands[i], fault);
    }
    return is_valid;
}

static void append_to(json_t *request, const char *key, const char *value) {
    if (json_object_get(request, key) == NULL) {
        json_object_set_new(request, key, json_array());
    }
    json_array_append_new(json_object_get(request, key), wire_string(value));
}

static json_t *make_request(const arguments *given, const char *directory) {
    const char *op = given->command == COMMAND_DECODE ? "decode" : "identify";
    json_t *request =
        json_pack("{si ss so}", "id", 1, "op", op, "directory", wire_string(directory));
    for (size_t i = 0; i < given->operand_count; i++) {
        append_to(request, "path", given->operands[i]);
    }
    const buffer *options = &given->run_options;
    for (const char *option = NULL; (option = buffer_next_string(options, option)) != NULL;) {
        int length = (int)strcspn(option, "=");
        rd_text name = rd_print("%.*s", length, option);
        if (option[length] == '=') {
            append_to(request, name.chars, option + length + 1);
        } else {
            json_object_set_new(request, name.chars, json_true());
        }
    }
    return request;
}

static int send_request(const arguments *given, rd_fault *fault) {
    struct sockaddr_un address;
    if (!check_arguments(given, fault) || !wire_address(&address, given->socket, fault)) {
        return -1;
    }
    char *directory = get_current_dir_name();
    int socket = directory != NULL ? wire_connect(&address) : -1;
    if (socket < 0) {
        fault_from_errno(fault, "cannot reach a daemon at %s", given->socket);
    } else {
        /* If this fails, the daemon has turned us away, and its line says why. */
        json_t *request = make_request(given, directory);
        wire_send(socket, request, settings_reads_standard_input(&given->run) ? STDIN_FILENO : -1);
        json_decref(request);
    }
    free(directory);
    return socket;
}

/* False at the last line. */
static bool take_answer(const json_t *answer, run_observer observer, run_result *result) {
    json_t *line = json_object_get(answer, "file");
    const json_t *error = json_object_get(answer, "error");
    if (line != NULL) {
        run_result_add(result, line);
        return observer.report(observer.context, line);
    }
    result->is_whole = json_is_true(json_object_get(answer, "done"));
    if (error != NULL) {
        bool is_usage = strcmp(json_text(error, "kind"), ERROR_BAD_REQUEST) == 0;
        fault_set(&result->fault, is_usage ? RD_BAD_OPTION : RD_IO, "%s",
                  json_text(error, "message"));
    }
    return false;
}

run_result client_run(const arguments *given, const run_control *control, run_observer observer) {
    run_result result = {0};
    line_reader answers = line_reader_make(send_request(given, &result.fault), ANSWER_LINE_MAX);
    for (bool is_going = answers.socket >= 0; is_going && !atomic_load(&control->cancelled);) {
        rd_span text;
        line_result got = line_reader_next(&answers, &text);
        json_t *answer =
            got == LINE_READ ? json_loadb((const char *)text.data, text.size, 0, NULL) : NULL;
        is_going = got == LINE_INTERRUPTED || take_answer(answer, observer, &result);
        json_decref(answer);
    }
    if (!result.is_whole) {
        fault_set(&result.fault, RD_IO, "the daemon did not finish its answer");
    }
    line_reader_free(&answers);
    file_close(&answers.socket);
    return result;
}
