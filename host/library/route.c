#include "library/route.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "base/string_copy.h"
#include "library/given.h"

static bool copy_options(route_copy *self, const char *const *options, rd_fault *fault) {
    bool is_copied = true;
    for (; is_copied && options != NULL && *options != NULL; options++) {
        is_copied = buffer_append_string(&self->options, *options);
    }
    const char *text = NULL;
    do {
        text = buffer_next_string(&self->options, text);
        is_copied = is_copied && buffer_append(&self->option_list, &text, sizeof text);
    } while (text != NULL);
    return is_copied || fault_out_of_memory(fault);
}

static bool take_input(retrodec_input *copy, const retrodec_input *given, rd_fault *fault) {
    if (!given_struct(copy, sizeof *copy, given, fault)) {
        return false;
    }
    if (copy->origin != RETRODEC_FROM_MEMORY || (copy->bytes == NULL && copy->size > 0)) {
        return fault_set(fault, RD_BAD_OPTION, "a route's input has no bytes in memory");
    }
    const char *name = copy->name != NULL ? path_name(copy->name) : "";
    return (name[0] != '\0' && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            strlen(name) <= NAME_MAX) ||
           fault_set(fault, RD_BAD_OPTION, "a file in memory needs a name of 1 to %d bytes",
                     NAME_MAX);
}

/* It becomes the run's standard input. */
static bool take_subject(route_copy *self, const retrodec_input *given, run_settings *settings,
                         rd_fault *fault) {
    retrodec_input subject;
    if (!take_input(&subject, given, fault)) {
        return false;
    }
    string_copy(self->name, sizeof self->name, path_name(subject.name));
    settings->input_name = self->name;
    settings->input_neighbours = &self->companions.neighbours;
    settings->standard_input = enclosed_file_open(subject.bytes, subject.size, fault);
    return settings->standard_input >= 0 && settings_add_path(settings, STANDARD_INPUT_PATH, fault);
}

static bool take_companion(route_copy *self, const retrodec_input *given, rd_fault *fault) {
    retrodec_input file;
    return take_input(&file, given, fault) &&
           enclosures_add(&self->companions, file.name, file.bytes, file.size, fault);
}

static bool take_memory(route_copy *self, const retrodec_route *route, run_settings *settings,
                        rd_fault *fault) {
    const retrodec_input *const *next = route->companions;
    if (route->subject == NULL) {
        return next == NULL || *next == NULL ||
               fault_set(fault, RD_BAD_OPTION,
                         "companions are for a file in memory: a path finds its own");
    }
    bool is_taken = take_subject(self, route->subject, settings, fault);
    for (; is_taken && next != NULL && *next != NULL; next++) {
        is_taken = take_companion(self, *next, fault);
    }
    return is_taken &&
           enclosures_finish(&self->companions, self->name, settings->standard_input, fault);
}

/* The caller may change its folder between two files. The cache takes no descriptor to start at. */
static bool pin_folder(route_copy *self, library_run *run, rd_fault *fault) {
    const char *cache_folder = run->cache.folder;
    char current[PATH_MAX];
    if (cache_folder != NULL && cache_folder[0] != '/') {
        run->cache.folder = self->cache_folder;
        if (getcwd(current, sizeof current) == NULL ||
            !path_join(self->cache_folder, current, cache_folder)) {
            return fault_from_errno(fault, "cannot find the cache's folder");
        }
    }
    /* Absolute paths work even if this fails. */
    run->settings.base = open(".", O_PATH | O_DIRECTORY | O_CLOEXEC);
    return true;
}

static bool check_writes_nothing(const run_settings *settings, rd_fault *fault) {
    return (settings->output == NULL && !settings->updates &&
            (!settings->makes_gallery || settings->wants_all)) ||
           fault_set(fault, RD_BAD_OPTION, "a walk writes nothing: no output, update or gallery");
}

bool route_take(route_copy *self, const retrodec_route *route, library_run *run, rd_fault *fault) {
    self->is_taken = true;
    run->settings = settings_make(RUN_IDENTIFY);
    run->settings.base = -1;
    if (!copy_options(self, route->options, fault)) {
        return false;
    }
    run->plan = (retrodec_plan){.paths = route->paths,
                                .options = (const char *const *)(void *)self->option_list.data};
    return library_run_prepare(run, fault) && check_writes_nothing(&run->settings, fault) &&
           take_memory(self, route, &run->settings, fault) && pin_folder(self, run, fault) &&
           settings_check(&run->settings, run->session->library->catalog, fault);
}

void route_free(route_copy *self, library_run *run) {
    if (!self->is_taken) {
        return;
    }
    file_close(&run->settings.base);
    file_close(&run->settings.standard_input);
    settings_free(&run->settings);
    enclosures_free(&self->companions);
    buffer_free(&self->option_list);
    buffer_free(&self->options);
}
