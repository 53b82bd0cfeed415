/* A map head cannot be known by its looks, so each candidate is tried on the levels it points to.
 */
#include "keen/maps/level.h"
#include "keen/tables/program.h"
#include "shared/search.h"

/* The tag of runs in every release that keeps its head in the program. */
#define USUAL_TAG "\xCD\xAB"

enum { LEVELS_TRIED = 3, CANDIDATES_MAX = 64 };

typedef struct head_search {
    rd_job *job;
    keen_map_head *head;
    keen_level *level;
    bool has_sibling;
    uint8_t sibling[TED5_LONG_HEAD_SIZE];
    keen_dictionaries dictionaries;
} head_search;

/* More than one is tried, so that a damaged first level does not cost the rest. */
static bool reads_a_level(const head_search *search) {
    rd_reader input = rd_input(search->job);
    unsigned tried = 0;
    for (uint32_t slot = 0; slot < TED5_SLOTS && tried < LEVELS_TRIED; slot++) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&input, &fault);
        if (!keen_has_level(search->head, slot)) {
            continue;
        }
        if (keen_read_level(&attempt, search->head, slot, search->level)) {
            return true;
        }
        tried++;
    }
    return false;
}

static bool try_head(const head_search *search, const uint8_t *bytes, size_t size) {
    keen_map_head *head = search->head;
    memset(head->bytes, 0, sizeof head->bytes);
    memcpy(head->bytes, bytes, (size_t)rd_min(size, sizeof head->bytes));
    head->has_dictionary = false;
    if (reads_a_level(search)) {
        return true;
    }
    head->has_dictionary = true;
    for (size_t i = 0; i < search->dictionaries.count; i++) {
        keen_dictionary_choose(&head->dictionary, &search->dictionaries, i);
        if (reads_a_level(search)) {
            return true;
        }
    }
    return false;
}

static bool try_sibling(const head_search *search) {
    return search->has_sibling && try_head(search, search->sibling, sizeof search->sibling);
}

static bool try_heads_in(const head_search *search, rd_span rest) {
    search_pattern tag = search_prepare((const uint8_t *)RD_LITERAL(USUAL_TAG));
    for (unsigned tried = 0; tried < CANDIDATES_MAX; tried++) {
        size_t at = search_span(&tag, rest);
        if (at + TED5_HEAD_SIZE > rest.size) {
            break;
        }
        if (try_head(search, rest.data + at, rest.size - at)) {
            return true;
        }
        rest = (rd_span){rest.data + at + tag.size, rest.size - at - tag.size};
    }
    return false;
}

static bool search_program(void *context, rd_span program) {
    head_search *search = context;
    size_t siblings = search->dictionaries.count;
    keen_dictionaries_from_program(&search->dictionaries, program);
    bool is_found = try_sibling(search) || try_heads_in(search, program);
    search->dictionaries.count = siblings;
    return is_found;
}

/* Editors write a head of only as many slots as they use. */
static bool read_sibling(rd_job *job, uint8_t bytes[TED5_LONG_HEAD_SIZE]) {
    rd_reader file;
    return keen_open_sibling(job, &file, "MAPHEAD") &&
           rd_bytes(&file, bytes, (size_t)rd_min(rd_size(&file), TED5_LONG_HEAD_SIZE));
}

bool keen_find_map_head(rd_job *job, const rd_value *exe, keen_map_head *head, keen_level *level) {
    head_search search = {.job = job, .head = head, .level = level};
    search.has_sibling = read_sibling(job, search.sibling);
    keen_dictionaries_from_sibling(&search.dictionaries, job, "MAPDICT");
    if (try_sibling(&search) || keen_search_programs(job, exe, search_program, &search)) {
        return true;
    }
    rd_reader input = rd_input(job);
    rd_text name = keen_sibling_name(job, "MAPHEAD");
    if (search.has_sibling) {
        return rd_fail(&input, RD_CORRUPT,
                       "no level is where %s says: one of the two is cut, damaged or of another "
                       "release",
                       name.chars);
    }
    return rd_fail(&input, RD_MISSING_COMPANION,
                   "it needs %s, or the program %s of its own release", name.chars,
                   keen_program_name(job));
}
