/* Describes the loaded formats, for the trusted process, which never sees a plugin. */
#include <retrodec/facts.h>

#include "runtime/context.h"

static void put_words(rd_node parent, const char *key, const char *words) {
    rd_put_string(parent, key, words != NULL ? words : "");
}

static void put_choices(rd_node list, const char *choices) {
    for (const char *choice = choices;; choice++) {
        size_t length = strcspn(choice, "|");
        rd_put_text(list, NULL, choice, length, RD_UTF8);
        choice += length;
        if (*choice == '\0') {
            return;
        }
    }
}

static void describe_option(rd_node entry, const rd_option *option) {
    static const char *const type_names[] = {
        [RD_NUMBER] = "number", [RD_CHOICE] = "choice", [RD_TEXT] = "text"};
    put_words(entry, "name", option->name);
    put_words(entry, "description", option->description);
    put_words(entry, "type", type_names[option->type]);
    if (option->type == RD_NUMBER) {
        rd_put_number(entry, "min", option->min);
        rd_put_number(entry, "max", option->max);
    } else if (option->type == RD_CHOICE) {
        put_choices(rd_put_list(entry, "choices"), option->choices);
    }
    if (option->fallback != NULL) {
        put_words(entry, "default", option->fallback);
    } else {
        rd_put_null(entry, "default");
    }
}

static void describe_format(rd_node entry, const rd_format *format) {
    put_words(entry, "id", format->id);
    put_words(entry, "description", format->description);
    put_words(entry, "recognition", format->recognition);
    put_words(entry, "artifacts", format->artifacts);
    rd_put_bool(entry, "detected", format->probe != NULL && (format->flags & RD_GUESSES) == 0);
    rd_put_bool(entry, "experimental", (format->flags & RD_EXPERIMENTAL) != 0);
    rd_put_number(entry, "memory", (int64_t)rd_min(format->memory, INT64_MAX));
    rd_node options = rd_put_list(entry, "options");
    for (uint32_t i = 0; i < format->option_count; i++) {
        describe_option(rd_put_record(options, NULL), &format->options[i]);
    }
}

void catalog_write(job_context *context) {
    const registry *plugins = context->runtime->plugins;
    context->mode = SINK_ALL;
    rd_node catalog = rd_facts(&context->job);
    rd_node formats = rd_put_list(catalog, "formats");
    for (size_t i = 0; i < plugins->format_count; i++) {
        describe_format(rd_put_record(formats, NULL), &plugins->formats[i]);
    }
    rd_save_facts(catalog, "catalog.json");
}
