#include "runtime/options.h"

#include <inttypes.h>
#include <strings.h>

#include "base/fault.h"
#include "base/number.h"
#include "protocol/request.h"

static bool find_choice(const char *choices, const char *text, int64_t *position) {
    size_t wanted = strlen(text);
    for (*position = 0;; ++*position) {
        size_t length = strcspn(choices, "|");
        if (length == wanted && strncasecmp(choices, text, length) == 0) {
            return true;
        }
        if (choices[length] == '\0') {
            return false;
        }
        choices += length + 1;
    }
}

static bool parse_value(const rd_option *option, const char *text, rd_value *value,
                        rd_fault *fault) {
    value->text = text;
    if (option->type == RD_CHOICE && !find_choice(option->choices, text, &value->number)) {
        return fault_set(fault, RD_BAD_OPTION, "the option %s is \"%.40s\" but must be one of %s",
                         option->name, text, option->choices);
    }
    if (option->type == RD_NUMBER && (!number_parse(text, &value->number) ||
                                      value->number < option->min || value->number > option->max)) {
        return fault_set(fault, RD_BAD_OPTION,
                         "the option %s is \"%.40s\" but must be a number from %" PRId64
                         " to %" PRId64,
                         option->name, text, option->min, option->max);
    }
    return true;
}

static bool has_key(const char *item, const char *key) {
    size_t length = strlen(key);
    return strncmp(item, key, length) == 0 && item[length] == '=';
}

static bool is_addressed(const char *item, const char *id, const char *key) {
    size_t length = strlen(id);
    return strncmp(item, id, length) == 0 && item[length] == '.' && has_key(item + length + 1, key);
}

const char *options_find(const char *list, const char *id, const char *key) {
    const char *general = NULL;
    const char *addressed = NULL;
    for (const char *item = list; *item != '\0'; item = request_list_next(item)) {
        general = has_key(item, key) ? item : general;
        addressed = is_addressed(item, id, key) ? item : addressed;
    }
    return addressed != NULL ? addressed : general;
}

bool options_resolve(const rd_format *format, const char *list, rd_value values[RD_OPTIONS_MAX],
                     rd_fault *fault) {
    for (uint32_t i = 0; i < format->option_count; i++) {
        const rd_option *option = &format->options[i];
        const char *given = options_find(list, format->id, option->name);
        const char *text = given != NULL ? request_option_value(given) : option->fallback;
        values[i] = (rd_value){.text = "", .given = given != NULL};
        if (text != NULL && !parse_value(option, text, &values[i], fault)) {
            return false;
        }
    }
    return true;
}

bool options_are_valid(const rd_format *format) {
    if (format->option_count > RD_OPTIONS_MAX ||
        (format->option_count > 0 && format->options == NULL)) {
        return false;
    }
    for (uint32_t i = 0; i < format->option_count; i++) {
        const rd_option *option = &format->options[i];
        if (option->name == NULL || option->type > RD_TEXT ||
            (option->type == RD_CHOICE && option->choices == NULL)) {
            return false;
        }
    }
    rd_value defaults[RD_OPTIONS_MAX];
    rd_fault ignored = {0};
    return options_resolve(format, "", defaults, &ignored);
}
