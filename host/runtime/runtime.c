#include "runtime/runtime.h"

#include <retrodec/plugin.h>
#include <stdlib.h>

#include "runtime/context.h"
#include "runtime/options.h"

#if RD_HAVE_AVX2
#include <sys/platform/x86.h>
#endif

uint32_t runtime_cpu_features(void) {
#if RD_HAVE_AVX2
    /* Every CPU with AVX2 and BMI2 has the older extensions that RD_CPU_AVX2 also promises. */
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    return (has_avx2 ? RD_CPU_AVX2 : 0U) | (CPU_FEATURE_ACTIVE(SHA) ? RD_CPU_SHA : 0U);
#else
    return 0;
#endif
}

runtime *runtime_create(const registry *plugins) {
    return runtime_create_with_players(plugins, NULL);
}

runtime *runtime_create_with_players(const registry *plugins, const song_players *players) {
    runtime *self = calloc(1, sizeof *self);
    png_encoder *png = png_create();
    if (self == NULL || png == NULL) {
        free(self);
        png_destroy(png);
        return NULL;
    }
    self->plugins = plugins;
    self->players = players;
    self->cpu = runtime_cpu_features();
    self->png = png;
    return self;
}

bool runtime_preload(runtime *self, rd_fault *fault) {
    return charsets_preload(&self->charsets, fault);
}

void runtime_destroy(runtime *self) {
    if (self != NULL) {
        charsets_close(&self->charsets);
        buffer_free(&self->text);
        png_destroy(self->png);
        unwrapped_free(&self->unwrapped);
        free(self);
    }
}

void context_note_damage(job_context *context, const rd_fault *fault) {
    if (context->damage.kind == RD_OK && fault->kind != RD_OK) {
        context->damage = *fault;
        context->damage.kind = fault->kind <= RD_LIMIT ? fault->kind : (uint32_t)RD_CORRUPT;
    }
}

/* A fault that the input already has came first. */
static void host_damage(rd_job *job, const rd_fault *fault) {
    context_note_damage(context_of(job), &job->input->fault);
    context_note_damage(context_of(job), fault);
}

static const rd_host host_functions = {
    .struct_size = sizeof(rd_host),
    .refill = host_refill,
    .overspend = host_overspend,
    .companion = host_companion,
    .missing = host_missing,
    .damage = host_damage,
    .allocate = host_allocate,
    .release = host_release,
    .begin = host_begin,
    .write = host_write,
    .write_text = host_write_text,
    .loop = host_loop,
    .layer = host_layer,
    .object = host_object,
    .end = host_end,
    .fact = host_fact,
    .write_facts = host_write_facts,
    .find = host_find,
    .choose_name = host_choose_name,
    .begin_member = host_begin_member,
    .fail_member = host_fail_member,
    .extent = host_extent,
    .open_song = host_open_song,
    .render_song = host_render_song,
};

static void write_traits(job_context *context, uint32_t traits) {
    if (traits != 0) {
        writer_record(&context->out, RECORD_TRAITS, &traits, sizeof traits, NULL, 0);
    }
}

/* Neither the user nor the file's container has named the format. */
static bool is_guessed(const job_request *request, const rd_format *format) {
    return (format->flags & RD_GUESSES) != 0 && request->format[0] == '\0' &&
           strcmp(request->hint, format->id) != 0;
}

/* A container that the user does not want may still hold what is wanted. */
static const rd_format *detect_format(job_context *context) {
    const job_request *request = context->request;
    const rd_format *format = dispatch(context);
    if (format == NULL) {
        return NULL;
    }
    bool may_defer = (request->flags & (REQUEST_ARCHIVES | REQUEST_INSIST)) == REQUEST_ARCHIVES;
    if (may_defer && ((format->flags & RD_DEFERS) != 0 || is_guessed(request, format))) {
        write_traits(context, TRAIT_DEFERRED);
        return NULL;
    }
    if (request_wants(request, format->id) || (format->flags & RD_HAS_MEMBERS) != 0) {
        return format;
    }
    write_traits(context, format->flags & RD_WHOLE_GAME ? TRAIT_WHOLE_GAME : 0);
    return NULL;
}

static const rd_format *choose_format(job_context *context) {
    const job_request *request = context->request;
    if (request->format[0] == '\0') {
        return detect_format(context);
    }
    const rd_format *forced = registry_find(context->runtime->plugins, request->format);
    if (forced == NULL) {
        fault_set(&context->damage, RD_UNSUPPORTED, "there is no format %s", request->format);
    }
    context->job.flags |= RD_FORCED;
    return forced;
}

static bool is_shown_as_archive(const job_request *request, const rd_format *format) {
    return (request->flags & REQUEST_ARCHIVES) != 0 && (format->flags & RD_ARCHIVE) != 0;
}

static void announce_format(job_context *context, const rd_format *format) {
    bool is_archive = is_shown_as_archive(context->request, format);
    writer_string(&context->out, RECORD_FORMAT, is_archive ? ARCHIVE_FORMAT : format->id);
    if (is_archive) {
        writer_string(&context->out, RECORD_CONTAINER, format->id);
    }
    write_traits(
        context,
        (format->flags & RD_PACKED ? TRAIT_PACKED : 0) |
            (format->flags & RD_WHOLE_GAME ? TRAIT_WHOLE_GAME : 0) |
            (is_guessed(context->request, format) ? TRAIT_GUESSED : 0) |
            (carve_has_rule(context->runtime->plugins, format->id) ? 0 : TRAIT_UNMEASURED));
    for (uint32_t i = 0; i < format->option_count; i++) {
        const char *item =
            options_find(context->request->options, format->id, format->options[i].name);
        if (item != NULL) {
            writer_string(&context->out, RECORD_OPTION,
                          rd_print("%.*s", (int)strcspn(item, "="), item).chars);
        }
    }
}

/* SINK_CLOSED if the request needs nothing of the decoder. */
static sink_mode choose_mode(const job_request *request, const rd_format *format) {
    if (request->task == TASK_IDENTIFY) {
        return SINK_CLOSED;
    }
    if (request->task == TASK_ANIMATE) {
        return SINK_FRAMES;
    }
    if (request->task == TASK_IMAGE) {
        return format->flags & RD_WHOLE_GAME ? SINK_IMAGE : SINK_CLOSED;
    }
    if (is_shown_as_archive(request, format)) {
        return request->flags & REQUEST_UNOPENED ? SINK_CLOSED : SINK_ENTRIES;
    }
    if ((request->flags & REQUEST_NAMES_ONLY) != 0 && (format->flags & RD_PACKED) != 0) {
        return SINK_CLOSED; /* its member has no name of its own to be found by */
    }
    bool is_wanted = request->format[0] != '\0' || request_wants(request, format->id);
    if (request->task == TASK_DECODE && is_wanted) {
        return SINK_ALL;
    }
    return format->flags & RD_HAS_MEMBERS ? SINK_MEMBERS : SINK_CLOSED;
}

/* Tells a format which of its work would be dropped. */
static uint32_t flags_of_mode(sink_mode mode) {
    switch (mode) {
    case SINK_ALL:
        return 0;
    case SINK_FRAMES:
        return RD_NO_RENDER;
    case SINK_IMAGE:
        return RD_NO_RENDER | RD_ONLY_IMAGE;
    default:
        return RD_NO_RENDER | RD_ONLY_MEMBERS;
    }
}

static void decode(job_context *context, const rd_format *format, sink_mode mode) {
    if (!options_resolve(format, context->request->options, context->options, &context->damage)) {
        return;
    }
    context->mode = mode;
    context->job.flags |= flags_of_mode(mode);
    arena_reset(context, format->memory);
    context_enter(context, format->id);
    format->decode(&context->job);
    context_note_damage(context, &context->job.input->fault);
    if (context->extent > 0 && context->damage.kind == RD_OK) {
        byte_range unread = {0};
        unread_add(context, &unread, context->extent, context->request->size);
        unread_report(context, unread);
    }
}

static void recognise_and_decode(job_context *context) {
    const rd_format *format = choose_format(context);
    if (format == NULL || context->job.halted) {
        return;
    }
    announce_format(context, format);
    sink_mode mode = choose_mode(context->request, format);
    if (mode != SINK_CLOSED) {
        decode(context, format, mode);
    }
}

/* An artifact that was lost without a reason must not pass for `ok`. */
static void close_sink(job_context *context) {
    if (context->artifact.kind != 0) {
        context->left_unfinished = true;
        host_end(&context->job, false);
    }
    film_close(context);
    if (context->left_unfinished && context->damage.kind == RD_OK) {
        context_misuse(context, "left an artifact unfinished");
    }
}

static void run_task(job_context *context) {
    if (context->request->task == TASK_CATALOG) {
        catalog_write(context);
    } else if (context->request->task == TASK_CARVE) {
        carve(context);
    } else {
        recognise_and_decode(context);
    }
    close_sink(context);
}

/* To need players is no fault, and does not cost the worker its life. */
static void write_outcome(job_context *context) {
    bool halted = context->job.halted;
    if (context->needs_players) {
        write_traits(context, TRAIT_NEEDS_PLAYERS);
        writer_finish(&context->out, &(rd_fault){0}, false);
    } else {
        writer_finish(&context->out, halted ? &context->halt : &context->damage, halted);
    }
}

void runtime_run(runtime *self, const job_request *request, const job_port *port) {
    job_context context = {
        .runtime = self, .request = request, .port = port, .out = writer_start(port)};
    context.job = (rd_job){.struct_size = sizeof(rd_job),
                           .flags = request->flags & REQUEST_NO_RENDER ? RD_NO_RENDER : 0,
                           .cpu = request->flags & REQUEST_PORTABLE ? 0 : self->cpu,
                           .read_budget = context_limit(&context, LIMIT_READ),
                           .host = &host_functions,
                           .options = context.options};
    context.job.input = sources_add(&context, INPUT_FILE, request->size, request->name);
    if (context.job.input != NULL) {
        run_task(&context);
    }
    songs_close(&context);
    context_enter(&context, "");
    arena_reset(&context, 0);
    sources_free(&context);
    facts_free(&context.facts);
    member_names_free(&context.names);
    write_outcome(&context);
}
