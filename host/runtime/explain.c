/* Says why the formats that came near a file took it or left it. */
#include <retrodec/text.h>
#include <strings.h>

#include "runtime/context.h"

static const char *rule_of(const rd_format *format) {
    return format->recognition != NULL ? format->recognition : "not stated";
}

static bool is_asked(const job_context *context) {
    return (context->request->flags & REQUEST_EXPLAIN) != 0;
}

static void say(job_context *context, const rd_format *format, rd_text words) {
    writer_record(&context->out, RECORD_VERDICT, format->id, strlen(format->id) + 1, words.chars,
                  words.length + 1);
}

void explain_unconfirmed(job_context *context, const rd_format *format, const rd_fault *cause) {
    if (!is_asked(context)) {
        return;
    }
    if (cause->kind != RD_OK) {
        say(context, format,
            rd_print("looked closer, and stopped at offset %llu: %s",
                     (unsigned long long)cause->offset, cause->message));
    } else {
        say(context, format, rd_print("looked closer, and its rule failed: %s", rule_of(format)));
    }
}

/* Whether the format's id ends in the file's extension, or its rule speaks of that. */
static bool is_namesake(const rd_format *format, const char *name) {
    const char *extension = rd_extension(name);
    if (extension[0] == '\0' || strpbrk(extension, "*?#") != NULL) {
        return false;
    }
    const char *dash = strrchr(format->id, '-');
    rd_text words = rd_print("%s ", rule_of(format));
    return strcasecmp(dash != NULL ? dash + 1 : format->id, extension) == 0 ||
           rd_name_matches(words.chars, rd_print("*.%s *", extension).chars) ||
           rd_name_matches(words.chars, rd_print("*.%s,*", extension).chars);
}

static void explain_refusal(job_context *context, const rd_format *format, const rd_glimpse *file) {
    context_enter(context, format->id);
    if ((format->flags & RD_GUESSES) != 0 && format->probe != NULL &&
        format->probe(file) != RD_NO && (context->request->flags & REQUEST_GUESS) == 0) {
        say(context, format, rd_print("is tried only with --guess"));
    } else if (file->size > 0 && is_namesake(format, file->name)) {
        say(context, format,
            rd_print("shares the extension, but its rule failed: %s", rule_of(format)));
    }
}

void explain_unranked(job_context *context, const uint8_t *ranks, const rd_glimpse *file) {
    const registry *plugins = context->runtime->plugins;
    for (size_t i = 0; i < plugins->format_count && is_asked(context); i++) {
        if (ranks[i] == 0) {
            explain_refusal(context, &plugins->formats[i], file);
        }
    }
}

void explain_confirmed(job_context *context, const rd_format *format, bool is_first) {
    if (!is_asked(context)) {
        return;
    }
    if (!is_first) {
        say(context, format, rd_print("fits just as well, but comes later in the alphabet"));
    } else if (request_wants(context->request, format->id)) {
        say(context, format, rd_print("fits: %s", rule_of(format)));
    } else {
        say(context, format, rd_print("fits, but --only leaves it out"));
    }
}
