/* Decodes or identifies one file for a caller. */
#include <stdlib.h>

#include "base/fault.h"
#include "base/path.h"
#include "base/string_copy.h"
#include "input/file_name.h"
#include "library/errors.h"
#include "library/given.h"
#include "library/handover.h"
#include "library/session.h"
#include "library/supply.h"

_Static_assert((int)RETRODEC_PARTIAL == STATUS_PARTIAL && (int)RETRODEC_UNKNOWN == STATUS_UNKNOWN,
               "the two lists of statuses are in step");

static bool take_option(run_settings *settings, const char *text, rd_fault *fault) {
    static const char *const names[] = {"format",    "opt",     "only", "limit",
                                        "no-render", "isolate", "guess"};
    given_option option = given_option_split(text);
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        if (strcmp(option.name, names[i]) == 0) {
            return settings_set(settings, option.name, option.value, fault);
        }
    }
    return fault_set(fault, RD_BAD_OPTION, "there is no option \"%s\" for a single file",
                     option.name);
}

static bool take_request(run_settings *settings, const retrodec_request *request,
                         const json_t *catalog, rd_fault *fault) {
    for (const char *const *text = request->options; text != NULL && *text != NULL; text++) {
        if (!take_option(settings, *text, fault)) {
            return false;
        }
    }
    settings->request.flags |= (request->flags & RETRODEC_RAW) != 0 ? REQUEST_RAW : 0;
    return given_flags(request->flags, RETRODEC_RAW, fault) &&
           settings_check_names(&settings->request, catalog, fault);
}

static bool take_name(job_request *request, const retrodec_input *given, rd_fault *fault) {
    bool is_named_by_path = given->name == NULL && given->origin == RETRODEC_FROM_PATH;
    const char *path = is_named_by_path ? given->path : given->name;
    if (path == NULL || path_name(path)[0] == '\0') {
        return true;
    }
    char *name = file_name_clean(path_name(path));
    if (name == NULL) {
        return fault_out_of_memory(fault);
    }
    string_copy(request->name, sizeof request->name, name);
    free(name);
    return true;
}

static const retrodec_result *fail(retrodec_session *self, const rd_fault *cause) {
    static const char *const none[] = {NULL};
    bool is_cancelled = atomic_load(&self->is_cancelled);
    self->result =
        (retrodec_result){.status = RETRODEC_FAILED,
                          .error = is_cancelled ? error_cancelled() : error_from_fault(cause),
                          .missing = none};
    return &self->result;
}

static bool keep_missing(retrodec_session *self, const buffer *texts) {
    json_decref(self->missing_texts);
    self->missing_texts = json_array();
    self->missing.size = 0;
    for (const char *text = NULL; (text = buffer_next_string(texts, text)) != NULL;) {
        json_t *converted = text_from_bytes(text);
        const char *kept = json_string_value(converted);
        if (json_array_append_new(self->missing_texts, converted) != 0 ||
            !buffer_append(&self->missing, &kept, sizeof kept)) {
            return false;
        }
    }
    const char *end = NULL;
    return buffer_append(&self->missing, &end, sizeof end);
}

static void keep_result(retrodec_session *self, const reply *answer) {
    if (!keep_missing(self, &answer->missing)) {
        rd_fault cause = {0};
        fault_out_of_memory(&cause);
        fail(self, &cause);
        return;
    }
    memcpy(self->format, answer->format, sizeof self->format);
    self->result = (retrodec_result){.status = (retrodec_status)reply_status(answer),
                                     .format = self->format[0] != '\0' ? self->format : NULL,
                                     .error = error_from_fault(&answer->fault),
                                     .artifact_count = answer->kept,
                                     .missing = (const char *const *)(void *)self->missing.data};
}

static void run_job(retrodec_session *self, const job_request *request, supply *files) {
    handover out = {.request = files->request};
    files->on_disk.files.options = request->options;
    reply answer;
    reply_start(&answer, request, handover_sink(&out));
    answer.companion_size = supply_companion_size(files);
    job work = {.request = request,
                .files = supply_files(files),
                .answer = &answer,
                .cancelled = &self->is_cancelled};
    if (job_goes_on(&work)) {
        lane_run(self->team.lanes[0], &work);
    }
    companions_amend(&files->on_disk.files, &answer);
    if (supply_fault(files)->kind != RD_OK) {
        answer.fault = *supply_fault(files);
        answer.halted = true;
    }
    keep_result(self, &answer);
    if (out.is_stopped || (answer.halted && atomic_load(&self->is_cancelled))) {
        self->result.status = RETRODEC_FAILED;
        self->result.error = error_cancelled();
    }
    reply_free(&answer);
    handover_free(&out);
}

static const retrodec_result *examine_one(retrodec_session *self, job_task task,
                                          const retrodec_input *given_input,
                                          const retrodec_request *given_request) {
    rd_fault fault = {0};
    retrodec_input subject;
    retrodec_request request;
    run_settings settings = settings_make(RUN_DECODE);
    settings.request.task = task;
    supply files = {.request = &request, .cancelled = &self->is_cancelled};
    if (given_struct(&subject, sizeof subject, given_input, &fault) &&
        given_struct(&request, sizeof request, given_request, &fault) &&
        take_request(&settings, &request, self->library->catalog, &fault) &&
        supply_open(&files, &subject, &settings.request.size, &fault) &&
        take_name(&settings.request, &subject, &fault)) {
        if (settings.isolates_files) {
            lane_retire_workers(self->team.lanes[0]);
        }
        run_job(self, &settings.request, &files);
    } else {
        fail(self, &fault);
    }
    if (settings.isolates_files) {
        lane_retire_workers(self->team.lanes[0]);
    }
    supply_close(&files);
    settings_free(&settings);
    return &self->result;
}

const retrodec_result *retrodec_decode(retrodec_session *session, const retrodec_input *subject,
                                       const retrodec_request *request) {
    return examine_one(session, TASK_DECODE, subject, request);
}

const retrodec_result *retrodec_identify(retrodec_session *session, const retrodec_input *subject,
                                         const retrodec_request *request) {
    return examine_one(session, TASK_IDENTIFY, subject, request);
}

bool retrodec_feed(retrodec_session *session, const void *bytes, size_t size) {
    return !atomic_load(&session->is_cancelled) && session->feed_fault.kind == RD_OK &&
           spill_append(&session->fed, bytes, size, &session->feed_fault);
}

/* Nothing moves the position of a spill's file, so it is still at the start. */
const retrodec_result *retrodec_finish(retrodec_session *session, const char *name,
                                       const retrodec_request *request) {
    const spill *fed = &session->fed;
    retrodec_input whole = fed->is_on_disk
                               ? retrodec_descriptor(fed->file, name)
                               : retrodec_memory(fed->memory.data, fed->memory.size, name);
    const retrodec_result *result = session->feed_fault.kind != RD_OK
                                        ? fail(session, &session->feed_fault)
                                        : retrodec_decode(session, &whole, request);
    spill_free(&session->fed);
    session->feed_fault.kind = RD_OK;
    return result;
}
