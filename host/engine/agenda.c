#include "engine/agenda.h"

#include <retrodec/bytes.h>

#include "base/fault.h"
#include "base/thread.h"

typedef struct helper {
    pthread_t thread;
    agenda *work;
} helper;

struct agenda {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    buffer stack; /* of stretches, none of them empty */
    size_t busy;  /* threads with files in hand, any of which may add a scope */
    bool is_closed, is_out_of_memory;

    agenda_shift *shift;
    void *context;
    size_t threads, threads_max;
    helper helpers[LANES_MAX];
};

static void *help(void *argument) {
    const helper *self = argument;
    agenda *work = self->work;
    work->shift(work, (size_t)(self - work->helpers), work->context);
    return NULL;
}

/* If the system has no more threads to give, those that run will do. */
static void start_helper(agenda *work) {
    helper *added = &work->helpers[work->threads];
    added->work = work;
    if (thread_start(&added->thread, help, added)) {
        work->threads++;
    } else {
        work->threads_max = work->threads;
    }
}

static stretch *top(const agenda *work) {
    return work->stack.size > 0 ? (stretch *)(void *)(work->stack.data + work->stack.size) - 1
                                : NULL;
}

static void pop(agenda *work) {
    scope_release(top(work)->within);
    work->stack.size -= sizeof(stretch);
}

/* It takes a reference of its own. */
static void push(agenda *work, stretch files) {
    stretch *last = top(work);
    if (files.next == files.end) {
        return;
    }
    if (last != NULL && last->within == files.within && last->next == files.end) {
        last->next = files.next;
    } else if (buffer_append(&work->stack, &files, sizeof files)) {
        scope_hold(files.within);
    } else {
        work->is_closed = work->is_out_of_memory = true;
    }
    pthread_cond_broadcast(&work->changed);
}

static void push_scope(agenda *work, scope *all) {
    push(work, (stretch){all, 0, listing_count(&all->home.files)});
}

static stretch take_from_top(agenda *work, size_t most) {
    stretch *rest = top(work);
    size_t share = rd_max((rest->end - rest->next) / work->threads_max, 1);
    stretch taken = {scope_hold(rest->within), rest->next, rest->next + rd_min(share, most)};
    rest->next = taken.end;
    if (rest->next == rest->end) {
        pop(work);
    }
    return taken;
}

bool agenda_take(agenda *work, size_t most, stretch *taken) {
    pthread_mutex_lock(&work->lock);
    while (!work->is_closed && top(work) == NULL && work->busy > 0) {
        pthread_cond_wait(&work->changed, &work->lock);
    }
    bool has_file = !work->is_closed && top(work) != NULL;
    if (has_file) {
        *taken = take_from_top(work, most);
        work->busy++;
        if (top(work) != NULL && work->busy == work->threads && work->threads < work->threads_max) {
            start_helper(work);
        }
    }
    pthread_mutex_unlock(&work->lock);
    return has_file;
}

void agenda_keep_only(agenda *work, stretch *taken, size_t count) {
    if (count < taken->end - taken->next) {
        pthread_mutex_lock(&work->lock);
        push(work, (stretch){taken->within, taken->next + count, taken->end});
        pthread_mutex_unlock(&work->lock);
        taken->end = taken->next + count;
    }
}

void agenda_done(agenda *work, stretch *taken, scope *inner) {
    pthread_mutex_lock(&work->lock);
    push(work, *taken);
    if (inner != NULL) {
        push_scope(work, inner);
    }
    if (--work->busy == 0 && top(work) == NULL) {
        pthread_cond_broadcast(&work->changed);
    }
    pthread_mutex_unlock(&work->lock);
    scope_release(inner);
    scope_release(taken->within);
}

void agenda_close(agenda *work) {
    pthread_mutex_lock(&work->lock);
    work->is_closed = true;
    pthread_cond_broadcast(&work->changed);
    pthread_mutex_unlock(&work->lock);
}

bool agenda_run(scope *first, size_t threads, agenda_shift *shift, void *context, rd_fault *fault) {
    agenda work = {.lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .shift = shift,
                   .context = context,
                   .threads = 1,
                   .threads_max = threads};
    push_scope(&work, first);
    scope_release(first);
    shift(&work, 0, context);
    /* Nothing is handed out any more, so no thread is still to be started. */
    for (size_t i = 1; i < work.threads; i++) {
        pthread_join(work.helpers[i].thread, NULL);
    }
    bool is_whole = work.is_out_of_memory ? fault_out_of_memory(fault) : top(&work) == NULL;
    while (top(&work) != NULL) {
        pop(&work);
    }
    buffer_free(&work.stack);
    pthread_cond_destroy(&work.changed);
    pthread_mutex_destroy(&work.lock);
    return is_whole;
}
