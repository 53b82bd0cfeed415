/* A plugin's memory: a stack of blocks under one bound. Each block is an allocation of its own,
 * so that sanitizers see a write from one into the next. Decoders take few and large ones. */
#include <stdlib.h>

#include "runtime/context.h"

enum { BLOCK_OVERHEAD = 64 };

typedef struct arena_block {
    struct arena_block *previous;
    void *memory;
    uint64_t cost;
} arena_block;

/* Frees the newest block. True if it was this one. */
static bool pop(arena *blocks, const void *memory) {
    arena_block *block = blocks->last;
    bool is_match = block->memory == memory;
    blocks->last = block->previous;
    blocks->used -= block->cost;
    free(block->memory);
    free(block);
    return is_match;
}

void arena_reset(job_context *context, uint64_t bound) {
    while (context->arena.last != NULL) {
        pop(&context->arena, NULL);
    }
    context->arena.bound = bound;
}

static bool has_room(job_context *context, size_t size) {
    const arena *blocks = &context->arena;
    if (size > context_limit(context, LIMIT_MEMORY) - blocks->used ||
        blocks->used > context_limit(context, LIMIT_MEMORY)) {
        return context_pass_limit(context, LIMIT_MEMORY);
    }
    if (blocks->used + size > blocks->bound) {
        fault_set(&context->halt, RD_LIMIT,
                  "it needs more than the %llu bytes of memory that its format may use",
                  (unsigned long long)blocks->bound);
        return context_halt(context);
    }
    return true;
}

void *host_allocate(rd_job *job, size_t size) {
    job_context *context = context_of(job);
    if (job->halted || !has_room(context, size)) {
        return NULL;
    }
    arena_block *block = malloc(sizeof *block);
    void *memory = calloc(1, (size_t)rd_max(size, 1));
    if (block == NULL || memory == NULL) {
        free(block);
        free(memory);
        context_out_of_memory(context);
        return NULL;
    }
    *block = (arena_block){context->arena.last, memory, rd_max(size, BLOCK_OVERHEAD)};
    context->arena.last = block;
    context->arena.used += block->cost;
    return memory;
}

void host_release(rd_job *job, void *block) {
    job_context *context = context_of(job);
    if (block == NULL) {
        return;
    }
    while (context->arena.last != NULL) {
        if (pop(&context->arena, block)) {
            return;
        }
    }
    context_misuse(context, "released memory that it did not hold");
}
