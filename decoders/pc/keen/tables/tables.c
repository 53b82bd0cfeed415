#include "keen/tables/tables.h"

#include "shared/padding.h"

enum {
    NARROW = 3, /* the widths of a head's entries */
    WIDE = 4,
    CHUNKS_TRIED = 3,
    FEWEST_FOUND = 16,   /* a shorter row of offsets in a program is chance */
    PADDING_MAX = 4096,  /* behind a file whose size is sought */
    HEADS_TRIED_MAX = 16 /* of each width, in one program */
};

typedef struct table_search {
    keen_chunks *chunks;
    keen_head sibling_head; /* no entries if there is none */
    keen_dictionaries dictionaries;
} table_search;

/* A head starts at 0 and ends with a size. Only AUDIO's falls in between, after stale entries. */
static bool is_head(const uint8_t *entries, size_t count, size_t width, bool may_fall) {
    uint32_t last = keen_head_entry(entries + (count - 1) * width, width);
    uint32_t previous = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t offset = keen_head_entry(entries + i * width, width);
        if (offset == KEEN_ABSENT) {
            continue;
        }
        if (offset < previous && !may_fall) {
            return false;
        }
        previous = offset;
    }
    return keen_head_entry(entries, width) == 0 && last != 0 && last != KEEN_ABSENT;
}

/* The head that fills these bytes, but for padding. */
static keen_head parse_head(const uint8_t *bytes, size_t size, size_t width, bool may_fall) {
    size_t count = size / width;
    if (!is_all_padding(bytes + count * width, size % width)) {
        return (keen_head){0};
    }
    while (count > 0 && is_all_padding(bytes + (count - 1) * width, width)) {
        count--;
    }
    if (count < 2 || count > KEEN_CHUNKS_MAX || !is_head(bytes, count, width, may_fall)) {
        return (keen_head){0};
    }
    return (keen_head){bytes, width, (uint32_t)count - 1};
}

static keen_head read_head(rd_reader *file, bool is_audio) {
    size_t size = (size_t)rd_size(file);
    bool is_likely = rd_size(file) > 0 && rd_size(file) <= WIDE * KEEN_CHUNKS_MAX;
    const uint8_t *bytes = is_likely ? rd_load(file, size) : NULL;
    if (bytes == NULL) {
        return (keen_head){0};
    }
    keen_head head = is_audio ? (keen_head){0} : parse_head(bytes, size, NARROW, false);
    return head.entries != NULL ? head : parse_head(bytes, size, WIDE, is_audio);
}

/* Of a file that is cut within them, those that are whole must do. */
static bool first_chunks_fit(keen_chunks *chunks) {
    unsigned fitting = 0;
    for (uint32_t i = 0; i < chunks->count && fitting < CHUNKS_TRIED; i++) {
        if (keen_chunk_is_cut(chunks, i)) {
            break;
        }
        if (keen_chunk_fits(chunks, i)) {
            fitting++;
        } else if (keen_chunk_exists(chunks, i)) {
            return false;
        }
    }
    return fitting > 0;
}

static bool try_head(table_search *search, keen_head head) {
    if (head.entries == NULL) {
        return false;
    }
    keen_chunks_cut(search->chunks, head);
    for (size_t i = 0; i < search->dictionaries.count; i++) {
        keen_dictionary_choose(&search->chunks->dictionary, &search->dictionaries, i);
        if (first_chunks_fit(search->chunks)) {
            return true;
        }
    }
    return false;
}

/* The head whose last entry is at this place, if the entries before it fall to 0. One value may be
 * out of order any number of times: AUDIO's unused entries all hold the same stale offset. */
static keen_head walk_back(rd_span program, size_t last, size_t width, size_t *steps) {
    uint32_t next = KEEN_ABSENT;
    uint32_t stale = KEEN_ABSENT;
    for (uint32_t count = 0; count < KEEN_CHUNKS_MAX && count * width <= last; count++) {
        const uint8_t *entry = program.data + last - count * width;
        uint32_t offset = keen_head_entry(entry, width);
        ++*steps;
        if (offset == 0) {
            return (keen_head){count >= FEWEST_FOUND ? entry : NULL, width, count};
        }
        if (offset <= next) {
            next = offset;
        } else if (stale == KEEN_ABSENT) {
            stale = offset;
        } else if (offset != stale && offset != KEEN_ABSENT) {
            break;
        }
    }
    return (keen_head){0};
}

/* A head ends with the file's size, to which padding may have added. */
static bool try_heads_in(table_search *search, rd_span program, size_t width) {
    uint64_t most = rd_size(&search->chunks->file);
    uint64_t least = rd_max(unpadded_size(&search->chunks->file), most - rd_min(most, PADDING_MAX));
    unsigned tried = 0;
    size_t steps = 0; /* bounded, lest a program full of such sizes take quadratic time */
    for (size_t end = program.size; end >= width; end--) {
        uint32_t size = keen_head_entry(program.data + end - width, width);
        if (size < least || size > most) {
            continue;
        }
        keen_head head = walk_back(program, end - width, width, &steps);
        if (try_head(search, head)) {
            return true;
        }
        tried += head.entries != NULL;
        if (tried == HEADS_TRIED_MAX || steps > KEEN_PROGRAM_MAX) {
            break;
        }
    }
    return false;
}

/* A changed game often has one table in a file, and still takes the other from its program. */
static bool search_program(void *context, rd_span program) {
    table_search *search = context;
    size_t siblings = search->dictionaries.count;
    keen_dictionaries_from_program(&search->dictionaries, program);
    bool is_found = search->dictionaries.count > 0 &&
                    (try_head(search, search->sibling_head) ||
                     try_heads_in(search, program, NARROW) || try_heads_in(search, program, WIDE));
    search->dictionaries.count = siblings;
    return is_found;
}

static bool find_tables(table_search *search, rd_job *job, const keen_table_names *names) {
    if (names->dictionary == NULL) {
        if (search->sibling_head.entries != NULL) {
            keen_chunks_cut(search->chunks, search->sibling_head);
        }
        return search->sibling_head.entries != NULL;
    }
    keen_dictionaries_from_sibling(&search->dictionaries, job, names->dictionary);
    return try_head(search, search->sibling_head) ||
           (names->exe != NULL && keen_search_programs(job, names->exe, search_program, search));
}

static void explain_failure(const rd_reader *in, const keen_table_names *names, bool has_head) {
    rd_text files = keen_sibling_name(in->job, names->heads[0]);
    if (names->dictionary != NULL) {
        rd_text dictionary = keen_sibling_name(in->job, names->dictionary);
        files = rd_print("%s and %s", files.chars, dictionary.chars);
    }
    if (has_head) {
        rd_fail(in, RD_MISSING_COMPANION,
                "it needs %s, but what lies beside it is incomplete, damaged or of another release",
                files.chars);
    } else if (names->exe == NULL) {
        rd_fail(in, RD_MISSING_COMPANION, "it needs %s beside it", files.chars);
    } else {
        rd_fail(in, RD_MISSING_COMPANION,
                "it needs the program %s of its own release, or %s; if the program is there, this "
                "file is cut or changed",
                keen_program_name(in->job), files.chars);
    }
}

keen_chunks *keen_open_chunks(const rd_reader *file, keen_table_names names, const char *left_out) {
    rd_job *job = file->job;
    keen_chunks *chunks = rd_allocate(job, sizeof *chunks);
    table_search *search = rd_allocate(job, sizeof *search);
    if (search == NULL) {
        return NULL;
    }
    chunks->file = rd_attempt(file, &chunks->fault);
    search->chunks = chunks;
    rd_reader head;
    bool has_head = keen_open_sibling(job, &head, names.heads[0]) ||
                    (names.heads[1] != NULL && keen_open_sibling(job, &head, names.heads[1]));
    if (has_head) {
        search->sibling_head = read_head(&head, names.is_audio);
    }
    bool is_found = find_tables(search, job, &names);
    rd_release(job, search);
    if (is_found) {
        return chunks;
    }
    if (file->source == job->input) {
        explain_failure(file, &names, has_head);
    } else {
        rd_missing(job, keen_program_name(job), left_out);
    }
    return NULL;
}
