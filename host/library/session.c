/* Opens and closes the library and its sessions. */
#include "library/session.h"

#include <stdlib.h>

#include "base/fault.h"
#include "base/path.h"
#include "library/errors.h"
#include "library/given.h"

const char *retrodec_version(void) {
    return RETRODEC_VERSION;
}

static bool start_workers(retrodec *self, const retrodec_config *config, rd_fault *fault) {
    const pool_settings settings = {.helper_folder = config->helper_folder,
                                    .plugin_paths = config->plugin_paths,
                                    .omit_own_plugins =
                                        (config->flags & RETRODEC_NO_OWN_PLUGINS) != 0,
                                    .in_process = (config->flags & RETRODEC_IN_PROCESS) != 0};
    self->workers = pool_open(&settings, fault);
    if (self->workers == NULL) {
        return false;
    }
    const plugin_list *plugins = pool_plugins(self->workers);
    for (const plugin_file *plugin = plugins->files; plugin < plugins->files + plugins->count;
         plugin++) {
        if (plugin->refusal.kind != RD_OK) {
            return fault_set(fault, RD_UNSUPPORTED, "the plugin %.60s is refused: %s",
                             path_name(plugin->path), plugin->refusal.message);
        }
    }
    return true;
}

static bool describe_format(retrodec_format *format, const json_t *description, rd_fault *fault) {
    *format = (retrodec_format){.id = json_string_value(json_object_get(description, "id")),
                                .description =
                                    json_string_value(json_object_get(description, "description")),
                                .json = json_dumps(description, JSON_COMPACT)};
    return (format->id != NULL && format->description != NULL && format->json != NULL) ||
           fault_set(fault, RD_IO, "the formats cannot be listed");
}

static bool list_formats(retrodec *self, rd_fault *fault) {
    crew team = {.workers = self->workers, .size = 1};
    self->catalog = crew_catalog(&team, fault);
    crew_dismiss(&team);
    size_t count = json_array_size(self->catalog);
    self->formats = calloc(count + 1, sizeof *self->formats);
    if (self->formats == NULL) {
        return fault_out_of_memory(fault);
    }
    for (; self->format_count < count; self->format_count++) {
        describe_format(&self->formats[self->format_count],
                        json_array_get(self->catalog, self->format_count), fault);
    }
    return fault->kind == RD_OK;
}

static retrodec *make_library(void) {
    retrodec *self = malloc(sizeof *self);
    if (self != NULL) {
        *self = (retrodec){.holders = 1};
    }
    return self;
}

retrodec *retrodec_open(const retrodec_config *config, retrodec_error *error) {
    rd_fault fault = {0};
    retrodec_config chosen;
    retrodec *self = make_library();
    bool is_open =
        (self != NULL || fault_out_of_memory(&fault)) &&
        given_struct(&chosen, sizeof chosen, config, &fault) &&
        given_flags(chosen.flags, RETRODEC_IN_PROCESS | RETRODEC_NO_OWN_PLUGINS, &fault) &&
        start_workers(self, &chosen, &fault) && list_formats(self, &fault);
    if (error != NULL) {
        *error = error_from_fault(&fault);
    }
    if (!is_open) {
        retrodec_close(self);
        return NULL;
    }
    return self;
}

void retrodec_close(retrodec *library) {
    if (library == NULL || atomic_fetch_sub(&library->holders, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < library->format_count; i++) {
        free((void *)library->formats[i].json);
    }
    free(library->formats);
    json_decref(library->catalog);
    pool_close(library->workers);
    free(library);
}

const retrodec_format *retrodec_format_at(const retrodec *library, size_t index) {
    return index < library->format_count ? &library->formats[index] : NULL;
}

retrodec_session *retrodec_session_open(retrodec *library) {
    retrodec_session *self = calloc(1, sizeof *self);
    lane *first = lane_open(library->workers);
    if (self == NULL || first == NULL) {
        free(self);
        lane_close(first);
        return NULL;
    }
    self->library = library;
    self->team = (crew){.workers = library->workers, .size = 1, .lanes = {first}};
    return self;
}

void retrodec_session_close(retrodec_session *session) {
    if (session != NULL) {
        crew_dismiss(&session->team);
        spill_free(&session->fed);
        json_decref(session->missing_texts);
        buffer_free(&session->missing);
        free(session);
    }
}

void retrodec_cancel(retrodec_session *session) {
    atomic_store(&session->is_cancelled, true);
    atomic_store(&session->control.cancelled, true);
}
