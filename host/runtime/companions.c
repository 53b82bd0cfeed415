/* Finds the other files that a job asks for, and notes those that it did without. */
#include <stdio.h>

#include "base/path.h"
#include "base/string_copy.h"
#include "runtime/context.h"

enum { MISSING_MAX = 64 };

static bool ask(job_context *context, const companion_query *query, companion_match *match) {
    if (++context->companions_asked > COMPANION_ASKS_MAX ||
        context->companions_found == COMPANIONS_MAX) {
        fault_set(&context->halt, RD_LIMIT, "it asks for too many companions");
        return context_halt(context);
    }
    const job_files *files = &context->port->files;
    bool is_found = files->open(files->context, query, match);
    context->companions_found += is_found;
    return is_found;
}

/* The trusted side opens only a path that it has seen the user give, so it is told which. */
static bool ask_for_users_path(job_context *context, const char *path, companion_match *match) {
    companion_query query = {.flags = RD_USERS_PATH};
    string_copy(query.name, sizeof query.name, path_name(path));
    for (const char *item = context->request->options; *item != '\0';
         item = request_list_next(item), query.skip++) {
        if (strcmp(request_option_value(item), path) == 0) {
            return ask(context, &query, match);
        }
    }
    return false;
}

/* A plain name that the user gave may as well be that of a file in the game. */
static bool locate(job_context *context, const rd_search *search, companion_match *match) {
    if ((search->flags & RD_USERS_PATH) != 0 && ask_for_users_path(context, search->name, match)) {
        return true;
    }
    companion_query query = {.flags = search->flags & (RD_AS_PATTERN | RD_BESIDE),
                             .skip = search->skip};
    if (snprintf(query.name, sizeof query.name, "%s", search->name) >= RD_TEXT_MAX ||
        !ask(context, &query, match)) {
        return false;
    }
    /* What a job makes of a name must not depend on the letter case in which it was found. */
    if ((search->flags & RD_AS_PATTERN) == 0) {
        memcpy(match->name, query.name, sizeof query.name);
    }
    return true;
}

/* On setup disks the last letter of a packed file's name gives way to a mark, as in PALETTE.PA_.
 * These tries are not the plugin's, and so do not count among its asks. */
static bool locate_marked(job_context *context, const rd_search *search, companion_match *match) {
    size_t length = strlen(search->name);
    if ((search->flags & RD_AS_PATTERN) != 0 || search->skip > 0 || length == 0 ||
        length >= RD_TEXT_MAX) {
        return false;
    }
    companion_query query = {.flags = search->flags & RD_BESIDE};
    memcpy(query.name, search->name, length);
    for (const char *mark = "_$"; *mark != '\0' && !context->job.halted; mark++) {
        context->companions_asked--;
        query.name[length - 1] = *mark;
        if (ask(context, &query, match) && unwraps_to(context, match, search->name)) {
            string_copy(match->name, sizeof match->name, search->name);
            return true;
        }
    }
    return false;
}

static rd_source *open_match(job_context *context, const companion_match *match, bool unpacks) {
    buffer bytes = {0};
    rd_fault fault = {0};
    if (!unpacks || !unwrap(context, match, &bytes, &fault)) {
        return sources_add(context, match->file, match->size, match->name);
    }
    rd_source *unpacked = sources_add_bytes(context, &bytes, match->name);
    if (unpacked != NULL) {
        unpacked->fault = fault;
    }
    return unpacked;
}

/* A file that is opened twice counts twice here. The trusted side counts it once. */
static void raise_limits(job_context *context, uint64_t size) {
    uint64_t before = context_limit(context, LIMIT_READ);
    context->companion_size += size;
    context->job.read_budget += context_limit(context, LIMIT_READ) - before;
}

rd_source *host_find(rd_job *job, const rd_search *declared) {
    job_context *context = context_of(job);
    rd_search search;
    copy_sized_struct(&search, sizeof search, declared);
    companion_match match;
    /* Unpacking one companion never leads to unpacking another. */
    bool unpacks = (search.flags & RD_AS_STORED) == 0 && context->request->task != TASK_UNWRAP;
    if (job->halted || !(locate(context, &search, &match) ||
                         (unpacks && locate_marked(context, &search, &match)))) {
        return NULL;
    }
    rd_source *found = open_match(context, &match, unpacks);
    if (found != NULL && !job->halted) {
        raise_limits(context, found->size);
    }
    return job->halted ? NULL : found;
}

rd_source *host_companion(rd_job *job, const char *name) {
    const rd_search search = {sizeof search, .flags = RD_BESIDE | RD_AS_STORED, .name = name};
    return host_find(job, &search);
}

void host_missing(rd_job *job, const char *name, const char *left_out) {
    job_context *context = context_of(job);
    if (job->halted || context->mode != SINK_ALL || ++context->missing_count > MISSING_MAX) {
        return;
    }
    rd_text first = rd_print("%s", name);
    rd_text second = rd_print("%s", left_out);
    writer_record(&context->out, RECORD_MISSING, first.chars, first.length + 1, second.chars,
                  second.length + 1);
}
