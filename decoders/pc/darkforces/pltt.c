#include "darkforces/pltt.h"

#include "shared/names.h"

#define STANDARD_PALETTE "standard.PLTT"
#define NEVER UINT32_MAX

enum { NEIGHBOURS_MAX = 32 };

/* A FILM is a cutscene's script: for each resource, a list of timed commands. */
enum { ACTOR_COUNT_AT = 4, TYPE_SIZE = 4, NAME_SIZE = 8, SIZE_AT = 12, ACTOR_HEADER_SIZE = 22 };
enum { COMMAND_HEADER_SIZE = 4, AT_TIME = 3, SHOW = 13, SET_PALETTE = 15 };

typedef struct actor {
    rd_text name; /* as a member: NAME.TYPE */
    rd_reader commands;
} actor;

/* ---- Films ---------------------------------------------------------------------------------- */

static actor read_actor(rd_reader *film) {
    uint8_t header[ACTOR_HEADER_SIZE];
    rd_bytes(film, header, sizeof header);
    const char *type = (const char *)header;
    uint64_t size = rd_max(rd_le32(header + SIZE_AT), ACTOR_HEADER_SIZE);
    return (actor){rd_print("%.*s.%.*s", NAME_SIZE, type + TYPE_SIZE, TYPE_SIZE, type),
                   rd_take(film, size - ACTOR_HEADER_SIZE)};
}

/* The time at which the next command shows a picture or sets a palette. */
static uint32_t next_entrance(rd_reader *commands, uint32_t time) {
    while (rd_more(commands)) {
        uint64_t size = rd_max(rd_u16le(commands), COMMAND_HEADER_SIZE);
        uint16_t code = rd_u16le(commands);
        rd_reader arguments = rd_take(commands, size - COMMAND_HEADER_SIZE);
        if (code == AT_TIME) {
            time = rd_u16le(&arguments);
        } else if (code == SET_PALETTE || (code == SHOW && rd_u16le(&arguments) != 0)) {
            return time;
        }
    }
    return NEVER;
}

static uint32_t first_shown(rd_reader film, uint32_t count, const char *name) {
    for (; count > 0 && rd_ok(&film); count--) {
        actor next = read_actor(&film);
        if (rd_name_matches(next.name.chars, name)) {
            return next_entrance(&next.commands, 0);
        }
    }
    return NEVER;
}

/* The name of the palette that is set when the input is first shown; empty if none is. */
static rd_text palette_in_film(rd_reader film) {
    rd_skip(&film, ACTOR_COUNT_AT);
    uint32_t count = rd_u16le(&film);
    uint32_t shown = first_shown(film, count, rd_name(film.job));
    rd_text found = {0};
    uint32_t latest = 0;
    for (; count > 0 && shown != NEVER && rd_more(&film); count--) {
        actor next = read_actor(&film);
        uint32_t time = 0;
        while (rd_name_matches(next.name.chars, "*.PLTT") &&
               (time = next_entrance(&next.commands, time)) <= shown) {
            if (time >= latest) {
                latest = time;
                found = next.name;
            }
        }
    }
    return found;
}

/* The name of the film's first palette, if it lists the input, be that shown or not. */
static rd_text opening_palette(rd_reader film) {
    rd_skip(&film, ACTOR_COUNT_AT);
    rd_text found = {0};
    bool is_listed = false;
    for (uint32_t count = rd_u16le(&film); count > 0 && rd_more(&film); count--) {
        actor next = read_actor(&film);
        is_listed |= rd_name_matches(next.name.chars, rd_name(film.job));
        if (found.length == 0 && rd_name_matches(next.name.chars, "*.PLTT")) {
            found = next.name;
        }
    }
    return is_listed ? found : (rd_text){0};
}

/* ---- Palettes ------------------------------------------------------------------------------- */

/* A PLTT sets a range of colours, which have 8 bits a level. */
static void poll_file(palette_poll *poll, rd_reader *file, bool only_fills_gaps) {
    unsigned first = rd_u8(file);
    unsigned last = rd_u8(file);
    for (unsigned i = first; i <= last && rd_need(file, 3); i++) {
        const uint8_t *rgb = rd_field(file, 3);
        if (!only_fills_gaps || poll->votes[i] == VOTE_NONE) {
            palette_poll_vote(poll, (uint8_t)i, (rd_color){rgb[0], rgb[1], rgb[2], UINT8_MAX});
        }
    }
    rd_report(file);
}

static bool poll_named(rd_job *job, palette_poll *poll, rd_text name) {
    rd_reader file;
    bool is_found =
        name.length > 0 && rd_find(job, &file, (rd_search){.name = name.chars, .flags = RD_BESIDE});
    if (is_found) {
        poll_file(poll, &file, false);
    }
    return is_found;
}

static bool find_neighbour(rd_job *job, rd_reader *file, const char *pattern, uint32_t skip) {
    rd_search search = {.name = pattern, .flags = RD_AS_PATTERN | RD_BESIDE, .skip = skip};
    return skip < NEIGHBOURS_MAX && rd_find(job, file, search);
}

static bool poll_films(rd_job *job, palette_poll *poll, rd_text (*choose)(rd_reader film)) {
    rd_reader film;
    for (uint32_t i = 0; find_neighbour(job, &film, "*.FILM", i); i++) {
        if (poll_named(job, poll, choose(film))) {
            return true;
        }
    }
    return false;
}

static void poll_neighbours(rd_job *job, palette_poll *poll) {
    rd_reader file;
    for (uint32_t i = 0; find_neighbour(job, &file, "*.PLTT", i); i++) {
        if (!rd_name_matches(file.source->name, STANDARD_PALETTE)) {
            poll_file(poll, &file, false);
        }
    }
}

static rd_text namesake(const rd_job *job) {
    return name_with_extension(job, "PLTT");
}

/* The standard palette is always loaded, and a scene's own is laid over it. */
void darkforces_open_poll(rd_job *job, palette_poll *poll) {
    if (!palette_poll_open(job, poll)) {
        return;
    }
    if (!poll_named(job, poll, namesake(job)) && !poll_films(job, poll, palette_in_film)) {
        poll_films(job, poll, opening_palette);
        poll_neighbours(job, poll);
    }
    rd_reader file;
    if (rd_companion(job, &file, STANDARD_PALETTE)) {
        poll_file(poll, &file, true);
    }
}

void darkforces_close_poll(rd_job *job, const palette_poll *poll) {
    palette_poll_close(job, poll, namesake(job).chars);
}
