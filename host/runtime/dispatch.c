/* Chooses a file's format: every probe grades it, and the best that is confirmed wins. */
#include <retrodec/reader.h>

#include "runtime/context.h"
#include "runtime/options.h"

/* The head stays in the input's window, so nothing may read until the probes are done. */
static bool take_glimpse(job_context *context, rd_glimpse *file, uint8_t tail[RD_TAIL_SIZE]) {
    rd_reader in = rd_input(&context->job);
    *file = (rd_glimpse){.struct_size = sizeof *file,
                         .size = rd_size(&in),
                         .name = context->request->name,
                         .head_size = (size_t)rd_min(rd_size(&in), RD_HEAD_SIZE),
                         .tail_size = (size_t)rd_min(rd_size(&in), RD_TAIL_SIZE)};
    file->head = rd_window(&in, file->head_size).data;
    uint64_t tail_start = file->size - file->tail_size;
    if (file->size <= in.source->window_size) {
        file->tail = in.source->window + tail_start;
        return rd_ok(&in);
    }
    const job_files *files = &context->port->files;
    file->tail = tail;
    if (rd_ok(&in) && !files->read(files->context, INPUT_FILE, tail_start, tail, file->tail_size)) {
        fault_set(&context->halt, RD_IO, "its end could not be read");
        context_halt(context);
    }
    return rd_ok(&in);
}

/* Options play no part: what a file is does not depend on how it is to be decoded. */
static bool is_confirmed(job_context *context, const rd_format *format) {
    rd_job *job = &context->job;
    if (format->confirm == NULL) {
        return true;
    }
    uint64_t read_budget = job->read_budget;
    options_resolve(format, "", context->options, &context->halt);
    arena_reset(context, format->memory);
    context_enter(context, format->id);
    bool is_mine = format->confirm(job) && job->input->fault.kind == RD_OK && !job->halted;
    if (!is_mine) {
        explain_unconfirmed(context, format, &job->input->fault);
    }
    job->input->fault.kind = RD_OK;
    context->damage.kind = RD_OK;
    /* A stranger that would overrun this format's budgets is just not of this format. */
    if (context->halt.kind == RD_LIMIT || context->halt.kind == RD_OK) {
        context->halt.kind = RD_OK;
        job->halted = false;
        job->read_budget = read_budget;
    }
    return is_mine;
}

/* The order in which formats are tried: the highest first, and 0 never. */
enum { RANK_GUESS = 1, RANK_LAST_RESORT, RANK_HINTED = RANK_LAST_RESORT + RD_BY_MAGIC + 1 };

static uint8_t rank_format(job_context *context, size_t index, rd_glimpse *file) {
    const rd_format *format = &context->runtime->plugins->formats[index];
    const job_request *request = context->request;
    if (request->task == TASK_UNWRAP && (format->flags & RD_PACKED) == 0) {
        return 0;
    }
    file->is_hinted = request->hint[0] != '\0' && strcmp(request->hint, format->id) == 0;
    bool guesses = (format->flags & RD_GUESSES) != 0;
    bool may_guess = (request->flags & REQUEST_GUESS) != 0 && !file->is_hinted;
    if (format->probe == NULL || (guesses && !may_guess)) {
        return file->is_hinted ? RANK_HINTED : 0;
    }
    memcpy(context->port->running, context->runtime->plugins->ids[index], RD_ID_MAX);
    rd_grade grade = format->probe(file);
    if (grade == RD_NO || grade > RD_LAST_RESORT) {
        return 0;
    }
    if (file->is_hinted) {
        return RANK_HINTED;
    }
    if (guesses) {
        return RANK_GUESS;
    }
    return (uint8_t)(RANK_LAST_RESORT + (grade == RD_LAST_RESORT ? 0 : grade));
}

/* A tie goes to the first id in the alphabet, and the others are reported. */
static const rd_format *confirm_rank(job_context *context, const uint8_t *ranks, uint8_t rank,
                                     uint32_t needed_flags) {
    const registry *plugins = context->runtime->plugins;
    const rd_format *winner = NULL;
    const uint8_t *end = ranks + plugins->format_count;
    for (const uint8_t *next = ranks;
         !context->job.halted && (next = memchr(next, rank, (size_t)(end - next))) != NULL;
         next++) {
        const rd_format *format = &plugins->formats[next - ranks];
        if ((~format->flags & needed_flags) != 0 || !is_confirmed(context, format)) {
            continue;
        }
        explain_confirmed(context, format, winner == NULL);
        if (winner == NULL) {
            winner = format;
        } else {
            writer_string(&context->out, RECORD_RIVAL, format->id);
        }
    }
    return winner;
}

static const rd_format *confirm_best(job_context *context, const uint8_t *ranks,
                                     uint32_t needed_flags) {
    const rd_format *winner = NULL;
    for (uint8_t rank = RANK_HINTED; rank > 0 && winner == NULL; rank--) {
        winner = confirm_rank(context, ranks, rank, needed_flags);
    }
    return winner;
}

const rd_format *dispatch(job_context *context) {
    const registry *plugins = context->runtime->plugins;
    uint8_t tail[RD_TAIL_SIZE];
    rd_glimpse file;
    if (!take_glimpse(context, &file, tail)) {
        return NULL;
    }
    uint8_t ranks[FORMATS_MAX];
    for (size_t i = 0; i < plugins->format_count; i++) {
        ranks[i] = rank_format(context, i, &file);
    }
    file.is_hinted = false;
    explain_unranked(context, ranks, &file);
    if (context->request->window != 0) {
        context->job.input->window_size = 0; /* or a short file would be read from the glimpse */
    }
    const rd_format *winner = confirm_best(context, ranks, 0);
    bool defers = winner != NULL && (winner->flags & RD_DEFERS) != 0;
    const rd_format *archive = defers ? confirm_best(context, ranks, RD_ARCHIVE) : NULL;
    return archive != NULL ? archive : winner;
}
