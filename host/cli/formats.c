/* `formats`: what the loaded plugins can decode. */
#include <stdlib.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/terminal.h"

static void print_field(const char *label, const char *text) {
    printf("%s", label);
    print_plain(stdout, text);
}

static void print_heading(const json_t *format) {
    printf("%-20s", json_text(format, "id"));
    print_field(" ", json_text(format, "description"));
    puts(json_is_true(json_object_get(format, "experimental")) ? " (experimental)" : "");
}

static void print_values(const json_t *option) {
    const json_t *choices = json_object_get(option, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));
        print_field(i > 0 ? "|" : "", choice != NULL ? choice : "");
    }
    if (strcmp(json_text(option, "type"), "number") == 0) {
        printf("%lld..%lld", json_integer_value(json_object_get(option, "min")),
               json_integer_value(json_object_get(option, "max")));
    } else if (choices == NULL) {
        printf("TEXT");
    }
}

static void print_option(const json_t *option) {
    print_field("  --opt ", json_text(option, "name"));
    putchar('=');
    print_values(option);
    print_field("\n      ", json_text(option, "description"));
    if (json_text(option, "default")[0] != '\0') {
        print_field(" (default ", json_text(option, "default"));
        putchar(')');
    }
    putchar('\n');
}

static void print_details(const json_t *format) {
    print_heading(format);
    print_field("  Recognised: ", json_text(format, "recognition"));
    print_field("\n  Artifacts:  ", json_text(format, "artifacts"));
    putchar('\n');
    const json_t *options = json_object_get(format, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        print_option(json_array_get(options, i));
    }
}

static bool print_formats(const arguments *given, const json_t *catalog, rd_fault *fault) {
    const char *id = given->operand_count > 0 ? given->operands[0] : NULL;
    const json_t *chosen = id != NULL ? catalog_find(catalog, id) : catalog;
    if (chosen == NULL) {
        return fault_set(fault, RD_BAD_OPTION, "there is no format \"%.60s\"", id);
    }
    if (given->wants_json) {
        json_dumpf(chosen, stdout, JSON_INDENT(2));
        putchar('\n');
    } else if (id != NULL) {
        print_details(chosen);
    } else {
        for (size_t i = 0; i < json_array_size(catalog); i++) {
            print_heading(json_array_get(catalog, i));
        }
        puts("\n`retrodec formats ID` tells how one is recognised, its artifacts and its options.");
    }
    return true;
}

int command_formats(arguments *given) {
    rd_fault fault = {0};
    crew team;
    if (given->operand_count > 1) {
        fault_set(&fault, RD_BAD_OPTION, "name one format, or none");
    } else if (session_open(&team, given, false, &fault)) {
        json_t *catalog = crew_catalog(&team, &fault);
        if (catalog != NULL) {
            print_formats(given, catalog, &fault);
        }
        json_decref(catalog);
        session_close(&team);
    }
    return fault.kind == RD_OK ? EXIT_SUCCESS : command_fail(given, &fault);
}
