/* The names that plugins give to artifacts: none that is accepted may leave the output folder. */
#include "protocol/names.h"

#include <ctype.h>

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

/* The rule of protocol/names.h, put another way. */
static bool is_safe_artifact_name(const char *name) {
    bool is_safe = strlen(name) < RD_TEXT_MAX;
    for (const char *letter = name; *letter != '\0'; letter++) {
        is_safe &= isalnum((unsigned char)*letter) || strchr("._-/", *letter) != NULL;
    }
    buffer path = {0};
    put_text(&path, "/");
    put_text(&path, name);
    put_bytes(&path, "/", sizeof "/");
    const char *const forbidden[] = {"//", "/.", ".d/"};
    for (size_t i = 0; i < RD_COUNT(forbidden); i++) {
        is_safe &= strstr((const char *)path.data, forbidden[i]) == NULL;
    }
    buffer_free(&path);
    return is_safe;
}

static void check_name(rd_span input) {
    buffer text = {0};
    put_bytes(&text, input.data, input.size);
    put_u8(&text, '\0');
    const char *name = (const char *)text.data;
    VERIFY(is_artifact_name(name) == is_safe_artifact_name(name));
    VERIFY(!is_format_id(name) || (is_safe_artifact_name(name) && strchr(name, '/') == NULL));
    buffer_free(&text);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    const char *const names[] = {"jazz-tiles", "rooms/0/room_1C.png", "a.d/b", "../up", "/root"};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        buffer seed = {0};
        put_text(&seed, names[i]);
        seed_add(folder, seed);
    }
}

const fuzz_target names_target = {
    .name = "names", .family = "host", .check = check_name, .write_seeds = write_seeds};
